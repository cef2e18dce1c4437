#include "adapt.h"

#include "base/styled.h"
#include "base/text.h"

#include <iconv.h>
#include <locale.h>
#include <string.h>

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

// Tables are indented, and what a player says is not. Past the first column may be a builder's
// text.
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
            }
            const bool columns =
                last != '\n' && indent == TABLE_INDENT && gap > 1 && !strchr(".,:;", last);
            if (last != '\n' && gap > 1) {
                indent = 0;
            }
            buffer_printf(out, "%s%*s", columns && *start != '\n' ? "," : "",
                          *start == '\n' ? 0
                          : last == '\n' ? (int)gap
                                         : gap > 0,
                          "");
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
        const bool kept = text_next(&styled) <= (charset == CHARSET_ASCII ? 0x7F : 0xFF);
        const size_t length = (size_t)(styled - start);
        if (kept) {
            buffer_append(out, start, length);
        } else {
            add_spelling(start, length, out);
        }
    }
}
