// A character's recipes, as they are listed.
#pragma once

#include "content/recipe.h"
#include "world/world.h"

// An array, for the caller to free, by category and then by difficulty.
const Definition **book_recipes(World *world, const Entity *character);

// Appends "Smithing / Blades (tier 2)". The category may be NULL.
void book_add_heading(const Definition *category, Buffer *out);

// Each appends a phrase: what it makes, or all that goes into that.
void book_add_products(const Recipe *recipe, Buffer *out);
void book_add_method(const Recipe *recipe, Buffer *out);
