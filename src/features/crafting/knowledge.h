// Which recipes a character knows: those that they have made or been taught, and those in a
// category that had a lock and is now open to them. A category that never had one, at any level
// above, only groups its recipes.
#pragma once

#include "rules/beings/learning.h"

// Returns the outermost category, this one or one above it, that is locked to the being; NULL if
// none is, or for NULL.
const Definition *category_first_locked(World *world, const Entity *being,
                                        const Definition *category);

// Appends what a locked category asks for: "to unlock Blades (level 5)".
void category_add_requirements(const Definition *category, Buffer *out);

bool recipe_is_known(World *world, const Entity *being, const Definition *recipe);

// Returns an array of the known recipes, in no order, for the caller to free.
const Definition **recipes_known(World *world, const Entity *character);

// Returns the known recipe whose key this is, or NULL.
const Definition *recipe_known_by_key(World *world, const Entity *character, const char *key);

// These go before and after a change, and the second tells them of any recipes that it has brought.
void recipes_note_count(World *world, Entity *character);
void recipes_tell_gain(World *world, Entity *character, const Definition *learnt);

extern const Learnable recipe_learnable, category_learnable;
