// Slows the guessing of passwords, and the making of accounts.
//
// Failures are counted for each network, and for each account from each network. They are not
// counted for an account as a whole, which would let anyone lock its owner out. A zeroed Throttle
// is empty.
#pragma once

#include "base/clock.h"
#include "base/table.h"

typedef struct Throttle {
    Table tallies;
    size_t prune_at;
} Throttle;

// Returns how long until this network may try this account again; 0 if it may now.
Milliseconds throttle_wait(const Throttle *throttle, const char *network, const char *account,
                           Milliseconds now);
void throttle_fail(Throttle *throttle, const char *network, const char *account, Milliseconds now);
void throttle_succeed(Throttle *throttle, const char *network, const char *account);

// A network may make `per_hour` accounts at once, and then as many in an hour; any number, for 0.
Milliseconds throttle_creation_wait(const Throttle *throttle, const char *network, int32_t per_hour,
                                    Milliseconds now);
void throttle_create(Throttle *throttle, const char *network, int32_t per_hour, Milliseconds now);

void throttle_free(Throttle *throttle);
