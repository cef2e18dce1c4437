// Doing with an item what it offers.
#pragma once

#include "content/kinds/item.h"
#include "world/entity.h"

// Carries out the item's action of that verb, or says why not. `named` is whom any spell in it is
// aimed at, or NULL.
bool action_perform(World *world, Entity *user, Entity *item, const char *verb, Entity *named);

// Does it on another, who has no say; see aid.h.
bool action_perform_for(World *world, Entity *user, Entity *item, const char *verb,
                        Entity *receiver);

// Whether an action has no charges left.
bool action_is_spent(World *world, Entity *user, const Entity *item, const Action *action);

// Appends a line for each of the item's actions: what it does, and why it cannot be done now.
void actions_describe(World *world, Entity *user, Entity *item, Buffer *out);
