// Going from room to room.
#pragma once

#include "world/world.h"

// Walks through an exit of the mover's room, followers and all, or says why not. Those who are
// `hurried` do not see the description of the room beyond.
bool movement_walk(World *world, Entity *mover, const Exit *exit, bool hurried);

// Goes straight to a room that exists.
void movement_teleport(World *world, Entity *mover, const Definition *room);
