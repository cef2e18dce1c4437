// Experience and levels.
#pragma once

#include "world/entity.h"

// How much more experience the next level takes; 0 at the last.
int32_t experience_needed(World *world, const Entity *being);

// Adds experience, raises any levels that it pays for, which also refresh, and says so.
void experience_earn(World *world, Entity *character, int32_t experience);

// Tells a character of any points that they have to spend.
void experience_tell_points(const World *world, const Entity *character);
