// Doors. Whatever is done to one side is done to the other.
#pragma once

#include "world/world.h"

typedef enum DoorAct { DOOR_ACT_OPEN, DOOR_ACT_CLOSE, DOOR_ACT_LOCK, DOOR_ACT_UNLOCK } DoorAct;

// Works the door of an exit in the actor's room, or says why not.
bool door_work(World *world, Entity *actor, const Exit *exit, DoorAct act);

// Sets the timers of those of a room's doors that go back to how they started.
void doors_wake(World *world, Entity *room);
