// Where a room has only a market, `list`, `buy` and `sell` are the market's.
#pragma once

#include "commands/command.h"

// For `list`, `buy` and `sell`. False if it is not such a room, and nothing was done.
bool market_takes(const Call *call);
