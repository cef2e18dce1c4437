// The part of text.h that folds text, and matches it folded.
#include "base/text.h"

#include <ctype.h>
#include <limits.h>
#include <string.h>
#include <uchar.h>
#include <utf8proc.h>

enum { LONGEST_DECOMPOSITION = 32 };

// What utf8proc leaves alone: double and low quotes, and letters that a stroke or a ligature has
// made into letters of their own. Those count as accented.
static const char *plain_form(int32_t character, bool keeps_accents) {
    static const struct {
        const char32_t *characters;
        const char *plain;
    } forms[] = {{U"“”„‟«»″＂", "\""}, {U"‚‛′´", "'"}, {U"æÆ", "ae"}, {U"œŒ", "oe"}, {U"øØ", "o"},
                 {U"łŁ", "l"},         {U"đĐðÐ", "d"}, {U"ħĦ", "h"},  {U"ı", "i"},   {U"þÞ", "th"}};
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
        for (const char32_t *each = forms[i].characters; *each; each++) {
            if (*each == (char32_t)character && !(keeps_accents && isalpha(*forms[i].plain))) {
                return forms[i].plain;
            }
        }
    }
    return NULL;
}

// The marks of Latin, Greek, Cyrillic, Hebrew and Arabic can be left off. Those of the scripts that
// come after them, such as Devanagari's vowels and the voicing of kana, are part of the word.
static bool is_accent(int32_t character) {
    enum { FIRST_OF_THAANA = 0x780 };
    return character < FIRST_OF_THAANA && utf8proc_category(character) == UTF8PROC_CATEGORY_MN;
}

static void add_folded_character(Buffer *out, int32_t character, bool keeps_accents) {
    const char *plain = plain_form(character, keeps_accents);
    if (plain) {
        buffer_add(out, plain);
        return;
    }
    int32_t parts[LONGEST_DECOMPOSITION];
    const ptrdiff_t count = utf8proc_decompose_char(
        character, parts, LONGEST_DECOMPOSITION,
        UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE | UTF8PROC_LUMP,
        NULL);
    for (ptrdiff_t i = 0; i < count; i++) {
        if (keeps_accents || !is_accent(parts[i])) {
            text_add_character(out, parts[i]);
        }
    }
}

static bool is_ascii(char byte) {
    return (unsigned char)byte <= SCHAR_MAX;
}

static size_t ascii_length(const char *text) {
    size_t length = 0;
    while (text[length] && is_ascii(text[length])) {
        length++;
    }
    return length;
}

static char ascii_lower(char byte) {
    return (char)(byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte);
}

static void fold(Buffer *out, const char *text, bool keeps_accents) {
    while (*text) {
        const size_t run = ascii_length(text);
        buffer_append(out, text, run);
        for (size_t i = out->length - run; i < out->length; i++) {
            out->bytes[i] = ascii_lower(out->bytes[i]);
        }
        text += run;
        if (*text) {
            add_folded_character(out, text_next(&text), keeps_accents);
        }
    }
}

void text_add_folded(Buffer *out, const char *text) {
    fold(out, text, false);
}

void text_add_accented(Buffer *out, const char *text) {
    fold(out, text, true);
}

void text_add_plain_spaces(Buffer *out, const char *text) {
    const size_t ascii = ascii_length(text);
    buffer_append(out, text, ascii);
    text += ascii;
    while (*text) {
        const int32_t character = text_next(&text);
        text_add_character(out,
                           utf8proc_category(character) == UTF8PROC_CATEGORY_ZS ? ' ' : character);
    }
}

typedef bool Comparison(const char *text, const char *typed);

static bool compare_folded(const char *text, const char *typed, Comparison *compare) {
    Buffer one = {0};
    Buffer other = {0};
    text_add_folded(&one, text);
    text_add_folded(&other, typed);
    const bool result = compare(buffer_text(&one), buffer_text(&other));
    buffer_free(&one);
    buffer_free(&other);
    return result;
}

static bool is_same(const char *text, const char *typed) {
    return strcmp(text, typed) == 0;
}

static bool is_within(const char *text, const char *typed) {
    return strstr(text, typed) != NULL;
}

