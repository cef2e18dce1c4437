// What players leave for the staff: bugs, typos and ideas. They are in memory only until the
// commit.
#pragma once

#include "world/world.h"

struct Report {
    const char *kind; // "bug"
    const char *author;
    const char *room; // a key
    const char *text;
    Milliseconds at;
};

// Copies the report.
void report_file(World *world, const Report *report);
