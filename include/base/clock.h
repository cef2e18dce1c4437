// Time, in milliseconds.
#pragma once

#include "sentence.h"

#include <stdbool.h>
#include <stdint.h>

typedef int64_t Milliseconds;
typedef int64_t Microseconds;

#define SECONDS(count) ((Milliseconds)(count)*1000)
#define MICROSECONDS(milliseconds) ((Microseconds)(milliseconds)*1000)
#define NEVER INT64_MAX

enum { DAY_SECONDS = 24 * 60 * 60 };

// The system's date, as the time since 1970. It can be wrong, and can be set back.
Milliseconds clock_date(void);

// A Clock runs on from the system's date, which it reads only at the start, so it never jumps.
typedef struct Clock {
    Milliseconds offset;
} Clock;

Clock clock_start(Milliseconds ahead);
Milliseconds clock_now(const Clock *clock);

// Returns the seconds since some fixed moment, for timing things.
double clock_stopwatch(void);

// The processor time that this thread has used.
Microseconds clock_processor(void);

// Reads "90s", "10m", "2h" or "7d", of more than none and up to a million.
bool clock_parse_span(const char *text, Milliseconds *span);

// Appends the system's date as "20300131T180500.123Z", for names of files that sort by age.
void clock_add_stamp(Buffer *out);

// For sentences: "2030-01-31 18:05", in UTC; "1 hour 5 minutes" or "40 seconds", which are the two
// largest units, rounded up; and "3 days ago", in the largest and rounded down, or "just now".
Argument arg_date(Milliseconds time);
Argument arg_span(Milliseconds span);
Argument arg_age(Milliseconds age);
