#include "metrics.h"

#include "base/file.h"
#include "game.h"
#include "world/beings/character.h"

#include <event2/http.h>
#include <inttypes.h>
#include <math.h>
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

// Each has a value or a timing. By Prometheus's custom, the name of a counter ends in "_total".
typedef struct Metric {
    const char *name;
    const char *help;
    uint64_t value;
    const Timing *timing;
} Metric;

static void add_metrics(const Game *game, void (*add)(const Metric *, Buffer *), Buffer *out) {
    const World *world = game->world;
    const Metrics *metrics = &game->metrics;
    Entity **players = characters_in_game(world);
    const Metric all[] = {
        {"start_time_seconds", "Started", .value = (uint64_t)(metrics->started_at / SECONDS(1))},
        {"players", "Players in the game", .value = arrlenu(players)},
        {"connections", "Connections", .value = metrics->connections},
        {"commands_total", "Commands run", .value = game->link_set.commands},
        {"pass_seconds", "Passes of the loop", .timing = &metrics->passes},
        {"commit_seconds", "Commits", .timing = &metrics->commits},
        {"commit_failures_total", "Commits that failed", .value = metrics->commit_failures},
        {"paused", "Paused until it can save", .value = game->paused},
        {"entities", "Entities in memory", .value = id_table_count(&world->entities)},
        {"timers", "Timers waiting", .value = arrlenu(world->alarms)},
        {"memory_bytes", "Resident memory", .value = resident_bytes()},
        {"program_runs_total", "Programs run", .value = world->program_runs},
        {"program_errors_total", "Program errors", .value = world->program_failures},
        {"set_aside", "Timers and programs set aside",
         .value = json_object_size(registry_entries(world, REGISTER_SET_ASIDE))},
    };
    EACH_OF (metric, all, COUNT_OF(all)) {
        add(metric, out);
    }
    arrfree(players);
}

static const char *prometheus_type(const Metric *metric) {
    if (metric->timing) {
        return "histogram";
    }
    return strstr(metric->name, "_total") ? "counter" : "gauge";
}

static void add_for_prometheus(const Metric *metric, Buffer *out) {
    const char *name = metric->name;
    const Timing *timing = metric->timing;
    buffer_printf(out, "# HELP mudkiln_%s %s.\n# TYPE mudkiln_%s %s\n", name, metric->help, name,
                  prometheus_type(metric));
    if (!timing) {
        buffer_printf(out, "mudkiln_%s %" PRIu64 "\n", name, metric->value);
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

static void add_in_words(const Metric *metric, Buffer *out) {
    const Timing *timing = metric->timing;
    buffer_printf(out, "%s: ", metric->help);
    if (timing) {
        buffer_printf(out, "%" PRIu64 ", of %.2f ms on average and %.1f ms at most", timing->count,
                      timing->seconds * 1000 / fmax((double)timing->count, 1),
                      timing->longest * 1000);
    } else if (strstr(metric->name, "_time_")) {
        sentence_add(out, "$1 UTC", arg_date(SECONDS(metric->value)));
    } else if (strstr(metric->name, "_bytes")) {
        buffer_printf(out, "%.1f MB", (double)metric->value / 1e6);
    } else {
        buffer_printf(out, "%" PRIu64, metric->value);
    }
    buffer_add_byte(out, '\n');
}

static void answer(void *context, struct evhttp_request *request, const char *path) {
    const Game *game = context;
    Buffer body = {0};
    int status = HTTP_OK;
    if (strcmp(path, "/metrics") == 0) {
        add_metrics(game, add_for_prometheus, &body);
    } else if (strcmp(path, "/healthz") == 0) {
        buffer_add(&body, game->paused ? PAUSED_STATUS "\n" : "ok\n");
        status = game->paused ? HTTP_SERVUNAVAIL : HTTP_OK;
    } else {
        buffer_add(&body, "The pages are /metrics and /healthz.\n");
        status = HTTP_NOTFOUND;
    }
    http_reply(request, status, "text/plain; version=0.0.4; charset=utf-8", &body);
    buffer_free(&body);
}

HttpSite metrics_site(Game *game) {
    return (HttpSite){game, .answer = answer};
}

void metrics_describe(const Game *game, Buffer *out) {
    add_metrics(game, add_in_words, out);
}
