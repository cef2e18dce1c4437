// Several commands on one line: "n;e;look".
#pragma once

#include "commands/command.h"

// Whether an editor or a feature takes the actor's lines whole.
bool lines_are_captured(const Call *call);

// An array, for the caller to free, of the commands in a line, which last until the end of the
// pass. A command that takes text takes all the rest, semicolons too; so does an editor, and a
// first word that means nothing.
const char **chain_split(const Call *call, const char *line);
