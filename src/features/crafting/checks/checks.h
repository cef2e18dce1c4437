// What crafting requires of content, and what those checks share.
#pragma once

#include "content/content.h"

DefinitionCheck check_recipe, check_category;
ContentCheck check_overlaps, check_supply, check_difficulties, check_money_loops;

// Which items each item or type stands for.
typedef struct Members {
    IdTable arrays; // by the address of the item or type
} Members;

Members members_list(const Content *content);

void members_free(Members *members);

// An array, which is the Members' own.
const Definition *const *members_of(const Members *members, const Definition *wanted);

// The most that any character can have, in the best of all the gear as its definitions give it.
typedef struct BestCase {
    Variables variables;
    int32_t *effectiveness; // for each skill, by its number; -1 if nobody can learn it
} BestCase;

BestCase best_case_of(const Content *content);

void best_case_free(BestCase *best_case);
