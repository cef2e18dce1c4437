// Turning the files' texts into markup, keywords and ids.
#include "base/styled.h"
#include "base/text.h"
#include "convert.h"

#include <ctype.h>
#include <string.h>

// Each _ROOM is in bytes, and under the loader's limit. A line of FULL_LINE was broken to fit.
enum { LINE_ROOM = 900, TEXT_ROOM = 65000, FULL_LINE = 55, KEYWORD_LIMIT = 20, KEYWORD_ROOM = 40 };

// Returns the markup for a code's letter: empty if it ends colours, and NULL if it is no code.
static const char *colour_of(char letter, Colouring colouring) {
    static const char *const styles[] = {"{red}",     "{green}",   "{yellow}",    "{blue}",
                                         "{magenta}", "{cyan}",    "{white}",     "{grey}",
                                         "{#ff8700}", "{#ff87d7}", "{underline}", ""};
    // The letters for each of those styles; SMAUG's last are styles that we do not have.
    const char *letters = "rR|gG|OY|bB|pP|cC|wW|xz|||uU|dDiIvVsS";
    if (colouring == COLOURING_AT) {
        letters = "rR|gG|yY|bB|mM|cC|wW|dD|oO|pP|u|n";
    } else if (colouring == COLOURING_BRACE) {
        letters = "rR|gG|yY|bB|mM|cC|wW|D||||x";
    }
    const char *found = letter && letter != '|' ? strchr(letters, letter) : NULL;
    size_t style = 0;
    for (; found && letters < found; letters++) {
        style += *letters == '|';
    }
    return found ? styles[style] : NULL;
}

// Returns what follows the escape sequence or other control character that is here.
static const char *drop_control(OldFile *file, const char *text) {
    lose(file, "control characters and raw colour sequences");
    if (text[0] == '\033' && text[1] == '[') {
        text += 2 + strspn(text + 2, "0123456789;");
        return text + (isalpha((unsigned char)*text) != 0);
    }
    text_next(&text);
    return text;
}

// Appends markup, with each line's end as `ending`, until there are `room` bytes.
static void add_markup(OldFile *file, const char *text, Colouring colouring, char ending,
                       size_t room, Buffer *out) {
    bool coloured = false;
    while (*text && out->length < room) {
        const char *colour =
            colouring && *text == (char)colouring ? colour_of(text[1], colouring) : NULL;
        const char *next = text;
        const int32_t character = text_next(&next);
        if (colour) {
            buffer_printf(out, "%s%s", coloured ? "{/}" : "", colour);
            coloured = *colour;
            next++;
        } else if (character == '\n' || character == '\t') {
            buffer_add_byte(out, (char)(character == '\n' ? ending : ' '));
        } else if (text_is_control(character)) {
            next = drop_control(file, text);
        } else {
            next += colouring && character == (int32_t)colouring && *next == *text;
            buffer_add(out, character == '{' ? "{" : "");
            text_add_character(out, character);
        }
        text = next;
    }
    if (text[strspn(text, " \n")]) {
        lose(file, "the ends of texts that are too long");
    }
    while (out->length > 0 && strchr(" \n", out->bytes[out->length - 1])) {
        buffer_truncate(out, out->length - 1);
    }
}

static json_t *string_from(Buffer *buffer) {
    json_t *text = json_string(buffer_text(buffer));
    buffer_free(buffer);
    return text;
}

json_t *prose_line(OldFile *file, const char *text) {
    Buffer line = {0};
    add_markup(file, text + strspn(text, " \t\n"), file->colouring, ' ', LINE_ROOM, &line);
    return string_from(&line);
}

const char *prose_colourless(OldFile *file, const char *text) {
    Buffer plain = {0};
    for (; *text; text++) {
        if (file->colouring && *text == (char)file->colouring &&
            colour_of(text[1], file->colouring)) {
            text++;
        } else {
            text += file->colouring && *text == (char)file->colouring && text[1] == *text;
            buffer_add_byte(&plain, *text);
        }
    }

    return diku_keep(file->diku, &plain);
}

