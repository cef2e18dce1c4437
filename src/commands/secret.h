// Finding the part of a line that may be a password, so that it is shown to nobody.
#pragma once

#include "commands/command.h"

typedef struct Secret {
    const Command *command; // the `secret` one that the line has, or NULL
    size_t shown;           // how much of the line comes before its argument; all, if it has none
} Secret;

// Finds a secret command in a line, even one that is relayed or is a misspelling of "password".
Secret secret_in(const Content *content, const char *line);
