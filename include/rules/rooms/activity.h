// Only the areas and instances that players are near are awake. In a sleeping one no mobile or
// program acts; when it wakes, its spawns, doors and mobiles catch up, a batch of rooms to a pass.
#pragma once

#include "world/entity.h"

// A player is in this room, or about to be: keeps its area awake, and those that its exits lead to.
void activity_near(World *world, Entity *room);

// Goes over the waking areas again, after their definitions have changed.
void activity_refresh(World *world);

// Goes over what one edited definition has made.
void activity_take_up(World *world, const Definition *definition);
