#include "base/rate.h"

#include <sys/param.h>

void rate_charge(Rate *rate, Milliseconds now, Microseconds price) {
    rate->paid_to = MAX(rate->paid_to, MICROSECONDS(now)) + price;
}

Milliseconds rate_debt(Rate rate, Milliseconds now) {
    return MAX(rate.paid_to / MICROSECONDS(1) - now, 0);
}
