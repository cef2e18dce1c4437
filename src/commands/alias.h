// Aliases: a word that stands for other lines.
//
// In an alias's text, ";" divides commands, "$1" to "$9" are the words typed after it and "$*" is
// all of them; with no "$", they go on the end. What is typed after an alias is never divided. An
// alias may use others, and a command whose name it has taken. The whole is worked out before
// anything runs, so a refusal has done nothing.
#pragma once

#include "base/error.h"

#include <jansson.h>

// Appends the commands that an array of lines stand for, each followed by a NUL. `aliases` may be
// NULL.
bool alias_expand(const json_t *aliases, const char *const *lines, Buffer *commands, Error *error);
