// Traps, which rooms have. Only players set them off.
#pragma once

#include "world/world.h"

// A player has walked into their room.
void trap_meet(World *world, Entity *character);

// Looks for traps in the next rooms, and makes safe those that are found.
void trap_search(World *world, Entity *character);
