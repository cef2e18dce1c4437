// A shop pays less for what it has lately bought much of, from anyone. The count of each item fades
// with time, and is worked out when it is read.
#pragma once

#include "world/storage/component.h"
#include "world/world.h"

extern const Component gluts_component;

// Returns how many of an item the shop of a room has lately bought.
double glut_of(const World *world, const Entity *room, const Definition *item);

void glut_add(World *world, Entity *room, const Definition *item, size_t count);

// Returns the percentage of its usual payment that a shop makes after so many.
int32_t glut_percentage(const Content *content, const Definition *shop, double recent);
