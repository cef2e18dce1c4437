// What someone sees.
#pragma once

#include "world/world.h"

// The viewer's room: its name, description and exits, and what is there.
void sight_room(const Entity *viewer);

// An item or a being, at a glance.
void sight_entity(World *world, const Entity *viewer, const Entity *seen);

// The same, with all that can be learnt of it.
void sight_examine(World *world, Entity *viewer, const Entity *seen);

// Appends a line for each stack of the items in an array.
void sight_add_items(Entity *const *items, Buffer *out);
