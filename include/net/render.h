// Turns styled text into what one terminal is sent.
#pragma once

#include "base/buffer.h"

#include <stdbool.h>

typedef struct Display {
    size_t width; // in columns; 0 for no wrapping
    bool colour;
} Display;

// Appends the text, with CR LF between lines and none after the last. Lines are wrapped at spaces
// and keep their indentation; colour takes no columns, and is never left on at the end of a line.
void render(const char *styled, Display display, Buffer *out);
