// Making things; docs/crafting.md gives the rules.
#pragma once

#include "recipe.h"
#include "world/entity.h"

// One word of what a crafter typed.
typedef struct Mention {
    char *word;
    size_t count;
    Entity **candidates; // an array of the carried items that it could mean, likeliest first
    bool fits_station;   // it could instead mean a station in the room
} Mention;

// Tries to make something of exactly the things in the array `mentions`, whose counts add up to no
// more than RECIPE_ITEM_LIMIT.
void craft_attempt(World *world, Entity *crafter, const Definition *craft, const Mention *mentions);

// The most items that one order may use, and the most that it may make.
enum { ORDER_ITEM_LIMIT = 1000 };

// Makes a recipe `times` over from the cheapest of what is carried; or, lacking anything at all,
// says what and changes nothing.
void craft_order(World *world, Entity *crafter, const Definition *recipe, size_t times);

// Whether that could be done now. If not, what is lacking is appended.
bool craft_is_possible(World *world, Entity *crafter, const Definition *recipe, size_t times,
                       Buffer *lacking);

// Appends a line on where to get each ingredient or tool that is lacking, as far as that is known.
void craft_add_providers(World *world, Entity *crafter, const Definition *recipe, Buffer *out);

// Appends "a string (x2)", or "any ingot of effectiveness 40 or more".
void craft_add_ingredient(const Ingredient *ingredient, size_t count, Buffer *out);
