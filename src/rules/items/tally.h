// A transfer's book-keeping: for each limit that it touches, how things stand and how they would.
#pragma once

#include "rules/items/transfer.h"

// One item coming to a place or leaving it.
typedef struct Entry {
    const Definition *definition;
    const Entity *item; // NULL for one that is yet to be made
    bool with_contents;
    Place place;
} Entry;

// Counts an entry against each limit that it touches. `sign` is 1 for coming and -1 for leaving.
void tally_add(Transfer *transfer, const Entry *entry, int sign);

// Whether no limit would be passed; if one would, the refusal is set.
bool tally_within_limits(Transfer *transfer);

// "a leather bag", "your vault", "the pack": a place as the transfer's refusal calls it.
const char *tally_place_name(const Transfer *transfer, Place place);
