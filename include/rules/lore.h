// Which recipes a character knows: those that they have made or been taught, and those in a
// category that had a lock and is now open to them. A category that never had one, at any level
// above, only groups its recipes.
#pragma once

#include "world/world.h"

// The category, this one or one above it, that is locked to the being; NULL if none is, or for
// NULL.
const Definition *lore_lock(World *world, const Entity *being, const Definition *category);

// Appends what a locked category asks for: "to unlock Blades (level 5)".
void lore_add_key(const Definition *category, Buffer *out);

bool lore_knows(World *world, const Entity *being, const Definition *recipe);

// An array, for the caller to free, in no order.
const Definition **lore_recipes(World *world, const Entity *character);

// How many they know; and telling them, after some change, of any more than that.
size_t lore_count(World *world, const Entity *character);
void lore_tell_gain(World *world, const Entity *character, size_t before);
