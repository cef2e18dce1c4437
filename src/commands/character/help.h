// What the other commands ask of the help.
#pragma once

#include "commands/command.h"

// Whether the word, in lower case, is the id or a keyword of a topic that the actor may read.
bool help_has_topic(const Call *call, const char *word);
