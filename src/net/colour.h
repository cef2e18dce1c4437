// Styles as ANSI codes.
#pragma once

#include "net/terminal.h"

// Appends the parameters for the style that follows a STYLE_OPEN. A colour that the palette lacks
// becomes the nearest that it has.
void colour_add_code(const char *style, Palette palette, Buffer *out);
