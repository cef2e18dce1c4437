// Items that hold others: bags, chests, and a bow with its arrows.
#pragma once

#include "rules/rooms/latch.h"

// Whether things can be put in an item.
bool container_is(const Entity *item);

// Where a container keeps what is put in it.
Collection container_collection(const Entity *item);

// Whether it is the corpse of another player, who alone can loot it.
bool container_is_anothers(const Entity *actor, const Entity *item);

// Sets `place` to the inside of an item; or tells the actor why it cannot be reached. This is when
// a chest's loot is drawn, at the actor's level, so a chest costs nothing until someone goes to it.
bool container_reach(World *world, const Entity *actor, Entity *item, Place *place);

// Adds a draw from a pool, which may be NULL, to its contents. What does not fit is never made.
void container_fill(World *world, Entity *item, const Definition *pool, int32_t level);

bool container_work_lid(World *world, Entity *actor, Entity *item, LatchAct act);
