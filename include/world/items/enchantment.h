// States on items. One gives its stats and traits to the item's wearer, and its `item_flags` to the
// item.
#pragma once

#include "world/entity.h"

// Returns an item's affect of that state, or NULL. It is good until its states next change.
Affect *enchantment_of(const Entity *item, const Definition *state);

// Puts a state on an item, in place of any earlier affect of it; or takes one off.
void enchantment_set(World *world, Entity *item, Affect affect);
void enchantment_clear(World *world, Entity *item, const Definition *state);

// Whether an affect of an item's does anything for its wearer.
bool enchantment_is_worn(const Affect *affect);
