// What went wrong, in words that a user can act on. A function that takes an Error fills it in when
// it fails, and only then.
#pragma once

#include "buffer.h"

#include <stdbool.h>

typedef struct Error {
    char text[512];
} Error;

// Returns false, so that `return error_set(...)` reports and fails in one step. The arguments may
// include the error's own text. One that is too long is cut between characters, and ends in "...".
bool error_set(Error *error, const char *format, ...) PRINTF_LIKE(2);
void error_vset(Error *error, const char *format, va_list arguments) VPRINTF_LIKE(2);
