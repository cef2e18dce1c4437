#include "colour.h"

#include "base/styled.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

// xterm's 256 are the 16, a cube of six levels, and a ramp of greys.
enum { CUBE = 16, LEVELS = 6, RAMP = 232, GREYS = 24, DARKEST_GREY = 8, GREY_STEP = 10 };

typedef struct Rgb {
    int at[3];
} Rgb;

static int level_of(int value) {
    return value < 48 ? 0 : MAX((value - 35) / 40, 1);
}

static int nearest_of_256(Rgb rgb) {
    const int mean = (rgb.at[0] + rgb.at[1] + rgb.at[2]) / 3;
    const int step = MIN(MAX(mean - DARKEST_GREY + GREY_STEP / 2, 0) / GREY_STEP, GREYS - 1);
    int cube = 0;
    int cube_error = 0;
    int grey_error = 0;
    for (int i = 0; i < 3; i++) {
        const int level = level_of(rgb.at[i]);
        const int off_cube = rgb.at[i] - (level ? 55 + 40 * level : 0);
        const int off_grey = rgb.at[i] - (DARKEST_GREY + GREY_STEP * step);
        cube = cube * LEVELS + level;
        cube_error += off_cube * off_cube;
        grey_error += off_grey * off_grey;
    }
    return grey_error < cube_error ? RAMP + step : CUBE + cube;
}

// Terminals differ in their 16, so this keeps the hue instead of measuring; and it never gives
// black, which could not be read.
static int nearest_of_16(Rgb rgb) {
    enum { PLAIN = 30, BRIGHT = 90, WHITE = 7, GREY_SPREAD = 40, DIM = 150, VIVID = 220 };
    const int most = MAX(rgb.at[0], MAX(rgb.at[1], rgb.at[2]));
    const int least = MIN(rgb.at[0], MIN(rgb.at[1], rgb.at[2]));
    int hue = 0;
    for (int i = 0; i < 3; i++) {
        hue += 2 * rgb.at[i] >= most + least ? 1 << i : 0;
    }
    const bool grey = most - least < GREY_SPREAD;
    return grey && most < DIM ? BRIGHT : (most > VIVID ? BRIGHT : PLAIN) + (grey ? WHITE : hue);
}

static void add_rgb(const char *digits, Palette palette, Buffer *out) {
    Rgb rgb;
    for (size_t i = 0; i < 3; i++) {
        rgb.at[i] = (int)strtol((char[]){digits[2 * i], digits[2 * i + 1], '\0'}, NULL, 16);
    }
    if (palette == PALETTE_24_BIT) {
        buffer_printf(out, "38;2;%d;%d;%d", rgb.at[0], rgb.at[1], rgb.at[2]);
    } else if (palette == PALETTE_256) {
        buffer_printf(out, "38;5;%d", nearest_of_256(rgb));
    } else {
        buffer_printf(out, "%d", nearest_of_16(rgb));
    }
}

void colour_add_code(const char *style, Palette palette, Buffer *out) {
    switch (*style) {
#define X(name, letter, ansi)  \
    case letter:               \
        buffer_add(out, ansi); \
        return;
        STYLES(X)
#undef X
    default:
        // Art has no look of its own: 10 is the ordinary font.
        if (*style == STYLE_RGB && strspn(style + 1, HEX_DIGITS) >= RGB_DIGITS) {
            add_rgb(style + 1, palette, out);
        } else {
            buffer_add(out, "10");
        }
    }
}
