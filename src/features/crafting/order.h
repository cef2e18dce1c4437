// Reading what a player wants made: "best 4 potion with honey". A known recipe is named by what it
// makes.
#pragma once

#include "commands/command.h"
#include "craft.h"

// Fills in the work that a text asks for; or says why it cannot.
bool order_read(const Call *call, const char *text, Work *work, Error *error);

// Overwrites each "and" in a typed list with commas, so that the list can be split at commas alone.
void order_replace_ands(char *list);

// Runs a craft's verb on its ingredients, only to say what they would make.
void attempt_preview(const Call *call, const Definition *craft, const char *ingredients);
