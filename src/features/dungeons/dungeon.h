// Going into dungeons, and what becomes of their instances.
#pragma once

#include "features/feature.h"
#include "instance.h"

// Returns the first room of the instance for a character and their group, which is opened if they
// have none. Returns NULL, once they are told why, if it cannot be or the guard keeps them out.
const Definition *dungeon_enter(World *world, Entity *character, const Exit *exit,
                                RoomGuard *guard);

// Opens an instance from one seed for the character alone, in place of any that they have here.
// Returns its first room, or NULL as above.
const Definition *dungeon_enter_new(World *world, Entity *character, const Definition *dungeon,
                                    int64_t seed);

// Returns an array, for the caller to free, of the characters that are in an instance.
Entity **dungeon_occupants(const Instance *instance);
bool dungeon_is_empty(const Instance *instance);

// Whether an instance is kept for nobody.
bool dungeon_is_abandoned(const Instance *instance);

// Puts whoever is inside at the entrance, with their corpses and whatever players have left behind,
// and destroys the rest.
void dungeon_close(World *world, Instance *instance);

// Stocks a room that a player is in and its neighbours, and keeps its instance open.
void dungeon_approach(World *world, Entity *room);

// Starts the timers of the instances that were stored.
void dungeons_resume(World *world);

// After definitions have changed: closes the instances whose dungeon is gone, and brings what
// players can see of the others up to date.
void dungeons_refresh(World *world);
