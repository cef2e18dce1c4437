#include "base/nearest.h"

#include "base/text.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <sys/param.h>

enum { LONGEST_WORD = 64 };

static bool same_letter(char one, char other) {
    return tolower((unsigned char)one) == tolower((unsigned char)other);
}

// How many bytes must be added, removed, changed or swapped with a neighbour.
static size_t edit_distance(const char *one, size_t rows, const char *other, size_t columns) {
    size_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1];
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            size_t best = MIN(cost[i - 1][j], cost[i][j - 1]) + 1;
            best = MIN(best, cost[i - 1][j - 1] + !same_letter(one[i - 1], other[j - 1]));
            if (i > 1 && j > 1 && same_letter(one[i - 1], other[j - 2]) &&
                same_letter(one[i - 2], other[j - 1])) {
                best = MIN(best, cost[i - 2][j - 2] + 1);
            }
            cost[i][j] = best;
        }
    }
    return cost[rows][columns];
}

void nearest_offer(Nearest *nearest, const char *candidate) {
    const size_t wanted_length = strlen(nearest->wanted);
    const size_t length = strlen(candidate);
    if (wanted_length > LONGEST_WORD || length > LONGEST_WORD) {
        return;
    }
    const size_t distance = edit_distance(nearest->wanted, wanted_length, candidate, length);
    const bool near = distance <= (wanted_length + 1) / 3;
    if (near && (!nearest->best || distance < nearest->distance)) {
        nearest->best = candidate;
        nearest->distance = distance;
    }
}

const char *nearest_hint(Nearest *nearest) {
    if (!nearest->best) {
        return "";
    }
    snprintf(nearest->hint, sizeof nearest->hint, "; did you mean '%.*s'?",
             CLIPPED(nearest->best, sizeof nearest->hint - sizeof "; did you mean ''?"));
    return nearest->hint;
}

bool nearest_is_exact(const Nearest *nearest) {
    return nearest->best && nearest->distance == 0;
}
