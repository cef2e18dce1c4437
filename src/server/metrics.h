// The server's figures, for Prometheus and for staff.
#pragma once

#include "base/clock.h"
#include "net/http.h"

typedef struct Game Game;

#define PAUSED_STATUS "paused until it can be saved"

enum { TIMING_BUCKETS = 9 };

// A histogram of how long something has taken. It starts zeroed.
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

// Returns the site of /metrics and /healthz, for http_new.
HttpSite metrics_site(Game *game);

// Appends the figures in words.
void metrics_describe(const Game *game, Buffer *out);
