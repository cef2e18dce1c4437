// What is wrong with content, and where.
#pragma once

#include "base/buffer.h"
#include "base/table.h"
#include "definition.h"

typedef enum Severity { SEVERITY_ERROR, SEVERITY_WARNING, SEVERITY_COUNT } Severity;

// Of each severity, this many are kept and the rest are only counted.
enum { FINDINGS_KEPT = 200 };

// A text that does not apply is empty, and a number 0.
typedef struct Finding {
    Severity severity;
    const char *file;
    const char *definition; // "room glade:1"
    const char *field;      // "spawns[2].count"
    const char *cause;
    int line;
    int column;
} Finding;

// Zeroed, it is empty.
typedef struct Findings {
    Finding *kept; // an array
    size_t counts[SEVERITY_COUNT];
    const Definition *only_in; // if set, findings_report passes over other areas
    bool errors_only;          // warnings are passed over
    bool strict;               // what makes too much in all is an error, and not a warning
    Table incomplete;          // by "kind key"
    Arena arena;
} Findings;

// Copies the finding; NULL texts are taken as empty.
void findings_add(Findings *findings, const Finding *finding);

void findings_report(Findings *findings, Severity severity, const Definition *definition,
                     const char *field, const char *format, ...) PRINTF_LIKE(5);
void findings_free(Findings *findings);

// Whether an error has left a part of a definition unread. What it then seems to lack is not
// reported, by findings_report or otherwise, so that one mistake gives one error.
bool findings_is_incomplete(const Findings *findings, const Definition *definition);

// Appends "file: definition: field: cause", with no control characters.
void finding_describe(const Finding *finding, Buffer *out);

void findings_log(const Findings *findings);
