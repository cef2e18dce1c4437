// What staff mean when they name someone or something.
#pragma once

#include "commands/command.h"

// A player anywhere, by their whole name; otherwise whatever near the actor the text names.
// NULL once the actor has been told why.
Entity *subject_find(const Call *call, const char *text);

// Whether the actor may change the subject, which they may not if it is a player of a higher role.
// If not, the actor is told.
bool subject_is_in_reach(const Call *call, const Entity *subject);
