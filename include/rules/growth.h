// Experience and levels.
#pragma once

#include "world/world.h"

// How much more experience the next level takes.
int32_t growth_needed(World *world, const Entity *being);

// Adds experience, raises any levels that it pays for, and says so.
void growth_earn(World *world, Entity *being, int32_t experience);
