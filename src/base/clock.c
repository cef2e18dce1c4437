#include "base/clock.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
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

// Asking is a system call, so for a short while afterwards all the time that passes counts as used.
Microseconds clock_processor(void) {
    static const double TRUSTED_SECONDS = 500e-6;
    static _Thread_local struct {
        double asked_at;
        Microseconds answer;
        Microseconds latest;
    } known;
    const double since = clock_stopwatch() - known.asked_at;
    if (since < TRUSTED_SECONDS) {
        known.latest = MAX(known.latest, known.answer + (Microseconds)(since * 1e6));
        return known.latest;
    }
    struct timespec used;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    known.asked_at += since;
    known.answer = MICROSECONDS(SECONDS(used.tv_sec)) + used.tv_nsec / 1000;
    known.latest = MAX(known.latest, known.answer);
    return known.latest;
}

double clock_stopwatch(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

bool clock_parse_span(const char *text, Milliseconds *span) {
    static const char letters[] = "smhd";
    static const int seconds[] = {1, 60, 60 * 60, DAY_SECONDS};
    char *rest = NULL;
    const double amount = strtod(text, &rest);
    rest += strspn(rest, " ");
    const char *unit = strlen(rest) == 1 ? strchr(letters, *rest) : NULL;
    *span = unit && amount > 0 && amount <= 1e6
                ? (Milliseconds)(amount * (double)SECONDS(seconds[unit - letters]))
                : 0;
    return *span > 0;
}

void clock_add_stamp(Buffer *out) {
    const Milliseconds now = clock_date();
    const time_t seconds = now / SECONDS(1);
    char date[32];
    strftime(date, sizeof date, "%Y%m%dT%H%M%S", gmtime_r(&seconds, &(struct tm){0}));
    buffer_printf(out, "%s.%03dZ", date, (int)(now % SECONDS(1)));
}

static void add_date(const Argument *time, Buffer *out) {
    const time_t seconds = time->number / SECONDS(1);
    char date[32];
    strftime(date, sizeof date, "%F %R", gmtime_r(&seconds, &(struct tm){0}));
    buffer_add(out, date);
}

static const struct {
    const char *template;
    int64_t seconds;
} units[] = {{N_("$1 $1(day|days)"), DAY_SECONDS},
             {N_("$1 $1(hour|hours)"), 3600},
             {N_("$1 $1(minute|minutes)"), 60},
             {N_("$1 $1(second|seconds)"), 1}};

static void add_span(const Argument *span, Buffer *out) {
    int64_t left = span->number > 0 ? (span->number - 1) / SECONDS(1) + 1 : 1;
    size_t first = 0;
    while (left < units[first].seconds) {
        first++;
    }
    const int64_t finest = units[first + (units[first].seconds > 1)].seconds;
    left = (left + finest - 1) / finest * finest;
    const size_t start = out->length;
    for (size_t i = 0; left > 0; left %= units[i++].seconds) {
        if (left >= units[i].seconds) {
            buffer_add(out, out->length > start ? " " : "");
            sentence_add(out, units[i].template, left / units[i].seconds);
        }
    }
}

static void add_age(const Argument *age, Buffer *out) {
    for (size_t i = 0; units[i].seconds > 1; i++) {
        if (age->number >= SECONDS(units[i].seconds)) {
            sentence_add(out, "$1 ago",
                         arg_span(age->number - age->number % SECONDS(units[i].seconds)));
            return;
        }
    }
    sentence_add(out, "just now");
}

Argument arg_date(Milliseconds time) {
    return (Argument){add_date, .number = time};
}

Argument arg_span(Milliseconds span) {
    return (Argument){add_span, .number = span};
}

Argument arg_age(Milliseconds age) {
    return (Argument){add_age, .number = age};
}
