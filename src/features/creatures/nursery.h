// What takes time on the wall clock: hatching, training and breeding.
//
// Each has its due time in its own row. An owner who is playing has one timer, for the earliest;
// one who is not has none, and is told at the next login. Falling due ends the thing in the same
// commit as its result, so no clock can make it happen twice.
#pragma once

#include "creature.h"

// Has an owner's eggs and creatures brought up to date in this pass.
void nursery_schedule(World *world, Entity *owner);

// Takes note that an item has been put somewhere. An egg that is moved begins again.
void nursery_item_moved(World *world, Entity *item);

// Gives the standard incubator to a character who has none, whatever they are carrying.
void nursery_equip(World *world, Entity *character);

// Returns an array, for the caller to free, of a holder's incubators, in any collection or bag.
Entity **nursery_incubators(const Entity *holder);

// Ends a creature's occupation, with nothing gained. Returns its freed mate, or NULL.
Entity *nursery_end_occupation(World *world, Entity *creature);

// Returns the egg of a creature's element and rarity, or NULL.
const Definition *nursery_egg_for(const Entity *creature);

// Returns a child's genes: one from each parent, one from either, and one rolled afresh.
Points creature_inherit_genes(const Points *first, const Points *second, int32_t most,
                              Random *random);

// Sets an idle creature to something, and returns its state to be changed.
Creature *nursery_occupy(World *world, Entity *creature, Occupation occupation, int32_t seconds);
