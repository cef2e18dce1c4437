// A limit on how often something is done. Each use puts off the next by its price, and a burst is
// let through by allowing some debt. A zeroed Rate owes nothing.
#pragma once

#include "clock.h"

typedef struct Rate {
    Microseconds paid_to;
} Rate;

void rate_charge(Rate *rate, Milliseconds now, Microseconds price);

// How far beyond `now` it is paid for; 0 if it owes nothing.
Milliseconds rate_debt(Rate rate, Milliseconds now);
