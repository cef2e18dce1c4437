// Styled text: UTF-8 in which STYLE_OPEN and a letter begin a style, and STYLE_CLOSE ends it.
//
// Both are control characters, and those never get into the game from a player or a file. So plain
// text is styled text that can only ever mean itself, and the two are joined with printf. Builders
// write markup ("{red}hot{/}"), which becomes styled text once, at load; `net` renders it.
#pragma once

#include "buffer.h"

#include <stdbool.h>

#define STYLE_OPEN '\001'
#define STYLE_CLOSE '\002'

// Lines that begin with this, at the start of a text, are set to the left of those that follow.
#define STYLE_ASIDE '\003'

// Each style's name in markup, its letter and its ANSI code.
#define STYLES(X)            \
    X("bold", 'B', "1")      \
    X("underline", 'U', "4") \
    X("red", 'r', "31")      \
    X("green", 'g', "32")    \
    X("yellow", 'y', "33")   \
    X("blue", 'b', "34")     \
    X("magenta", 'm', "35")  \
    X("cyan", 'c', "36")     \
    X("white", 'w', "37")    \
    X("grey", 'k', "90")

// Two styles that no field can name as a colour. STYLE_RGB is followed by six hex digits.
#define STYLE_RGB '#'
#define STYLE_ART 'A'
#define HEX_DIGITS "0123456789abcdefABCDEF"
enum { RGB_DIGITS = 6 };

// A link's letter is followed by its commands, with "|" between, and then by LINK_END.
#define STYLE_LINK 'L'
#define LINK_END "\004"

// For string constants.
#define IN_BOLD "\001B"
#define IN_RED "\001r"
#define IN_GREEN "\001g"
#define IN_YELLOW "\001y"
#define IN_MAGENTA "\001m"
#define IN_CYAN "\001c"
#define IN_GREY "\001k"
#define IN_ART "\001A"
#define IN_LINK "\001L"
#define STYLE_END "\002"
#define BOLD(text) IN_BOLD text STYLE_END
#define CYAN(text) IN_CYAN text STYLE_END

// The names of STYLES, in order and NULL-ended.
extern const char *const style_names[];

// Opens the style at that place in `style_names`.
void styled_open(Buffer *out, size_t style);

static inline bool styled_is_mark(char byte) {
    return byte == STYLE_OPEN || byte == STYLE_CLOSE;
}

// Appends markup as styled text. "{NAME}", "{#rrggbb}" or "{art}" opens a style, "{/}" closes the
// latest, "{{" is a brace, and styles still open at the end are closed. Other braces stay as
// written; false is returned if any of them looked like a misspelt style.
bool styled_add_markup(Buffer *out, const char *markup);

// Appends the text, without its styles, as markup that stands for just that.
void styled_add_escaped(Buffer *out, const char *styled);

// Appends the markup that gives a text, which has no links.
void styled_add_as_markup(Buffer *out, const char *styled);

// Appends the text without its styles.
void styled_add_plain(Buffer *out, const char *styled);

// Appends the text with a capital first letter.
void styled_add_capitalized(Buffer *out, const char *styled);

// Appends the text and enough spaces to fill `columns`.
void styled_add_padded(Buffer *out, const char *styled, size_t columns);

// Steps past one character or style mark, and returns the columns that it takes.
size_t styled_step(const char **cursor);
size_t styled_width(const char *styled);
