#include "base/styled.h"

#include "base/text.h"

#include <assert.h>
#include <string.h>
#include <utf8proc.h>

#define X(name, letter, ansi) name,
const char *const style_names[] = {STYLES(X) NULL};
#undef X

void styled_open(Buffer *out, size_t style) {
#define X(name, letter, ansi) letter,
    static const char letters[] = {STYLES(X)};
#undef X
    assert(style < sizeof letters);
    buffer_append(out, (char[]){STYLE_OPEN, letters[style]}, 2);
}

// Opens the style whose tag starts here, if it is one.
static bool open_tag(Buffer *out, const char *brace) {
    for (size_t style = 0; style_names[style]; style++) {
        const size_t length = strlen(style_names[style]);
        if (strncasecmp(brace + 1, style_names[style], length) == 0 && brace[1 + length] == '}') {
            styled_open(out, style);
            return true;
        }
    }
    if (brace[1] == STYLE_RGB && strspn(brace + 2, HEX_DIGITS) == RGB_DIGITS &&
        brace[2 + RGB_DIGITS] == '}') {
        buffer_printf(out, "%c%.*s", STYLE_OPEN, 1 + RGB_DIGITS, brace + 1);
        return true;
    }
    if (text_starts_with(brace, "{art}")) {
        buffer_add(out, IN_ART);
        return true;
    }
    return false;
}

static bool looks_like_tag(const char *markup) {
    const size_t letters = markup[1] == STYLE_RGB
                               ? strspn(markup + 1, "#" HEX_DIGITS)
                               : strspn(markup + 1, "abcdefghijklmnopqrstuvwxyz");
    return letters > 0 && markup[1 + letters] == '}';
}

bool styled_add_markup(Buffer *out, const char *markup) {
    size_t open = 0;
    bool understood = true;
    for (const char *brace = NULL; (brace = strchr(markup, '{'));) {
        buffer_append(out, markup, (size_t)(brace - markup));
        if (open_tag(out, brace)) {
            open++;
            markup = brace + strcspn(brace, "}") + 1;
        } else if (open > 0 && strncmp(brace, "{/}", 3) == 0) {
            buffer_add_byte(out, STYLE_CLOSE);
            open--;
            markup = brace + 3;
        } else {
            understood = understood && !looks_like_tag(brace);
            buffer_add_byte(out, '{');
            markup = brace + (brace[1] == '{' ? 2 : 1);
        }
    }
    buffer_add(out, markup);
    for (; open > 0; open--) {
        buffer_add_byte(out, STYLE_CLOSE);
    }
    return understood;
}

size_t styled_step(const char **cursor) {
    if (**cursor >= ' ' && **cursor <= '~') {
        ++*cursor;
        return 1;
    }
    const int32_t character = text_next(cursor);
    if (character == STYLE_OPEN && **cursor == STYLE_LINK) {
        *cursor += strcspn(*cursor, LINK_END);
        *cursor += **cursor != '\0';
    } else if (character == STYLE_OPEN && **cursor) {
        *cursor += **cursor == STYLE_RGB ? strnlen(*cursor, 1 + RGB_DIGITS) : 1;
    }
    return (size_t)utf8proc_charwidth(character);
}

size_t styled_width(const char *styled) {
    size_t width = 0;
    while (*styled) {
        width += styled_step(&styled);
    }
    return width;
}

void styled_add_plain(Buffer *out, const char *styled) {
    while (*styled) {
        const char *start = styled;
        styled_step(&styled);
        if (!styled_is_mark(*start)) {
            buffer_append(out, start, (size_t)(styled - start));
        }
    }
}

void styled_add_capitalized(Buffer *out, const char *styled) {
    const char *rest = styled;
    while (styled_is_mark(*rest) || text_starts_with(rest, "¡") || text_starts_with(rest, "¿")) {
        styled_step(&rest);
    }
    buffer_append(out, styled, (size_t)(rest - styled));
    if (*rest) {
        text_add_character(out, utf8proc_toupper(text_next(&rest)));
        buffer_add(out, rest);
    }
}

void styled_add_padded(Buffer *out, const char *styled, size_t columns) {
    const size_t width = styled_width(styled);
    buffer_printf(out, "%s%*s", styled, width < columns ? (int)(columns - width) : 0, "");
}

void styled_add_escaped(Buffer *out, const char *styled) {
    Buffer plain = {0};
    styled_add_plain(&plain, styled);
    for (const char *byte = buffer_text(&plain); *byte; byte++) {
        buffer_append(out, *byte == '{' ? "{{" : byte, *byte == '{' ? 2 : 1);
    }
    buffer_free(&plain);
}

void styled_add_as_markup(Buffer *out, const char *styled) {
#define X(name, letter, ansi) letter,
    static const char letters[] = {STYLES(X) '\0'};
#undef X
    while (*styled) {
        const char *start = styled;
        styled_step(&styled);
        const char *letter = *start == STYLE_OPEN && start[1] ? strchr(letters, start[1]) : NULL;
        if (letter) {
            buffer_printf(out, "{%s}", style_names[letter - letters]);
        } else if (*start == STYLE_OPEN && start[1] == STYLE_ART) {
            buffer_add(out, "{art}");
        } else if (*start == STYLE_OPEN) {
            buffer_printf(out, "{%.*s}", 1 + RGB_DIGITS, start + 1);
        } else if (*start == STYLE_CLOSE || *start == '{') {
            buffer_add(out, *start == '{' ? "{{" : "{/}");
        } else {
            buffer_append(out, start, (size_t)(styled - start));
        }
    }
}
