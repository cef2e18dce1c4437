// Turns styled text into what one terminal is sent.
#pragma once

#include "terminal.h"

typedef struct Display {
    size_t width; // in columns; 0 for no wrapping
    Palette palette;
    Charset charset;
    bool spoken;      // art is left out, and so are spaces that only line things up
    bool links;       // MXP's
    bool wraps_prose; // by itself, so only tables and text beside an aside are wrapped for it
} Display;

// Appends the text, with CR LF between lines and none after the last. Lines are wrapped at spaces
// and keep their indentation, or in a table their column; colour takes no columns, and is never
// left on at the end of a line. What the character set lacks is spelt as nearly as it can be, and
// an IAC is doubled.
void render(const char *styled, Display display, Buffer *out);
