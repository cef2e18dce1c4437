// Before a reboot, the program that would take over is run with --dry-run, beside the game.
#pragma once

#include "base/error.h"

#include <event2/event.h>
#include <sys/types.h>

// What a dry run says last, if all is well.
#define DRY_RUN_PASSED "this program can open this world"

// A zeroed DryRun is not under way.
typedef struct DryRun {
    pid_t child;
    struct event *output;
    Buffer text; // the end of the child's output
    bool over;   // it has ended, and waits for dry_run_finish
} DryRun;

// `arguments` are the server's own. The loop of `base` is woken when the run is over.
bool dry_run_start(DryRun *dry_run, struct event_base *base, char *const *arguments, Error *error);

// Ends a dry run that has been started, over or not, and returns whether it passed.
bool dry_run_finish(DryRun *dry_run, Error *error);
