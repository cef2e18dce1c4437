// How well typed words fit a name. They are matched folded, in any order, and without articles or
// the punctuation round them.
#pragma once

#include "world/entity.h"

// Only the best fits are ever chosen, so that "key" means the key and not the keystone.
typedef enum Fit {
    FIT_NONE,
    FIT_SHOWN,        // they are only among the words that are shown with it
    FIT_LOOSE,        // plurals, parts of words, or words of its name that are no keywords
    FIT_PREFIX,       // they begin keywords
    FIT_WORDS,        // they are keywords, but for their accents
    FIT_EXACT,        // they are keywords
    FIT_HEAD,         // and end as its name does: bread is "a loaf of bread" before "a bread knife"
    FIT_BARE,         // its whole name, in one word or without its article
    FIT_NEARLY_WHOLE, // its whole name as it is shown, but for the accents
    FIT_WHOLE,
} Fit;

enum { FIT_BYTE_LIMIT = 300, FIT_WORD_LIMIT = 20 };

// Whether words are too many or too long to be any name. They then fit nothing, and are not worth
// holding against each of thousands of things.
bool fit_is_too_long(const char *words);

// Whether a word counts for nothing in a name: "the", "of".
bool fit_ignores(const char *word);

// The fit among things that are counted, where "2.sword" is any second sword, whatever else it is.
static inline Fit fit_when_counted(Fit fit) {
    return fit == FIT_HEAD || fit == FIT_BARE ? FIT_EXACT : fit;
}

// To keywords that are in one text, with spaces between; never better than FIT_EXACT.
Fit fit_text(const char *words, const char *keywords);

// To a styled name.
Fit fit_name(const char *words, const char *name);

// To the keywords and name of an item's or a mobile's definition.
Fit fit_definition(const char *words, const Definition *definition);

// An array, for the caller to free, of the fit to each of an array of entities. An entity also
// answers to "#" and its id, which a client has had through GMCP.
Fit *fit_entities(const char *words, Entity *const *entities);

// Keeps those of an array that the words fit at all, the best fits first.
void fit_sort(const char *words, Entity **entities);
