// What eggs, battle items and trainers add to what players see.
#pragma once

#include "world/entity.h"

void trainer_add_team(const World *world, const Entity *viewer, const Entity *being, Buffer *out);
void creature_item_add_uses(const Entity *item, const Variables *variables, Buffer *out);
void egg_add_tag(const Entity *item, Buffer *out);
