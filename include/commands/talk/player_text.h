// The texts that players write of themselves, a line at a time.
#pragma once

#include "commands/command.h"

// The handler of a command that sets, adds to or shortens the PlayerText that is its `variant`.
void player_text_compose(const Call *call);
