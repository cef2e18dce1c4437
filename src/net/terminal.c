#include "net/terminal.h"

#include "base/array.h"
#include "base/memory.h"
#include "base/text.h"

#include <string.h>

enum { MTTS_ANSI = 1, MTTS_UTF8 = 4, MTTS_256 = 8, MTTS_SCREEN_READER = 64, MTTS_24_BIT = 256 };

static void suggest_charset(Terminal *terminal, Charset charset) {
    if (!terminal->charset_agreed) {
        terminal->charset = charset;
    }
}

static void take_bits(Terminal *terminal, uint64_t bits) {
    terminal->palette = bits & MTTS_24_BIT ? PALETTE_24_BIT
                        : bits & MTTS_256  ? PALETTE_256
                        : bits & MTTS_ANSI ? PALETTE_16
                                           : PALETTE_NONE;
    terminal->screen_reader = bits & MTTS_SCREEN_READER;
    suggest_charset(terminal, bits & MTTS_UTF8 ? CHARSET_UTF8 : CHARSET_ASCII);
}

// TinyFugue's last name is "UNKNOWN", so only the first can mean that there is no colour.
void terminal_take_name(Terminal *terminal, const char *name, bool first) {
    int64_t bits = 0;
    if (text_starts_with(name, "MTTS ") && text_to_integer(name + strlen("MTTS "), &bits)) {
        take_bits(terminal, (uint64_t)bits);
    } else if (strcasestr(name, "truecolor") || strcasestr(name, "-direct")) {
        terminal->palette = PALETTE_24_BIT;
    } else if (strcasestr(name, "256color")) {
        terminal->palette = PALETTE_256;
    } else if (first || text_equal(name, "dumb")) {
        const bool plain = text_equal(name, "dumb") || text_equal(name, "unknown");
        terminal->palette = plain ? PALETTE_NONE : PALETTE_16;
    }
    if (text_equal(name, "tinyfugue")) {
        suggest_charset(terminal, CHARSET_ASCII);
    }
}

bool terminal_take_charset(Terminal *terminal, const char *name) {
    static const struct {
        const char *name;
        Charset charset;
    } known[] = {{"UTF-8", CHARSET_UTF8},
                 {"ISO-8859-1", CHARSET_LATIN1},
                 {"US-ASCII", CHARSET_ASCII},
                 {"ASCII", CHARSET_ASCII}};
    EACH_OF (each, known, COUNT_OF(known)) {
        if (text_equal(name, each->name)) {
            terminal->charset = each->charset;
            return terminal->charset_agreed = true;
        }
    }
    return false;
}
