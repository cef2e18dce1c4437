#include "base/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unicode/uchar.h>
#include <utf8proc.h>

enum { REPLACEMENT_CHARACTER = 0xFFFD, LONGEST_CHARACTER = 4 };

// Reads a character, and returns its length in bytes: a negative number if it is not UTF-8.
static ptrdiff_t decode(const char *text, int32_t *character) {
    return utf8proc_iterate((const uint8_t *)text, (ptrdiff_t)strnlen(text, LONGEST_CHARACTER),
                            character);
}

int32_t text_next(const char **cursor) {
    int32_t character = (unsigned char)**cursor;
    const ptrdiff_t length = character < 0x80 ? 1 : decode(*cursor, &character);
    *cursor += length > 0 ? length : 1;
    return length > 0 ? character : REPLACEMENT_CHARACTER;
}

void text_add_character(Buffer *out, int32_t character) {
    if (character < 0x80) {
        buffer_add_byte(out, (char)character);
        return;
    }
    uint8_t bytes[LONGEST_CHARACTER];
    buffer_append(out, bytes, (size_t)utf8proc_encode_char(character, bytes));
}

bool text_is_valid(const char *text) {
    return utf8proc_decompose((const uint8_t *)text, 0, NULL, 0, UTF8PROC_NULLTERM) >= 0;
}

bool text_is_control(int32_t character) {
    const bool terminal = character < ' ' || (character >= 0x7F && character <= 0x9F);
    const bool separates_or_overrides = character >= 0x2028 && character <= 0x202E;
    const bool isolates = character >= 0x2066 && character <= 0x2069;
    return terminal || separates_or_overrides || isolates;
}

void text_add_printable(Buffer *out, const char *text) {
    while (*text) {
        const int32_t character = text_next(&text);
        if (character == '\t') {
            buffer_add_byte(out, ' ');
        } else if (!text_is_control(character)) {
            text_add_character(out, character);
        }
    }
}

static inline int32_t next_lower(const char **cursor) {
    const int32_t character = (unsigned char)**cursor;
    if (character >= 0x80) {
        return utf8proc_tolower(text_next(cursor));
    }
    ++*cursor;
    return character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character;
}

void text_add_lower(Buffer *out, const char *text) {
    while (*text) {
        text_add_character(out, next_lower(&text));
    }
}

int text_clip(const char *text, size_t most) {
    size_t length = strnlen(text, most);
    while (length > 0 && ((unsigned char)text[length] & 0xC0U) == 0x80U) {
        length--;
    }
    return (int)length;
}

const char *text_skip_spaces(const char *text) {
    while (*text == ' ') {
        text++;
    }
    return text;
}

char *text_trim(char *text) {
    size_t length = strlen(text);
    while (length > 0 && text[length - 1] == ' ') {
        text[--length] = '\0';
    }
    return text + strspn(text, " ");
}

bool text_next_word(const char **cursor, Buffer *word) {
    const char *start = text_skip_spaces(*cursor);
    const size_t length = (size_t)(strchrnul(start, ' ') - start);
    buffer_truncate(word, 0);
    buffer_append(word, start, length);
    *cursor = text_skip_spaces(start + length);
    return length > 0;
}

bool text_to_integer(const char *text, int64_t *value) {
    char *end = NULL;
    errno = 0;
    const int64_t read = strtoll(text, &end, 10);
    if (end == text || *end || errno != 0) {
        return false;
    }
    *value = read;
    return true;
}

int text_index(const char *const *words, const char *word) {
    for (int i = 0; words[i]; i++) {
        if (text_equal(words[i], word)) {
            return i;
        }
    }
    return -1;
}

void text_add_third_person(Buffer *out, const char *verb) {
    const size_t length = strlen(verb);
    const char *end = length >= 2 ? verb + length - 2 : "  ";
    if (end[1] == 'y' && !strchr("aeiou", end[0])) {
        buffer_printf(out, "%.*sies", (int)length - 1, verb);
        return;
    }
    const bool takes_es = strchr("osxz", end[1]) || (end[1] == 'h' && strchr("cs", end[0]));
    buffer_printf(out, "%s%s", verb, takes_es ? "es" : "s");
}

void text_add_spaced(Buffer *out, const char *id) {
    for (; *id; id++) {
        buffer_add_byte(out, (char)(*id == '_' ? ' ' : *id));
    }
}

bool text_takes_an(const char *phrase) {
    return *phrase && strchr("aeiouAEIOU", *phrase);
}

bool text_is_unspaced(const char *text) {
    if ((unsigned char)*text < 0xE0) {
        return false;
    }
    const int kind = u_getIntPropertyValue(text_next(&text), UCHAR_LINE_BREAK);
    return kind == U_LB_IDEOGRAPHIC || kind == U_LB_COMPLEX_CONTEXT;
}
