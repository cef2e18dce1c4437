// The checks that have files of their own, and what they share.
//
// What only makes a game worse is a warning, so that a check added to the server never keeps an old
// area from loading.
#pragma once

#include "content/content.h"

DefinitionCheck check_recipe, check_prerequisites, check_category, check_points, check_move,
    check_species, check_trainer, check_creature_item, check_weather, check_map, check_theme,
    check_dungeon;
ContentCheck check_overlaps, check_supply, check_difficulties, check_money_loops, check_eggs,
    check_looks;

// Which items each item or type stands for.
typedef struct Members {
    IdTable arrays; // by the address of the item or type
} Members;

Members members_list(const Content *content);
void members_free(Members *members);

// An array, which is the Members' own.
const Definition *const *members_of(const Members *members, const Definition *wanted);

// The most that any character can have, in the best of all the gear as its definitions give it.
typedef struct Paragon {
    Variables variables;
    int32_t *effectiveness; // for each skill, by its number; -1 if nobody can learn it
} Paragon;

Paragon paragon_of(const Content *content);
void paragon_free(Paragon *paragon);

// totals.c
void check_spawn_totals(const Content *content, const Definition *room, Findings *findings);
void check_pool_total(const Content *content, const Definition *pool, Findings *findings);
void check_stock_totals(const Content *content, const Definition *dungeon, Findings *findings);
void check_effect_totals(const Content *content, const Definition *definition, Findings *findings);
