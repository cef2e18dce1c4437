// Doing with an item what it offers.
#pragma once

#include "content/kinds/item.h"
#include "rules/effects/effect.h"
#include "world/entity.h"

// Carries out the item's action of that verb, or says why not. The aim is for any spell in it.
bool action_perform(World *world, Entity *user, Entity *item, const char *verb, Aiming aim);

// Does it on another, who has no say; see aid.h.
bool action_perform_for(World *world, Entity *user, Entity *item, const char *verb,
                        Entity *receiver);

// Whether an action has no charges left.
bool action_is_spent(World *world, Entity *user, const Entity *item, const Action *action);

// Appends a line for each of the item's actions: what it does, and why it cannot be done now.
void actions_describe(World *world, Entity *user, Entity *item, Buffer *out);
