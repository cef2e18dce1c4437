// Doors. Whatever is done to one side is done to the other.
#pragma once

#include "latch.h"

// Works the door of an exit in the actor's room, or says why not.
bool door_work(World *world, Entity *actor, const Exit *exit, LatchAct act);

// Has a door move by itself; with DOOR_UNSTATED, to how it starts.
void door_set(World *world, Entity *room, const Exit *exit, DoorState state);

// Sets the timers of those of a room's doors that go back to how they started.
void doors_wake(World *world, Entity *room);

// Reveals an exit that starts hidden, or hides it again; and likewise the way back.
void door_set_hidden(World *world, Entity *room, const Exit *exit, bool hidden);
