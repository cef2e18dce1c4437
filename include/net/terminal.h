// What a client has said of itself. A zeroed Terminal has said nothing.
#pragma once

#include "base/buffer.h"

#include <stdbool.h>
#include <stdint.h>

// The values of these two are handed from one release to the next.
typedef enum Palette { PALETTE_NONE, PALETTE_16, PALETTE_256, PALETTE_24_BIT } Palette;
typedef enum Charset { CHARSET_UTF8, CHARSET_LATIN1, CHARSET_ASCII } Charset;

typedef struct Terminal {
    uint16_t width; // 0 when unknown
    uint16_t height;
    Palette palette;
    Charset charset;
    bool charset_agreed; // through CHARSET, which wins over what a name suggests
    bool screen_reader;
    bool is_mudlet;
    bool wraps_prose;   // as the page does, which leaves only tables to be fitted to its width
    char languages[48]; // those that its user reads, as language_meant takes them; or empty
} Terminal;
