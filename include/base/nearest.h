// Finds what a misspelt word was meant to be. Set `wanted`, offer every candidate, and read `best`.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct Nearest {
    const char *wanted;
    const char *best; // NULL while nothing is near; otherwise a candidate, not a copy
    size_t distance;
    char hint[96];
} Nearest;

void nearest_offer(Nearest *nearest, const char *candidate);

// Returns "; did you mean 'north'?" to end a sentence about the mistake, or "" if none is near.
const char *nearest_hint(Nearest *nearest);

// Whether the very word has been offered.
bool nearest_is_exact(const Nearest *nearest);
