// What takes time on the wall clock: hatching, training and breeding.
//
// Each has its due time in its own row. An owner who is playing has one timer, for the earliest;
// one who is not has none, and is told at the next login. Falling due ends the thing in the same
// commit as its result, so no clock can make it happen twice.
#pragma once

#include "species.h"
#include "world/entity.h"

// Has an owner's eggs and creatures seen to in this pass.
void nursery_schedule(World *world, Entity *owner);

// To be called when an item has been put somewhere. An egg that is moved begins again.
void nursery_notice(World *world, Entity *item);

// Gives a character the incubator that everyone has, unless they have one.
void nursery_equip(World *world, Entity *character);

// An array, for the caller to free, of the incubators that someone has, in any collection or bag.
Entity **nursery_incubators(const Entity *holder);

// Puts an egg in an incubator that has room, or says why not.
bool nursery_incubate(World *world, Entity *owner, Entity *egg);

// Ends its training or breeding, with nothing gained, and its mate's too. Returns the mate, or
// NULL.
Entity *nursery_end_occupation(World *world, Entity *creature);

// The egg of a creature's element and rarity; or NULL.
const Definition *nursery_egg_for(const Entity *creature);

// One gene is the first parent's, one the second's, one either's, and the last is rolled afresh.
Points nursery_inherit(const Points *first, const Points *second, int32_t most, Random *random);

Points nursery_roll_genes(int32_t most, Random *random);
