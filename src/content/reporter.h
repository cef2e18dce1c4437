// Keeps track of where in a definition the work is, so that a finding can say.
#pragma once

#include "content/findings.h"

typedef struct Reporter {
    Findings *findings; // NULL to report nothing
    const char *file;
    Kind kind;
    const char *key; // NULL outside any definition
    Buffer path;     // "spawns[2].count"
    bool errors_only;
} Reporter;

Reporter reporter_for(Findings *findings, const Definition *definition);

// Each extends the path and returns what reporter_leave needs to restore it.
size_t reporter_enter(Reporter *reporter, const char *name);
size_t reporter_enter_element(Reporter *reporter, size_t index);
void reporter_leave(Reporter *reporter, size_t mark);

void reporter_vreport(Reporter *reporter, Severity severity, const char *format, va_list arguments)
    VPRINTF_LIKE(3);

// Returns NULL, for the functions that fail so.
void *reporter_error(Reporter *reporter, const char *format, ...) PRINTF_LIKE(2);
void reporter_warn(Reporter *reporter, const char *format, ...) PRINTF_LIKE(2);

size_t reporter_errors(const Reporter *reporter);

// Notes that an error has left a part of the definition unread; see findings_is_incomplete.
void reporter_note_incomplete(const Reporter *reporter);

void reporter_free(Reporter *reporter);
