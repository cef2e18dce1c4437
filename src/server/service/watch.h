// What those who watch the server are told: the metrics port, and a service manager.
#pragma once

#include "net/http.h"
#include "server/game.h"

typedef struct Watch {
    const Game *game;
    Http *http; // for /metrics and /healthz
    struct event *pulse;
} Watch;

// The pulse comes from the loop itself, so a watchdog misses it if a pass hangs.
void watch_start(Watch *watch, const Game *game, struct event_base *base);

// Gives the service manager a message of sd_notify's, with the status line.
void watch_report(const Watch *watch, const char *message);

void watch_stop(Watch *watch);
