// Items changing hands. Each function takes an array of items, moves those that it can, and says
// what it did and what it could not.
#pragma once

#include "world/world.h"

int64_t carrying_load(const Entity *being);
int64_t carrying_limit(World *world, const Entity *being);

void carrying_get(World *world, Entity *actor, Entity *const *items);
void carrying_drop(World *world, Entity *actor, Entity *const *items);
void carrying_give(World *world, Entity *actor, Entity *const *items, Entity *receiver);

// Makes a new item for someone. One that they cannot carry is set down in their room.
Entity *carrying_receive(World *world, Entity *receiver, const Definition *item);
