// Seeded random numbers for the game (SplitMix64). Not for secrets.
#pragma once

#include <stdint.h>

typedef struct Random {
    uint64_t state; // any value is a seed
} Random;

// Returns a number from `low` to `high`, both included; `low` if `high` is below it.
int64_t random_between(Random *random, int64_t low, int64_t high);

// Returns a number from 0 up to, but not including, 1.
double random_fraction(Random *random);

// Returns a generator whose numbers follow from a text alone.
Random random_from_text(const char *text);
