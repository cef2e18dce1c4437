#include "adapt.h"

#include "base/styled.h"
#include "base/text.h"

#include <iconv.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { TABLE_INDENT = 2 };

// Box drawing and block elements.
enum { FIRST_DRAWING = 0x2500, LAST_DRAWING = 0x259F };

// Returns what follows the art that begins here, less the end of a line that it had to itself.
static const char *skip_art(const char *text, bool begins_line) {
    size_t depth = 0;
    do {
        depth += *text == STYLE_OPEN;
        depth -= *text == STYLE_CLOSE;
        styled_step(&text);
    } while (depth > 0 && *text);
    return text + (begins_line && *text == '\n');
}

static bool is_gap(const char *text) {
    const int32_t character = text_next(&text);
    return character == ' ' || (character >= FIRST_DRAWING && character <= LAST_DRAWING);
}

// Tables are indented, and speech is not. Only a row's first gap gets a comma, as what follows may
// be a builder's text.
void adapt_for_speech(const char *styled, Buffer *out) {
    size_t indent = 0;
    size_t gap = 0;
    char last = '\n'; // the first byte of the last character that was said
    while (*styled) {
        const char *start = styled;
        if (*start == STYLE_OPEN && start[1] == STYLE_ART) {
            styled = skip_art(start, last == '\n');
            continue;
        }
        styled_step(&styled);
        if (is_gap(start)) {
            gap += last != '\n' || *start == ' ';
            continue;
        }
        if (!styled_is_mark(*start)) {
            if (last == '\n') {
                indent = gap;
                buffer_printf(out, "%*s", *start == '\n' ? 0 : (int)gap, "");
            } else if (gap > 0 && *start != '\n') {
                const bool column = indent == TABLE_INDENT && gap > 1 && !strchr(".,:;", last);
                buffer_add(out, column ? ", " : " ");
                if (gap > 1) {
                    indent = 0;
                }
            }
            gap = 0;
            last = *start;
        }
        buffer_append(out, start, (size_t)(styled - start));
    }
    buffer_add(out, gap > 0 && last != '\n' ? " " : "");
}

// glibc takes its spellings from the locale, and the C locale has none for accents.
static void add_spelling(const char *character, size_t length, Buffer *out) {
    static iconv_t to_ascii;
    static locale_t spellings;
    if (!to_ascii) {
        to_ascii = iconv_open("ASCII//TRANSLIT", "UTF-8");
        spellings = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    }
    char given[4];
    char spelling[32];
    size_t room = sizeof spelling;
    const locale_t usual = uselocale(spellings);
    iconv(to_ascii, &(char *){memcpy(given, character, length)}, &length, &(char *){spelling},
          &room);
    uselocale(usual);
    buffer_append(out, spelling, sizeof spelling - room);
}

void adapt_to_charset(const char *styled, Charset charset, Buffer *out) {
    while (*styled) {
        const char *start = styled;
        if (text_next(&styled) <= (charset == CHARSET_ASCII ? 0x7F : 0xFF)) {
            buffer_append(out, start, (size_t)(styled - start));
        } else {
            add_spelling(start, (size_t)(styled - start), out);
        }
    }
}

// xterm's 256 are the 16, a cube of six levels, and a ramp of greys.
enum { CUBE = 16, LEVELS = 6, RAMP = 232, GREYS = 24, DARKEST_GREY = 8, GREY_STEP = 10 };

static int level_of(int value) {
    return value < 48 ? 0 : MAX((value - 35) / 40, 1);
}

static int nearest_of_256(const int rgb[3]) {
    const int mean = (rgb[0] + rgb[1] + rgb[2]) / 3;
    const int step = MIN(MAX(mean - DARKEST_GREY + GREY_STEP / 2, 0) / GREY_STEP, GREYS - 1);
    int cube = 0;
    int cube_error = 0;
    int grey_error = 0;
    for (int i = 0; i < 3; i++) {
        const int level = level_of(rgb[i]);
        const int off_cube = rgb[i] - (level ? 55 + 40 * level : 0);
        const int off_grey = rgb[i] - (DARKEST_GREY + GREY_STEP * step);
        cube = cube * LEVELS + level;
        cube_error += off_cube * off_cube;
        grey_error += off_grey * off_grey;
    }
    return grey_error < cube_error ? RAMP + step : CUBE + cube;
}

// Terminals differ in their 16, so this keeps the hue instead of measuring; and it never gives
// black, which could not be read.
static int nearest_of_16(const int rgb[3]) {
    enum { PLAIN = 30, BRIGHT = 90, WHITE = 7, GREY_SPREAD = 40, DIM = 150, VIVID = 220 };
    const int most = MAX(rgb[0], MAX(rgb[1], rgb[2]));
    const int least = MIN(rgb[0], MIN(rgb[1], rgb[2]));
    int hue = 0;
    for (int i = 0; i < 3; i++) {
        hue += 2 * rgb[i] >= most + least ? 1 << i : 0;
    }
    const bool grey = most - least < GREY_SPREAD;
    return grey && most < DIM ? BRIGHT : (most > VIVID ? BRIGHT : PLAIN) + (grey ? WHITE : hue);
}

static void add_rgb(const char *digits, Palette palette, Buffer *out) {
    int rgb[3];
    for (size_t i = 0; i < 3; i++) {
        rgb[i] = (int)strtol((char[]){digits[2 * i], digits[2 * i + 1], '\0'}, NULL, 16);
    }
    if (palette == PALETTE_24_BIT) {
        buffer_printf(out, "38;2;%d;%d;%d", rgb[0], rgb[1], rgb[2]);
    } else if (palette == PALETTE_256) {
        buffer_printf(out, "38;5;%d", nearest_of_256(rgb));
    } else {
        buffer_printf(out, "%d", nearest_of_16(rgb));
    }
}

void adapt_style(const char *style, Palette palette, Buffer *out) {
    switch (*style) {
#define X(name, letter, ansi)  \
    case letter:               \
        buffer_add(out, ansi); \
        return;
        STYLES(X)
#undef X
    }
    if (*style == STYLE_RGB && strspn(style + 1, HEX_DIGITS) >= RGB_DIGITS) {
        add_rgb(style + 1, palette, out);
    } else {
        buffer_add(out, "10"); // the ordinary font, as art has no look of its own
    }
}

static void add_entities(const char *text, size_t length, Buffer *out) {
    static const char special[] = "<>&\"";
    static const char *const entities[] = {"&lt;", "&gt;", "&amp;", "&quot;"};
    for (size_t i = 0; i < length; i++) {
        const char *found = strchr(special, text[i]);
        if (found) {
            buffer_add(out, entities[found - special]);
        } else {
            buffer_add_byte(out, text[i]);
        }
    }
}

void adapt_link(const Buffer *commands, const Buffer *shown, Buffer *out) {
    buffer_add(out, MXP_SECURE "<send href=\"");
    add_entities(commands->bytes, commands->length, out);
    buffer_add(out, "\">");
    add_entities(shown->bytes, shown->length, out);
    buffer_add(out, "</send>" MXP_LOCKED);
}
