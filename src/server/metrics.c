#include "metrics.h"

#include "base/file.h"
#include "game.h"
#include "world/beings/character.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const double bounds[TIMING_BUCKETS] = {0.0001, 0.0003, 0.001, 0.003, 0.01,
                                              0.03,   0.1,    0.3,   1};

void timing_add(Timing *timing, double began) {
    const double seconds = clock_stopwatch() - began;
    for (size_t i = 0; i < TIMING_BUCKETS; i++) {
        timing->counts[i] += seconds <= bounds[i];
    }
    timing->count++;
    timing->seconds += seconds;
    timing->longest = fmax(timing->longest, seconds);
}

static uint64_t resident_bytes(void) {
    Buffer sizes = {0};
    file_read("/proc/self/statm", &sizes, &(Error){{0}});
    const uint64_t pages = strtoull(strchrnul(buffer_text(&sizes), ' '), NULL, 10);
    buffer_free(&sizes);
    return pages * (uint64_t)sysconf(_SC_PAGESIZE);
}

// It has a value or a timing. By Prometheus's custom, the name of a counter ends in "_total".
typedef struct Reading {
    const char *name;
    const char *help;
    uint64_t value;
    const Timing *timing;
} Reading;

static void add_readings(const Game *game, void (*add)(const Reading *, Buffer *), Buffer *out) {
    const World *world = game->world;
    const Metrics *metrics = &game->metrics;
    Entity **players = characters_in_game(world);
    const Reading readings[] = {
        {"start_time_seconds", "Started", .value = (uint64_t)(metrics->started_at / SECONDS(1))},
        {"players", "Players in the game", .value = arrlenu(players)},
        {"connections", "Connections", .value = metrics->connections},
        {"commands_total", "Commands run", .value = game->link_set.commands},
        {"pass_seconds", "Passes of the loop", .timing = &metrics->passes},
        {"commit_seconds", "Commits", .timing = &metrics->commits},
        {"commit_failures_total", "Commits that failed", .value = metrics->commit_failures},
        {"paused", "Paused until it can save", .value = game->paused},
        {"entities", "Entities in memory", .value = id_table_count(&world->entities)},
        {"timers", "Timers waiting", .value = arrlenu(world->timers)},
        {"memory_bytes", "Resident memory", .value = resident_bytes()},
        {"program_runs_total", "Programs run", .value = world->program_runs},
        {"program_errors_total", "Program errors", .value = world->program_failures},
        {"set_aside", "Timers and programs set aside",
         .value = json_object_size(registry_entries(world, REGISTER_SET_ASIDE))},
    };
    EACH_OF (reading, readings, COUNT_OF(readings)) {
        add(reading, out);
    }
    arrfree(players);
}

static void expose(const Reading *reading, Buffer *out) {
    const char *name = reading->name;
    const Timing *timing = reading->timing;
    buffer_printf(out, "# HELP mudkiln_%s %s.\n# TYPE mudkiln_%s %s\n", name, reading->help, name,
                  timing                   ? "histogram"
                  : strstr(name, "_total") ? "counter"
                                           : "gauge");
    if (!timing) {
        buffer_printf(out, "mudkiln_%s %" PRIu64 "\n", name, reading->value);
        return;
    }
    for (size_t i = 0; i < TIMING_BUCKETS; i++) {
        buffer_printf(out, "mudkiln_%s_bucket{le=\"%g\"} %" PRIu64 "\n", name, bounds[i],
                      timing->counts[i]);
    }
    buffer_printf(out, "mudkiln_%s_bucket{le=\"+Inf\"} %" PRIu64 "\n", name, timing->count);
    buffer_printf(out, "mudkiln_%s_sum %.6f\n", name, timing->seconds);
    buffer_printf(out, "mudkiln_%s_count %" PRIu64 "\n", name, timing->count);
}

static void describe(const Reading *reading, Buffer *out) {
    const Timing *timing = reading->timing;
    buffer_printf(out, "%s: ", reading->help);
    if (timing) {
        buffer_printf(out, "%" PRIu64 ", of %.2f ms on average and %.1f ms at most", timing->count,
                      timing->seconds * 1000 / fmax((double)timing->count, 1),
                      timing->longest * 1000);
    } else if (strstr(reading->name, "_time_")) {
        sentence_add(out, "$1 UTC", arg_date(SECONDS(reading->value)));
    } else if (strstr(reading->name, "_bytes")) {
        buffer_printf(out, "%.1f MB", (double)reading->value / 1e6);
    } else {
        buffer_printf(out, "%" PRIu64, reading->value);
    }
    buffer_add_byte(out, '\n');
}

void metrics_expose(const Game *game, Buffer *out) {
    add_readings(game, expose, out);
}

void metrics_describe(const Game *game, Buffer *out) {
    add_readings(game, describe, out);
}
