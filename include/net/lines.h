// Gathers typed bytes into lines, and queues them. A zeroed Lines is empty.
#pragma once

#include "base/buffer.h"

#include <stdbool.h>

enum { LINE_LIMIT = 4096 };

typedef enum LineKind {
    LINE_NONE,
    LINE_TEXT, // UTF-8, without control characters
    LINE_TOO_LONG,
    LINE_NOT_UTF8,
    // These were not typed, but wait their turn among what was.
    LINE_GMCP, // any bytes
    LINE_STATUS_WANTED,
    LINE_MSDP, // any bytes
} LineKind;

typedef struct Lines {
    Buffer typing;
    Buffer queue;    // for each line: its kind, its text and a NUL
    bool overflowed; // what is being typed is past the limit
    char ending;     // the CR or LF that just ended a line, whose other half may follow
} Lines;

// A line ends with LF, CR, CR LF or CR NUL. Backspace and DEL erase a character.
void lines_add_byte(Lines *lines, char byte);
void lines_erase_character(Lines *lines);
void lines_erase_line(Lines *lines);

// Queues what was not typed.
void lines_add(Lines *lines, LineKind kind, const char *text);

// Takes the oldest line, and appends any text to `line`.
LineKind lines_take(Lines *lines, Buffer *line);

// Takes all the whole lines that were typed, each with a NUL after it, for the caller to free. What
// was not typed keeps its turn.
Buffer lines_take_typed(Lines *lines);
void lines_free(Lines *lines);
