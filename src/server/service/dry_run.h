// Before a reboot, the program that would take over is run with --dry-run, beside the game.
#pragma once

#include "base/error.h"

#include <event2/event.h>
#include <sys/types.h>

// What a dry run says last, if all is well.
#define TRIAL_PASSED "this program can open this world"

// Zeroed, none is under way.
typedef struct DryRun {
    pid_t child;
    struct event *output;
    Buffer said;
    bool over; // and waits for dry_run_finish
} DryRun;

// `arguments` are the server's own. The loop of `base` is woken when it is over.
bool dry_run_start(DryRun *dry_run, struct event_base *base, char *const *arguments, Error *error);

// Ends one that has been started, over or not, and returns whether it passed.
bool dry_run_finish(DryRun *dry_run, Error *error);
