// The ways of naming things: "sword", "2.sword", "all", "all.coin", "5*bread", "3 apples",
// "'long sword'".
#pragma once

#include "world/entity.h"

enum { SELECTOR_COUNT_LIMIT = 1000000, SELECTOR_WORD_LIMIT = 8 };

// Whether words are too many or too long to be any name. They then fit nothing, and are not worth
// holding against each of thousands of things.
bool selector_is_too_long(const char *words);

typedef struct Selector {
    char *words;    // keywords with spaces between, all of which must fit; empty for "all"
    size_t ordinal; // counting from 1; 0 when not given
    size_t count;   // SIZE_MAX for all; 0 when not given
} Selector;

// How well words fit something. Only the best fits are ever chosen, so that "key" means the key and
// not the keystone. A plural is a loose fit.
typedef enum Fit { FIT_NONE, FIT_LOOSE, FIT_PREFIX, FIT_EXACT, FIT_WHOLE } Fit;

// The selector must be freed, even when this fails.
bool selector_parse(const char *text, Selector *selector, Error *error);
void selector_free(Selector *selector);

// How well words fit a definition's keywords. The other words of its name fit loosely.
Fit selector_fit_definition(const char *words, const Definition *definition);

// How well words fit keywords that are in one text with spaces between.
Fit selector_fit_text(const char *words, const char *keywords);

// How well words fit a styled name. Only this gives FIT_WHOLE: for all of it, but for any "the".
Fit selector_fit_name(const char *words, const char *name);

// Keeps those of an array that the words fit best, and returns how well that is.
Fit selector_filter(const char *words, Entity **entities);

// Keeps all of an array that the words fit at all, the best fits first.
void selector_rank(const char *words, Entity **entities);

// Like text_next_word, but words in quotes are one, and a number goes with the word after it.
bool selector_next(const char **cursor, Buffer *text);

// Reads a whole text as "3" or "#3".
bool selector_number(const char *text, int64_t *number);
