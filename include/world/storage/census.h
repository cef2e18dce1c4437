// How many items or mobiles of each definition there are, counting what absent players have. The
// database is read through once, when a limit first asks; from then on the counts are kept up.
#pragma once

#include "world/entity.h"

// Whether so many more of an item or a mobile would be within its `max_in_world`.
bool census_allows(World *world, const Definition *definition, int64_t more);

// Takes the census at a start, if any definition has a limit.
void census_start(World *world);

// Counts an entity that has been made, with 1, or destroyed, with -1.
void census_note(World *world, const Entity *entity, int64_t change);

// For the store: counts a row, unless its entity is in memory.
void census_note_stored(World *world, EntityId id, const Definition *definition);
