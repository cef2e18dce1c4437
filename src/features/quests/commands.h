// The commands of quests, and what `quest` shares with `ask`.
#pragma once

#include "commands/command.h"

extern const Command command_ask, command_quest, command_journal;

// Returns the quest in an array that the words fit best or, with no words, the only one; or NULL.
const Definition *quests_choose(const Definition *const *quests, const char *words);

// Appends a sentence whose $1 is the titles of an array of quests; for an empty one, nothing.
void quests_add_titles(const char *template, const Definition *const *quests, Buffer *screen);

// Shows the actor a quest in full, and how to accept it if they have not.
void quest_show(const Call *call, const Definition *quest);
