#include "base/clock.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static Milliseconds read_clock(clockid_t source) {
    struct timespec time;
    clock_gettime(source, &time);
    return SECONDS(time.tv_sec) + time.tv_nsec / 1000000;
}

Milliseconds clock_date(void) {
    return read_clock(CLOCK_REALTIME);
}

Clock clock_start(Milliseconds ahead) {
    return (Clock){.offset = clock_date() + ahead - read_clock(CLOCK_BOOTTIME)};
}

Milliseconds clock_now(const Clock *clock) {
    return clock->offset + read_clock(CLOCK_BOOTTIME);
}

Microseconds clock_processor(void) {
    struct timespec used;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return MICROSECONDS(SECONDS(used.tv_sec)) + used.tv_nsec / 1000;
}

double clock_stopwatch(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

bool clock_parse_span(const char *text, Milliseconds *span) {
    static const char letters[] = "smhd";
    static const int seconds[] = {1, 60, 60 * 60, 24 * 60 * 60};
    char *rest = NULL;
    const double amount = strtod(text, &rest);
    rest += strspn(rest, " ");
    const char *unit = strlen(rest) == 1 ? strchr(letters, *rest) : NULL;
    *span = unit && amount > 0 && amount <= 1e6
                ? (Milliseconds)(amount * (double)SECONDS(seconds[unit - letters]))
                : 0;
    return *span > 0;
}

void clock_add_date(Milliseconds time, Buffer *out) {
    const time_t seconds = time / SECONDS(1);
    char date[32];
    strftime(date, sizeof date, "%F %R", gmtime_r(&seconds, &(struct tm){0}));
    buffer_add(out, date);
}

void clock_add_stamp(Buffer *out) {
    const Milliseconds now = clock_date();
    const time_t seconds = now / SECONDS(1);
    char date[32];
    strftime(date, sizeof date, "%Y%m%dT%H%M%S", gmtime_r(&seconds, &(struct tm){0}));
    buffer_printf(out, "%s.%03dZ", date, (int)(now % SECONDS(1)));
}

static const struct {
    const char *name;
    int64_t seconds;
} units[] = {{"day", 86400}, {"hour", 3600}, {"minute", 60}, {"second", 1}};

void clock_add_age(Milliseconds age, Buffer *out) {
    for (size_t i = 0; units[i].seconds > 1; i++) {
        if (age >= SECONDS(units[i].seconds)) {
            clock_add_span(age - age % SECONDS(units[i].seconds), out);
            buffer_add(out, " ago");
            return;
        }
    }
    buffer_add(out, "just now");
}

void clock_add_span(Milliseconds span, Buffer *out) {
    int64_t left = span > 0 ? (span - 1) / SECONDS(1) + 1 : 1;
    size_t first = 0;
    while (left < units[first].seconds) {
        first++;
    }
    const int64_t finest = units[first + (units[first].seconds > 1)].seconds;
    left = (left + finest - 1) / finest * finest;
    const size_t start = out->length;
    for (size_t i = 0; left > 0; left %= units[i++].seconds) {
        const int64_t count = left / units[i].seconds;
        if (count > 0) {
            buffer_printf(out, "%s%" PRId64 " %s%s", out->length > start ? " " : "", count,
                          units[i].name, count == 1 ? "" : "s");
        }
    }
}
