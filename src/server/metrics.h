// The server's figures, for Prometheus and for staff.
#pragma once

#include "base/clock.h"

typedef struct Game Game;

enum { TIMING_BUCKETS = 9 };

// Zeroed, it has timed nothing.
typedef struct Timing {
    uint64_t counts[TIMING_BUCKETS];
    uint64_t count;
    double seconds;
    double longest;
} Timing;

typedef struct Metrics {
    Milliseconds started_at;
    size_t connections;
    uint64_t commit_failures;
    Timing passes;
    Timing commits;
} Metrics;

// Counts something that began at that reading of clock_stopwatch.
void timing_add(Timing *timing, double began);

// Appends them in Prometheus's text format, or in words.
void metrics_expose(const Game *game, Buffer *out);
void metrics_describe(const Game *game, Buffer *out);
