// The tick and the game hour. At these, players recover, grow hungry, burn their lights down and
// see the sky change. Neither runs while nobody is in the game.
#pragma once

#include "world/entity.h"

// Starts both timers, unless they are running.
void tick_start(World *world);

// Gives a mobile what it has regained since this was last called. False once it is whole.
bool tick_catch_up(World *world, Entity *mobile);

// Hunger or thirst from here on is felt, and at NEED_LIMIT it is at its worst.
enum { NEED_FELT = 70 };
