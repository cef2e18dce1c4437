#include "base/clock.h"

#include <time.h>

static Milliseconds read_clock(clockid_t source) {
    struct timespec time;
    clock_gettime(source, &time);
    return SECONDS(time.tv_sec) + time.tv_nsec / 1000000;
}

Clock clock_start(void) {
    return (Clock){.offset = read_clock(CLOCK_REALTIME) - read_clock(CLOCK_BOOTTIME)};
}

Milliseconds clock_now(const Clock *clock) {
    return clock->offset + read_clock(CLOCK_BOOTTIME);
}

void clock_add_date(Milliseconds time, Buffer *out) {
    const time_t seconds = time / SECONDS(1);
    char date[32];
    strftime(date, sizeof date, "%F %R", gmtime_r(&seconds, &(struct tm){0}));
    buffer_add(out, date);
}
