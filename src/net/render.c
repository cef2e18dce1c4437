#include "net/render.h"

#include "adapt.h"
#include "base/array.h"
#include "base/styled.h"
#include "base/text.h"

#include <arpa/telnet.h>
#include <string.h>
#include <sys/param.h>

enum { STYLE_DEPTH = 8, STACKED_INDENT = 4, NARROWEST_COLUMN = 24 };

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
    const char *table_end;           // of the table that is being written
    bool stacked;                    // its rows have their last column on lines of its own
} Renderer;

static void reset_colour(Renderer *renderer) {
    if (renderer->coloured) {
        buffer_add(renderer->out, ANSI_RESET);
    }
    renderer->coloured = false;
    renderer->stale = renderer->depth > 0;
}

static void set_colour(Renderer *renderer) {
    reset_colour(renderer);
    for (size_t i = 0; i < renderer->depth && i < STYLE_DEPTH; i++) {
        if (*renderer->styles[i] != STYLE_LINK) {
            buffer_add(renderer->out, renderer->coloured ? ";" : "\033[");
            adapt_style(renderer->styles[i], renderer->display.palette, renderer->out);
            renderer->coloured = true;
        }
    }
    renderer->stale = false;
    buffer_add(renderer->out, renderer->coloured ? "m" : "");
}

static void encode(const char *text, size_t length, Charset charset, Buffer *out) {
    if (charset != CHARSET_LATIN1) {
        buffer_append(out, text, length);
        return;
    }
    for (const char *end = text + length; text < end;) {
        const uint8_t byte = (uint8_t)text_next(&text);
        buffer_append(out, (uint8_t[]){byte, byte}, byte == IAC ? 2 : 1);
    }
}

// Returns the style of the link that is open, if the terminal has links; or NULL.
static const char *open_link(const Renderer *renderer) {
    EACH_OF (style, renderer->styles,
             renderer->display.links ? MIN(renderer->depth, STYLE_DEPTH) : 0) {
        if (**style == STYLE_LINK) {
            return *style;
        }
    }
    return NULL;
}

static void add_run(Renderer *renderer, const char *text, size_t length) {
    if (length == 0) {
        return;
    }
    if (renderer->stale && renderer->display.palette) {
        set_colour(renderer);
    }
    const char *link = open_link(renderer);
    if (link) {
        Buffer shown = {0};
        encode(text, length, renderer->display.charset, &shown);
        Buffer commands = {0};
        encode(link + 1, strcspn(link + 1, LINK_END), renderer->display.charset, &commands);
        adapt_link(&commands, &shown, renderer->out);
        buffer_free(&commands);
        buffer_free(&shown);
    } else {
        encode(text, length, renderer->display.charset, renderer->out);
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
        const size_t width = styled_step(&cursor);
        if (after_word && (*start == ' ' || (width > 1 && text_is_unspaced(start)))) {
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

// Steps past spaces, and takes the marks among them.
static const char *skip_spaces(Renderer *renderer, const char *text) {
    while (*text == ' ' || styled_is_mark(*text)) {
        text = *text == ' ' ? text + 1 : take_mark(renderer, text);
    }
    return text;
}

static void add_spaces(Buffer *out, size_t count) {
    for (; count > 0; count--) {
        buffer_add_byte(out, ' ');
    }
}

// Writes a text from where the cursor is, which has `columns` left, and indents any further lines.
static void add_wrapped(Renderer *renderer, const char *text, const char *end, size_t columns,
                        size_t indent) {
    for (;;) {
        // No character takes more columns than bytes.
        const bool fits = columns == 0 || (size_t)(end - text) <= columns;
        const char *line_end = fits ? end : find_break(text, end, columns);
        add_span(renderer, text, line_end);
        reset_colour(renderer);
        text = skip_spaces(renderer, line_end);
        if (text >= end) {
            return;
        }
        buffer_add(renderer->out, "\r\n");
        columns = begin_line(renderer) - indent;
        add_spaces(renderer->out, indent);
    }
}

// A line as a row of a table: one that is indented, and has a gap of two spaces or more.
typedef struct Row {
    const char *gap;  // its last; NULL if it is no row
    const char *cell; // what follows that
    size_t column;    // where that is
    size_t width;
} Row;

// Old prose has two spaces after a sentence, so there a gap takes three.
static Row read_row(const char *text) {
    Row row = {0};
    if (indent_of(text) < 2) {
        return row;
    }
    const char *word_end = NULL;
    char last = ' ';
    for (size_t spaces = 0; *text && *text != '\n';) {
        const char *start = text;
        const size_t width = styled_step(&text);
        if (*start == ' ') {
            if (spaces++ == 0 && last != ' ') {
                word_end = start;
            }
        } else if (!styled_is_mark(*start)) {
            if (word_end && spaces > (strchr(".!?\"", last) ? 2U : 1U)) {
                row = (Row){word_end, start, row.width, row.width};
            }
            spaces = 0;
            last = *start;
        }
        row.width += width;
    }
    return row;
}

// A table is stacked, all of it, if some row is too long and would leave its last column too
// narrow.
static void begin_table(Renderer *renderer, const char *text) {
    const size_t width = renderer->display.width;
    renderer->stacked = false;
    for (Row row; (row = read_row(text)).gap; text += *text != '\0') {
        renderer->stacked =
            renderer->stacked || (row.width > width && row.column + NARROWEST_COLUMN > width);
        text = strchrnul(text, '\n');
    }
    renderer->table_end = text;
}

static void add_row(Renderer *renderer, const char *text, const char *end, Row row) {
    const size_t width = renderer->display.width;
    if (!renderer->table_end || text >= renderer->table_end) {
        begin_table(renderer, text);
    }
    if (renderer->stacked) {
        const size_t indent = MIN(indent_of(text), width / 4);
        add_wrapped(renderer, text, row.gap, width, indent + STACKED_INDENT / 2);
        row.column = indent + STACKED_INDENT;
        buffer_add(renderer->out, "\r\n");
        add_spaces(renderer->out, row.column);
    } else {
        add_span(renderer, text, row.cell);
    }
    add_wrapped(renderer, row.cell, end, width - row.column, row.column);
}

static void add_paragraph(Renderer *renderer, const char *text, const char *end) {
    const Row row = renderer->display.width > 0 && !renderer->aside ? read_row(text) : (Row){0};
    if (row.gap) {
        add_row(renderer, text, end, row);
        return;
    }
    const size_t width = begin_line(renderer);
    const size_t indent = indent_of(text);
    const bool wraps = !renderer->display.wraps_prose || renderer->aside;
    add_wrapped(renderer, text, end, wraps ? width : 0, indent < width / 2 ? indent : 0);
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
    if (width == 0 || width > 2 * renderer->margin) {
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
