// Making things; docs/crafting.md gives the rules.
#pragma once

#include "match.h"

// Tries to make something of exactly the things in the array `mentions`, whose counts add up to no
// more than RECIPE_ITEM_LIMIT.
void craft_attempt(World *world, Entity *crafter, const Definition *craft, const Mention *mentions);

// Says what that would make, if it is a recipe that they know.
void craft_preview_attempt(World *world, Entity *crafter, const Definition *craft,
                           const Mention *mentions);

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
    uint32_t options; // the optional entries that are chosen
    bool best;        // ingredients are picked for quality, and not for price
    bool masterwork;
    int32_t least; // the quality below which it is not worth making

    Entity *parcel; // if set, its contents are used first, and what is made goes into it
} Work;

// Returns the ingredients that would be picked.
Match craft_pick(const Work *work);

// Does the work with what is carried; or, lacking anything at all, says what and changes nothing.
// What takes longer than the maker has time for is done bit by bit. True if anything was made.
bool craft_order(const Work *work);

// Returns the effectiveness of what it would make, as near as can be told beforehand.
int32_t craft_expected_quality(const Work *work);

// Appends a line on what it would make of the ingredients in a match.
void craft_add_preview(const Work *work, const Match *match, const char *template, Buffer *out);

// Whether craft_order would go ahead. If not, what is lacking is appended, unless `lacking` is
// NULL.
bool craft_is_possible(const Work *work, Buffer *lacking);

// Appends a line on where to get each ingredient or tool that is lacking, as far as that is known.
void craft_add_sources(const Work *work, Buffer *out);

// For a sentence: "a string (x2)", or "any ingot of effectiveness 40 or more".
Argument arg_ingredient(const Ingredient *ingredient, size_t count);