static bool is_word_byte(char byte) {
    return isalnum((unsigned char)byte) || !is_ascii(byte);
}

static bool is_word_within(const char *text, const char *word) {
    for (const char *at = text; *word && (at = strstr(at, word)); at++) {
        if ((at == text || !is_word_byte(at[-1])) && !is_word_byte(at[strlen(word)])) {
            return true;
        }
    }
    return false;
}

// Steps past the ASCII that two texts start with alike, which decides most comparisons.
static void skip_alike(const char **one, const char **other) {
    while (**one && is_ascii(**one) && ascii_lower(**one) == ascii_lower(**other)) {
        ++*one;
        ++*other;
    }
}

// Returns the first byte that a text's first character folds to, or NUL if that folds to nothing.
static char first_folded(const char *text) {
    if (is_ascii(*text)) {
        return ascii_lower(*text);
    }
    Buffer folded = {0};
    add_folded_character(&folded, text_next(&text), false);
    const char first = *buffer_text(&folded);
    buffer_free(&folded);
    return first;
}

// This spares folding the whole of a long word for each that it is held against.
static bool start_differently(const char *one, const char *other) {
    const char first = first_folded(one);
    const char second = first_folded(other);
    return first && second && first != second;
}

bool text_equal(const char *one, const char *other) {
    skip_alike(&one, &other);
    if (is_ascii(*one) && is_ascii(*other)) {
        return *one == *other;
    }
    return !start_differently(one, other) && compare_folded(one, other, is_same);
}

bool text_begins(const char *text, const char *typed) {
    skip_alike(&text, &typed);
    if (is_ascii(*text) && is_ascii(*typed)) {
        return !*typed;
    }
    return !start_differently(text, typed) && compare_folded(text, typed, text_starts_with);
}

bool text_contains(const char *text, const char *typed) {
    return compare_folded(text, typed, is_within);
}

bool text_has_word(const char *text, const char *word) {
    return compare_folded(text, word, is_word_within);
}

bool text_starts_with(const char *text, const char *prefix) {
    skip_alike(&text, &prefix);
    return !*prefix || (!is_ascii(*prefix) && strncmp(text, prefix, strlen(prefix)) == 0);
}

// How many bytes at the start of a text fold to `folded`, or to more; with any accents that follow.
static size_t length_folding_to(const char *text, size_t folded) {
    Buffer so_far = {0};
    const char *end = text;
    for (const char *next = text; *next; end = next) {
        const size_t before = so_far.length;
        add_folded_character(&so_far, text_next(&next), false);
        if (before >= folded && so_far.length > before) {
            break;
        }
    }
    buffer_free(&so_far);
    return (size_t)(end - text);
}

const char *text_find(const char *text, const char *typed, size_t *length) {
    const char *found = strstr(text, typed);
    *length = strlen(typed);
    if (found) {
        return found;
    }
    Buffer one = {0};
    Buffer other = {0};
    text_add_folded(&one, text);
    text_add_folded(&other, typed);
    const char *folded = other.length > 0 ? strstr(buffer_text(&one), other.bytes) : NULL;
    if (folded) {
        found = text + length_folding_to(text, (size_t)(folded - one.bytes));
        *length = length_folding_to(found, other.length);
    }
    buffer_free(&one);
    buffer_free(&other);
    return found;
}

// Steps past a character, and returns the plain quote that it is; or 0.
static int next_quote(const char **cursor) {
    Buffer folded = {0};
    add_folded_character(&folded, text_next(cursor), false);
    const int quote = folded.length == 1 && strchr("'\"", *folded.bytes) ? *folded.bytes : '\0';
    buffer_free(&folded);
    return quote;
}

const char *text_read_quoted(const char *text, Buffer *words) {
    const int quote = *text && !isalnum((unsigned char)*text) ? next_quote(&text) : '\0';
    for (const char *next = text, *end = text; quote && *next; end = next) {
        if (next_quote(&next) == quote && (quote == '"' || !is_word_byte(*next))) {
            buffer_truncate(words, 0);
            buffer_append(words, text, (size_t)(end - text));
            return next;
        }
    }
    return NULL;
}
