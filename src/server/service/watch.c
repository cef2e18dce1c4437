#include "watch.h"

#include "handover.h"

#include <event2/http.h>
#include <string.h>
#include <sys/param.h>
#include <systemd/sd-daemon.h>

enum { MILLION = 1000000, LONGEST_BETWEEN_PULSES = 5 * MILLION };

#define PAUSED "paused until it can be saved"

static int page(const Game *game, const char *path, Buffer *body) {
    if (strcmp(path, "/metrics") == 0) {
        metrics_expose(game, body);
        return HTTP_OK;
    }
    if (strcmp(path, "/healthz") == 0) {
        buffer_add(body, game->paused ? PAUSED "\n" : "ok\n");
        return game->paused ? HTTP_SERVUNAVAIL : HTTP_OK;
    }
    buffer_add(body, "The pages are /metrics and /healthz.\n");
    return HTTP_NOTFOUND;
}

static void answer(void *watch, struct evhttp_request *request, const char *path) {
    Buffer body = {0};
    const int status = page(((const Watch *)watch)->game, path, &body);
    http_reply(request, status, "text/plain; version=0.0.4; charset=utf-8", &body);
    buffer_free(&body);
}

void watch_report(const Watch *watch, const char *message) {
    const size_t players = table_count(&watch->game->world->characters);
    sd_notifyf(false, "%s\nSTATUS=%zu player%s%s", message, players, players == 1 ? "" : "s",
               watch->game->paused ? "; " PAUSED : "");
}

static void on_pulse(int socket, short events, void *watch) {
    (void)socket, (void)events;
    watch_report(watch, "WATCHDOG=1");
}

void watch_start(Watch *watch, const Game *game, struct event_base *base) {
    *watch = (Watch){game, http_new(base, (HttpSite){watch, .answer = answer}),
                     event_new(base, -1, EV_PERSIST, on_pulse, watch)};
    uint64_t limit = 0;
    const uint64_t between = sd_watchdog_enabled(false, &limit) > 0
                                 ? MIN(limit / 3, LONGEST_BETWEEN_PULSES)
                                 : LONGEST_BETWEEN_PULSES;
    if (handover_has_keeper()) {
        event_add(watch->pulse,
                  &(struct timeval){(time_t)(between / MILLION), (suseconds_t)(between % MILLION)});
    }
}

void watch_stop(Watch *watch) {
    event_free(watch->pulse);
    http_free(watch->http);
}
