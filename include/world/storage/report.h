// What is written down for the staff: players' bugs, typos and ideas, the audit log of their own
// acts, and the ledger of grants and premium money. Each is in memory only until the commit.
#pragma once

#include "world/world.h"

#define REPORT_AUDIT "audit"
#define REPORT_GRANT "grant"

struct Report {
    const char *kind; // "bug"
    const char *author;
    const char *room; // a key
    const char *text;
    Milliseconds at;
    int64_t number; // 0 until it is stored
};

// Which stored reports are wanted, and what takes each. Without a number, only a few thousand are
// searched: the latest below `*before`, which is then lowered past them, or to 0 if none is left.
struct ReportQuery {
    const char *log;  // one of those two kinds, or "" for all the rest
    const char *with; // a text that its author or its own text has; "" for any
    int64_t most;
    void (*read)(const Report *report, void *context);
    void *context;
    const char *kind; // only those of this kind, unless it is NULL
    int64_t number;   // only this one, unless it is 0
    int64_t *before;  // see above
    bool closed;      // those that have been dealt with, in place of the open ones
};

// Files a report from a being in the game. The audit's go to the operator's log too.
void report_file(World *world, const char *kind, const Entity *author, const char *format, ...)
    PRINTF_LIKE(4);

// Writes in the ledger any premium part of money that has just been made. `source` may be NULL.
void report_premium(World *world, const Definition *source, Entity *receiver, const Money *money);

void report_close(World *world, int64_t number, const Entity *closer);

// Writes a warning in the operator's log, and tells the staff who have asked to hear of errors.
void report_error(World *world, const char *format, ...) PRINTF_LIKE(2);
