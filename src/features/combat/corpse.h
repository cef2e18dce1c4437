// Corpses. One is an item that cannot be moved or put into, and whose owner alone can loot it.
//
// A corpse that has an owner stays for as long as it holds anything. Any other rots in time, and
// takes with it only what was drawn for it: what its mobile had been given or had picked up is left
// on the floor, as is money.
#pragma once

#include "world/storage/component.h"

extern const Component corpses_component;

// Lays out the corpse of a being that is dying, with what it carries and wears and, for a mobile,
// its loot. What cannot be moved, such as an item with `min_held`, stays with the being.
Entity *corpse_make(World *world, Entity *being);

// Destroys a corpse that has no owner.
void corpse_rot(World *world, Entity *corpse);

// Sets the timers of the corpses in a room.
void corpses_wake(World *world, Entity *room);

// Returns an array of a character's corpses that still hold something, for the caller to free.
Entity **corpses_of(const World *world, const Entity *character);

// Brings a character their corpses that have lain long enough, or says why not.
void corpses_reclaim(World *world, Entity *character);

// Gives a character what is in their corpses, past any limit, and destroys those.
void corpses_give_back(World *world, Entity *character);
