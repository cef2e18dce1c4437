// Making things; docs/crafting.md gives the rules.
#pragma once

#include "match.h"

// Tries to make something of exactly the things in the array `mentions`, whose counts add up to no
// more than RECIPE_ITEM_LIMIT.
void craft_attempt(World *world, Entity *crafter, const Definition *craft, const Mention *mentions);

// Whether those are all that some recipe of the craft uses.
bool craft_has_recipe_for(World *world, const Entity *crafter, const Definition *craft,
                          const Mention *mentions);

// The most items that one order may use, and the most that it may make.
enum { ORDER_ITEM_LIMIT = 1000 };

// One or more makings of a recipe.
typedef struct Work {
    World *world;
    Entity *crafter;
    const Definition *recipe;
    size_t times;
} Work;

// Does the work with the cheapest of what is carried; or, lacking anything at all, says what and
// changes nothing.
void craft_order(const Work *work);

// Whether craft_order would go ahead. If not, what is lacking is appended.
bool craft_is_possible(const Work *work, Buffer *lacking);

// Appends a line on where to get each ingredient or tool that is lacking, as far as that is known.
void craft_add_providers(const Work *work, Buffer *out);

// For a sentence: "a string (x2)", or "any ingot of effectiveness 40 or more".
Argument arg_ingredient(const Ingredient *ingredient, size_t count);
