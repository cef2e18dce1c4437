// Doors. Whatever is done to one side is done to the other.
#pragma once

#include "rules/latch.h"

// Works the door of an exit in the actor's room, or says why not.
bool door_work(World *world, Entity *actor, const Exit *exit, LatchAct act);

// Sets the timers of those of a room's doors that go back to how they started.
void doors_wake(World *world, Entity *room);
