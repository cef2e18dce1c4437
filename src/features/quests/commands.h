// Naming and showing quests to a player.
#pragma once

#include "commands/command.h"

// An array, for the caller to free, of the actor's.
const Definition **quests_under_way(const Call *call);

// The one of an array that the words fit best, or with no words the only one; else NULL.
const Definition *quests_choose(const Definition *const *quests, const char *words);

// Appends a sentence whose $1 is the titles of an array; for an empty one, nothing.
void quests_add_titles(const char *template, const Definition *const *quests, Buffer *screen);

void quest_show(const Call *call, const Definition *quest);
