// What a typed attempt and `craft` share: what a recipe needs besides its ingredients, and the
// doing of it.
#pragma once

#include "craft.h"

// Adds a phrase for each entry that a match has left unfilled.
void work_add_unfilled(const Match *match, Phrases *lacking);

// Adds a phrase for what is lacking of further skills, the category, stations and money.
void work_add_other_lacks(const Work *work, Phrases *lacking);

// Returns when the maker can next begin a piece of work that takes time.
Milliseconds work_free_at(const Work *work);

// Returns how many makings the maker has time for now.
size_t work_times_possible(const Work *work, const Match *match, int32_t effectiveness);

// Whether the maker can begin the work now. If not, they are told how long to wait.
bool work_has_time(const Work *work);

// Uses up the items that `match` has picked, and makes what success or failure makes. False if it
// was refused, and nothing has changed.
bool work_do(const Work *work, const Match *match, int32_t effectiveness);

// Tells the crafter's room of an array of items, listed as the template's $t.
void work_announce(const Entity *crafter, const Definition *craft, const char *template,
                   Entity *const *items);
