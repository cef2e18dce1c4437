// Going into dungeons, and what becomes of their instances.
#pragma once

#include "features/feature.h"
#include "world/rooms/instance.h"

// The first room of the instance for a character and their group, which is opened if they have
// none. NULL, once they are told why, if it cannot be or the guard keeps them out.
const Definition *dungeon_enter(World *world, Entity *character, const Exit *exit,
                                RoomGuard *guard);

// Opens an instance from one seed for the character alone, in place of any that they have here.
const Definition *dungeon_admit_anew(World *world, Entity *character, const Definition *dungeon,
                                     int64_t seed);

// An array, for the caller to free, of the characters that are in it.
Entity **dungeon_occupants(const Instance *instance);

// Puts whoever is inside at the entrance, with their corpses and whatever players have left behind,
// and destroys the rest.
void dungeon_close(World *world, Instance *instance);

// A player is in this room of an instance: stocks it and the next, and keeps the instance.
void dungeon_approach(World *world, Entity *room);

// Starts the clocks of the instances that were stored.
void dungeons_resume(World *world);

// After definitions have changed: closes the instances whose dungeon is gone, and brings what
// players can see of the others up to date.
void dungeons_settle(World *world);
