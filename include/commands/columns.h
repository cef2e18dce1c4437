// Lays out lists of short words, such as the commands.
#pragma once

#include "world/entity.h"

// Appends an array of words in alphabetical order: in columns, or with commas for a screen reader.
void columns_add(Buffer *out, const Entity *reader, const char **words);
