// A list that is written as "a, b and c" when its length is not known beforehand. Zeroed, it is
// empty.
#pragma once

#include "buffer.h"

#include <stdbool.h>

typedef struct Phrases {
    Buffer earlier;
    Buffer latest;
    size_t count;
} Phrases;

// Begins a phrase, and returns where to write it.
Buffer *phrases_next(Phrases *phrases);

// Appends the list and frees it. False if it was empty.
bool phrases_finish(Phrases *phrases, Buffer *out);
