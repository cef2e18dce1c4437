// What went wrong, in words that a user can act on. A function that takes an Error fills it in when
// it fails, and only then.
#pragma once

#include "sentence.h"

#include <stdbool.h>

typedef struct Error {
    char text[512];
} Error;

// Returns false, so that `return error_set(...)` reports and fails in one step. The arguments may
// include the error's own text. One that is too long is cut between characters, and ends in "...".
bool error_set(Error *error, const char *format, ...) PRINTF_LIKE(2);
void error_vset(Error *error, const char *format, va_list arguments) VPRINTF_LIKE(2);

// Sets an error that a player will read: error_sentence(error, template, arguments...).
#define error_sentence(error, ...) error_write(error, ARGUMENTS(__VA_ARGS__))
bool error_write(Error *error, const Argument *sentence);
