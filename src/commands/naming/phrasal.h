// Verbs of two words: "put on hat", "put hat on", "pick it up".
#pragma once

#include "commands/command.h"

// If a line's first word and its argument have such a verb, returns the one word that it means, and
// takes the particle out of the argument. Otherwise returns `word`.
const char *phrasal_resolve(Call *call, const char *word);
