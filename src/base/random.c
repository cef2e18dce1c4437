#include "base/random.h"

#include "base/digest.h"

#include <stdlib.h>

static uint64_t next(Random *random) {
    uint64_t mixed = random->state += 0x9E3779B97F4A7C15U;
    mixed = (mixed ^ (mixed >> 30U)) * 0xBF58476D1CE4E5B9U;
    mixed = (mixed ^ (mixed >> 27U)) * 0x94D049BB133111EBU;
    return mixed ^ (mixed >> 31U);
}

int64_t random_between(Random *random, int64_t low, int64_t high) {
    return high <= low ? low : low + (int64_t)(next(random) % (uint64_t)(high - low + 1));
}

double random_fraction(Random *random) {
    return (double)(next(random) >> 11U) * 0x1p-53;
}

Random random_from_text(const char *text) {
    enum { SEED_DIGITS = 15 };
    Digest digest = digest_of_text(text);
    digest.hex[SEED_DIGITS] = '\0';
    return (Random){strtoull(digest.hex, NULL, 16)};
}