json_t *prose_verbatim(OldFile *file, const char *text) {
    Buffer lines = {0};
    add_markup(file, text, COLOURING_NONE, '\n', TEXT_ROOM, &lines);
    return string_from(&lines);
}

// Whether a line is part of a table or a drawing: it has a wide gap, or is largely not words.
static bool is_laid_out(const char *line, size_t length) {
    size_t marks = 0;
    const size_t indent = strspn(line, " ");
    for (size_t i = indent; i < length; i++) {
        marks += ispunct((unsigned char)line[i]) && !strchr(".,'!?{}", line[i]);
    }
    while (length > indent && line[length - 1] == ' ') {
        length--;
    }
    return 3 * marks > length - indent || memmem(line + indent, length - indent, "    ", 4);
}

// A paragraph's indentation is dropped, since the game would give it to every line.
json_t *prose_text(OldFile *file, const char *text) {
    Buffer lines = {0};
    Buffer out = {0};
    add_markup(file, text + strspn(text, "\n"), file->colouring, '\n', TEXT_ROOM, &lines);
    bool continues = false;
    for (const char *line = buffer_text(&lines), *next = NULL; *line; line = next) {
        size_t length = strcspn(line, "\n");
        next = line + length + (line[length] != '\0');
        const size_t indent = strspn(line, " ");
        const bool prose = !is_laid_out(line, length);
        const bool goes_on = prose && length >= FULL_LINE && *next && !strchr(" \n", *next) &&
                             !is_laid_out(next, strcspn(next, "\n"));
        const size_t start =
            prose && indent <= 4 && (goes_on || continues || line == lines.bytes) ? indent : 0;
        while (length > start && line[length - 1] == ' ') {
            length--;
        }
        buffer_append(&out, line + start, length - start);
        if (*next) {
            buffer_add(&out, goes_on ? " " : "\n");
        }
        continues = goes_on;
    }
    buffer_free(&lines);
    return string_from(&out);
}

json_t *prose_keywords(OldFile *file, const char *text) {
    json_t *line = prose_line(file, text);
    json_t *words = json_array();
    Buffer styled = {0};
    Buffer plain = {0};
    Buffer lower = {0};
    styled_add_markup(&styled, json_string_value(line));
    styled_add_plain(&plain, buffer_text(&styled));
    text_add_lower(&lower, buffer_text(&plain));
    for (char *rest = lower.bytes, *word = NULL; (word = strsep(&rest, " \","));) {
        word += strspn(word, "'");
        const size_t length = strlen(word) - (*word && word[strlen(word) - 1] == '\'');
        if (length > 0 && length <= KEYWORD_ROOM && json_array_size(words) < KEYWORD_LIMIT &&
            strcmp(word, "oldstyle") != 0) {
            json_array_append_new(words, json_stringn(word, length));
        }
    }
    json_decref(line);
    buffer_free(&styled);
    buffer_free(&plain);
    buffer_free(&lower);
    return words;
}

json_t *prose_key(OldFile *file, const char *text) {
    json_t *words = prose_keywords(file, text);
    Buffer key = {0};
    for (size_t i = 0; i < json_array_size(words); i++) {
        buffer_printf(&key, "%s%s", i > 0 ? " " : "", json_string_value(json_array_get(words, i)));
    }
    json_decref(words);
    return string_from(&key);
}

const char *prose_id(const OldFile *file, const char *text, const char *otherwise) {
    enum { ID_ROOM = 50 };
    Buffer id = {0};
    for (bool apart = false; *text && id.length < ID_ROOM; text++) {
        const bool kept = isascii(*text) && isalnum(*text);
        if (kept) {
            buffer_printf(&id, "%s%c", apart && id.length > 0 ? "_" : "", tolower(*text));
        }
        apart = !kept;
    }
    return id.bytes ? diku_keep(file->diku, &id) : otherwise;
}
