// Going from room to room.
#pragma once

#include "world/world.h"

// Walks through an exit of the mover's room, or says why not.
bool movement_walk(World *world, Entity *mover, const Exit *exit);

// Goes straight to a room that exists.
void movement_teleport(World *world, Entity *mover, const Definition *room);
