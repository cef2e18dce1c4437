// What the first word of a line means.
//
// 1. A word that is typed whole means itself: a command, one of the room's named exits, a verb of a
//    skill or an action, a feature's word, a social or a synonym, in that order. A command gives
//    way to content that has its very word where that is plainly meant: to an exit typed alone, an
//    action of the item named, or a skill that the actor knows.
// 2. Otherwise it may be in the table of abbreviations in table.c, which no social overrides.
// 3. Otherwise it means the shortest player's word that it begins, and of those the first in the
//    alphabet; but see WordRank.
//
// So a staff command is typed whole, unless it is in that table and no player's word begins so.
#pragma once

#include "commands/command.h"

// Fills in the call's command, name and subject, from a word in lower case. False if it means
// nothing.
bool resolve(Call *call, const char *word);

// Tells the actor that, and what they may have meant.
void resolve_refuse(const Call *call, const char *word);

// Sets the argument of a call whose line is not empty, and returns its first word in lower case. A
// mark such as ' is a word by itself.
const char *resolve_first_word(Call *call);
