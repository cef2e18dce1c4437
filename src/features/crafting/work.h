// What a typed attempt and `craft` share: what a recipe needs besides its ingredients, and the
// doing of it.
#pragma once

#include "match.h"

typedef struct Work {
    World *world;
    Entity *crafter;
    const Definition *recipe;
    size_t times;
} Work;

// Adds a phrase for each entry that a match has left unfilled.
void work_add_unfilled(const Match *match, Phrases *lacking);

// Likewise for the further skills, the category, the stations and the money.
void work_add_lacking_means(const Work *work, Phrases *lacking);

// Steps 4 and 5 of an attempt, with the items that `match` has picked.
void work_do(const Work *work, const Match *match, int32_t effectiveness);

// Tells the crafter's room of an array of items, listed as the template's $t.
void work_tell_of(const Entity *crafter, const Definition *craft, const char *template,
                  Entity *const *items);

// Appends lines on where to get what the match leaves unfilled.
void work_add_providers(const Work *work, const Match *match, Buffer *out);
