// A shop's wares, for commands that are not about shops.
#pragma once

#include "commands/command.h"

// If the text fits nothing at hand, but is the name or number of something for sale here, sets
// `specimen` to a stand-in for that, which is only to be read.
bool shop_find_specimen(const Call *call, const char *text, Entity *specimen);
