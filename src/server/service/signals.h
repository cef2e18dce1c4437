// The signals that a server acts on, and the answer that `mudkiln reload` waits for.
#pragma once

#include "commands/dispatch.h"

#include <event2/event.h>
#include <sys/types.h>

typedef struct Signals {
    struct event *event;
    bool *requests; // the game's
    bool terminated;
    bool reload_wanted;
    pid_t *waiters; // an array of the processes that wait to hear how the reload went
} Signals;

// Holds the signals back until signals_start, and again from signals_stop, and so through a reboot.
// SIGINT is not held, so that a long start can be interrupted.
void signals_hold(void);

// Starts zeroed Signals, and must come before any thread. On failure, errno says why.
bool signals_start(Signals *signals, struct event_base *base, bool requests[REQUEST_COUNT]);
void signals_stop(Signals *signals);

void signals_answer_reload(Signals *signals, bool reloaded);

// From another process: has a server reload, and waits for its answer.
bool signals_ask_for_reload(pid_t server, Error *error);
