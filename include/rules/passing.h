// What the passing of time does to those in the game: they recover, grow hungry, burn their lights
// down and see the sky change. With nobody in the game, none of it runs.
#pragma once

#include "world/world.h"

// Starts it, unless it is running.
void passing_start(World *world);

// Gives a mobile what it has regained since this was last called. False once it is whole.
bool passing_catch_up(World *world, Entity *mobile);

// Hunger or thirst from here on is felt, and at NEED_LIMIT it is at its worst.
enum { NEED_FELT = 70 };
