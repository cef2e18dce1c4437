// What an item is with its runes. A rune never alters its host: all this is worked out when read.
#pragma once

#include "world/entity.h"

// The runes in a host's sockets, in the sockets' order: an array for the caller to free.
Entity **runes_of(const Entity *host);

// Adds to `stats` what an item gives its wearer, with its runes and `extra`, a further one or NULL.
void rune_add_bonuses(const Entity *host, const Entity *wearer, const Entity *extra,
                      int64_t stats[STAT_COUNT]);
