// Asking the processor for what commands are about to read.
//
// With many players, each one's data has left the cache by their next turn, and a command would
// wait for it piece by piece. Asked for a whole group at once, those waits overlap.
#pragma once

#include "entity.h"

// `start` may be NULL.
void prefetch(const void *start, size_t size);

// Takes an array of characters who are in the game.
void prefetch_surroundings(Entity *const *characters);
