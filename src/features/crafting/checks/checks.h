// What crafting requires of content, and what those checks share.
#pragma once

#include "features/crafting/recipe.h"
#include "features/crafting/recipe_index.h"

DefinitionCheck check_recipe, check_category;
ContentCheck check_overlaps, check_supply, check_difficulties, check_money_loops;

// Returns a multimap of the items that each item or type stands for.
IdTable items_matching_each(const Content *content);

// The most that any character can have, in the best of all the gear as its definitions give it.
typedef struct BestCase {
    Variables variables;
    int32_t *effectiveness; // an array to free, by skill's number; -1 if nobody can learn it
} BestCase;

BestCase best_case_of(const Content *content);
