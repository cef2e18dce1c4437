#include "net/render.h"

#include "adapt.h"
#include "base/styled.h"
#include "base/text.h"

#include <arpa/telnet.h>
#include <string.h>
#include <sys/param.h>

enum { STYLE_DEPTH = 8 };

#define ANSI_RESET "\033[0m"

typedef struct Renderer {
    Display display;
    Buffer *out;
    const char *aside;               // the next of the lines that go to the left, or NULL
    size_t margin;                   // how wide they are
    const char *styles[STYLE_DEPTH]; // the letters of those that are open
    size_t depth;                    // which may be past STYLE_DEPTH; the deeper ones are not shown
    bool stale;                      // the terminal does not have the open styles
    bool coloured;                   // the terminal has some
} Renderer;

static void reset_colour(Renderer *renderer) {
    if (renderer->coloured) {
        buffer_add(renderer->out, ANSI_RESET);
    }
    renderer->coloured = false;
    renderer->stale = renderer->depth > 0;
}

static void add_run(Renderer *renderer, const char *text, size_t length) {
    if (length > 0 && renderer->stale && renderer->display.palette) {
        reset_colour(renderer);
        for (size_t i = 0; i < renderer->depth && i < STYLE_DEPTH; i++) {
            buffer_add(renderer->out, i == 0 ? "\033[" : ";");
            adapt_style(renderer->styles[i], renderer->display.palette, renderer->out);
        }
        renderer->coloured = renderer->depth > 0;
        renderer->stale = false;
        buffer_add(renderer->out, renderer->coloured ? "m" : "");
    }
    if (renderer->display.charset != CHARSET_LATIN1) {
        buffer_append(renderer->out, text, length);
        return;
    }
    for (const char *end = text + length; text < end;) {
        const uint8_t byte = (uint8_t)text_next(&text);
        buffer_append(renderer->out, (uint8_t[]){byte, byte}, byte == IAC ? 2 : 1);
    }
}

// Takes the style mark that `text` starts with, and returns what follows it.
static const char *take_mark(Renderer *renderer, const char *text) {
    if (*text == STYLE_CLOSE) {
        renderer->depth -= renderer->depth > 0;
    } else if (renderer->depth++ < STYLE_DEPTH) {
        renderer->styles[renderer->depth - 1] = text + 1;
    }
    renderer->stale = true;
    styled_step(&text);
    return text;
}

static void add_span(Renderer *renderer, const char *text, const char *end) {
    while (text < end) {
        const char *open = memchr(text, STYLE_OPEN, (size_t)(end - text));
        const size_t unopened = (size_t)((open ? open : end) - text);
        const char *close = memchr(text, STYLE_CLOSE, unopened);
        const size_t length = close ? (size_t)(close - text) : unopened;
        add_run(renderer, text, length);
        text += length;
        if (text < end) {
            text = take_mark(renderer, text);
        }
    }
}

// Where to end a line that has `columns` to fill: before the last space that fits or, in a word
// longer than that, wherever it is full.
static const char *find_break(const char *text, const char *end, size_t columns) {
    const char *space = NULL;
    bool after_word = false;
    size_t used = 0;
    for (const char *cursor = text; cursor < end;) {
        const char *start = cursor;
        size_t width = 1;
        if (*cursor >= ' ' && *cursor <= '~') {
            cursor++;
        } else {
            width = styled_step(&cursor);
        }
        if (*start == ' ' && after_word) {
            space = start;
        }
        if (width > 0) {
            after_word = *start != ' ';
        }
        if (used > 0 && used + width > columns) {
            return space ? space : start;
        }
        used += width;
    }
    return end;
}

static size_t indent_of(const char *text) {
    size_t spaces = 0;
    while (*text == ' ' || styled_is_mark(*text)) {
        spaces += styled_step(&text);
    }
    return spaces;
}

// Writes the aside's next line, if there is one, and returns the columns that are left.
static size_t begin_line(Renderer *renderer) {
    const char *line = renderer->aside;
    if (!line || *line != STYLE_ASIDE) {
        return renderer->display.width;
    }
    Renderer own = {.display = renderer->display, .out = renderer->out};
    const char *end = strchrnul(line, '\n');
    add_span(&own, line + 1, end);
    reset_colour(&own);
    renderer->aside = end + (*end != '\0');
    return renderer->display.width > 0 ? renderer->display.width - renderer->margin : 0;
}

static void add_paragraph(Renderer *renderer, const char *text, const char *end) {
    const size_t width = begin_line(renderer);
    size_t indent = indent_of(text);
    if (indent >= width / 2) {
        indent = 0;
    }
    for (size_t columns = width;;) {
        // No character takes more columns than bytes.
        const bool fits = width == 0 || (size_t)(end - text) <= columns;
        const char *line_end = fits ? end : find_break(text, end, columns);
        add_span(renderer, text, line_end);
        reset_colour(renderer);
        for (text = line_end; *text == ' ' || styled_is_mark(*text);) {
            text = *text == ' ' ? text + 1 : take_mark(renderer, text);
        }
        if (text >= end) {
            return;
        }
        buffer_add(renderer->out, "\r\n");
        columns = begin_line(renderer) - indent;
        buffer_printf(renderer->out, "%*s", (int)indent, "");
    }
}

// Takes a text's aside, and returns what follows. One that would fill half the screen is left out.
static const char *take_aside(Renderer *renderer, const char *styled) {
    const char *rest = styled;
    while (*rest == STYLE_ASIDE) {
        size_t width = 0;
        for (rest++; *rest && *rest != '\n';) {
            width += styled_step(&rest);
        }
        rest += *rest != '\0';
        renderer->margin = MAX(renderer->margin, width);
    }
    const size_t width = renderer->display.width;
    if (!renderer->display.without_aside && (width == 0 || width > 2 * renderer->margin)) {
        renderer->aside = styled;
    }
    return rest;
}

static void lay_out(const char *styled, Display display, Buffer *out) {
    Renderer renderer = {.display = display, .out = out};
    if (*styled == STYLE_ASIDE) {
        styled = take_aside(&renderer, styled);
    }
    for (;;) {
        const char *end = strchrnul(styled, '\n');
        add_paragraph(&renderer, styled, end);
        if (!*end && !(renderer.aside && *renderer.aside == STYLE_ASIDE)) {
            return;
        }
        buffer_add(out, "\r\n");
        styled = end + (*end != '\0');
    }
}

void render(const char *styled, Display display, Buffer *out) {
    Buffer spoken = {0};
    Buffer spelt = {0};
    if (display.spoken) {
        adapt_for_speech(styled, &spoken);
        styled = buffer_text(&spoken);
    }
    if (display.charset != CHARSET_UTF8) {
        adapt_to_charset(styled, display.charset, &spelt);
        styled = buffer_text(&spelt);
    }
    lay_out(styled, display, out);
    buffer_free(&spoken);
    buffer_free(&spelt);
}
