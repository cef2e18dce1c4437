// A limit on how often something is done. Each use puts off the next by its price, and a burst is
// let through by allowing some debt. A zeroed Rate owes nothing.
#pragma once

#include "clock.h"

#include <sys/param.h>

typedef struct Rate {
    Microseconds paid_to;
} Rate;

static inline void rate_charge(Rate *rate, Milliseconds now, Microseconds price) {
    rate->paid_to = MAX(rate->paid_to, MICROSECONDS(now)) + price;
}

// Returns how far beyond `now` the rate is paid for; 0 if it owes nothing.
static inline Milliseconds rate_debt(Rate rate, Milliseconds now) {
    return MAX(rate.paid_to / MICROSECONDS(1) - now, 0);
}
