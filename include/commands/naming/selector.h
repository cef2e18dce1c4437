// The ways of saying which and how many: "sword", "2.sword", "second sword", "all", "all.coin",
// "5*bread", "3 apples", "'long sword'".
#pragma once

#include "fit.h"

enum { SELECTOR_COUNT_LIMIT = 1000000 };

// It points into the text that it was read from.
typedef struct Selector {
    const char *text; // all that was typed
    const char *name; // what follows any number, as it was typed; for the fit functions
    char words[FIT_BYTE_LIMIT + 1]; // that, without quotes or articles; empty for "all"
    size_t ordinal;                 // counting from 1; 0 when not given
    size_t count;                   // SIZE_MAX for all; 0 when not given
} Selector;

bool selector_parse(const char *text, Selector *selector, Error *error);

// Reads a selector's number as part of the name, as in "a second chance" or "3 blind mice", if all
// of its `text` fits something that well. Returns whether it has.
bool selector_take_literally(Selector *selector, Fit fit_of_text);

// A fit as it counts for a selector; see fit_when_counted.
Fit selector_weigh(const Selector *selector, Fit fit);

// Like text_next_word, but words in quotes are one, and a number goes with the word after it.
bool selector_next(const char **cursor, Buffer *text);

// Reads a whole text as "3" or "#3".
bool selector_number(const char *text, int64_t *number);
