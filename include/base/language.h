// Languages: looking up what a text is in the one that is being written.
//
// There is one such language at a time, as with a C locale. It is a player's while their line is
// run or their screen is made, and a message changes it for each reader. Anything that is stored or
// logged is written with none, and so as its author wrote it. docs/languages.md has the format.
#pragma once

#include "buffer.h"
#include "memory.h"
#include "table.h"

#include <stdbool.h>
#include <stdint.h>

// Each marks words for xgettext where they are not themselves the template in a call. The second
// puts them in a group, which gettext calls a context.
#define N_(words) words
#define NC_(group, words) words

// Marks a word that is typed, and so is in GROUP_COMMAND. What `word_means`, `word_after`,
// `word_skip` and `word_find` are given needs no mark.
#define TYPED_(word) word

// The groups of words that are typed, each of whose translations is a list with commas.
#define GROUP_COMMAND "command"
#define GROUP_KEYWORD "keyword"

#define GROUP_VERB "verb"
#define GROUP_PAGE "page"
#define GROUP_TYPE "type"    // the id of an item's or a room's
#define BETWEEN_PARTS " || " // of a translation
#define GROUP_END '\004'     // between a group and an original, in a key

enum { LANGUAGE_CODE_SIZE = 16 };

// Its texts are styled.
typedef struct Translation {
    const char *original;
    const char *text;
    const char *tags;   // such as its gender, with spaces between
    const char **forms; // a name and a text for each, NULL-ended
    const char **words; // in a group that is typed, those between its commas; NULL-ended
} Translation;

// Translations, by key. A zeroed one is empty.
typedef struct Catalogue {
    Table entries;
    IdTable by_address; // those that are for one copy of their original only
    Table meanings;     // for each word of GROUP_COMMAND, folded, an array of its originals
    size_t count;       // of those that have been composed
    Arena arena;
} Catalogue;

// In the order that they are looked in.
typedef enum CatalogueKind {
    CATALOGUE_EDITED,   // in the game
    CATALOGUE_FILES,    // .po
    CATALOGUE_COMPOSED, // see languages_compose
    CATALOGUE_COUNT,
} CatalogueKind;

typedef struct Language {
    const char *code;
    Catalogue catalogues[CATALOGUE_COUNT];

    const struct Formula *plural; // over `n`; NULL for English's rule
    bool loaded;                  // its files have been read
    bool in_use;                  // it is in languages_in_use
    bool has_texts;               // or else it is as none
} Language;

// The language that is being written; NULL for none.
extern Language *language_now;

// Changes that, and returns what it was, for the caller to put back.
Language *language_use(Language *language);
void language_free(Language *language);

// Returns an array, which is not the caller's, of those that have been used.
Language *const *languages_in_use(void);

// Reads "text || tag || form=text", which is markup, into the catalogue's memory. The second also
// enters it; `group` may be "". A command's first word is also how it is shown, unless it has a
// translation in no group.
Translation *catalogue_read(Catalogue *catalogue, const char *original, const char *written);
void catalogue_put(Catalogue *catalogue, const char *group, const char *original,
                   const char *written);
void catalogue_free(Catalogue *catalogue);

// Returns a text's translation, or NULL.
const Translation *translation_of(const char *group, const char *original);

// Returns a form, or NULL. Either argument may be NULL.
const char *translation_form(const Translation *translation, const char *name);

// Returns a text as an adjective that agrees with a noun, which may be NULL, in a form or in none.
// For the tags "f plural" and the form "acc", that is the first that it has of its forms
// "acc f plural", "acc f", "acc", "f plural" and "f".
const char *translate_to_agree(const char *adjective, const Translation *noun, const char *form);

// Each returns a text's translation, or else the text.
const char *translate_in(const char *group, const char *original);
static inline const char *translate(const char *original) {
    return language_now ? translate_in("", original) : original;
}

// Returns which of the language's plural forms goes with a number, from 0.
size_t language_plural(int64_t number);

// Whether what is typed is a word of the game's, or one of that word's translations.
bool word_means(const char *typed, const char *word);

// Returns the place of the first word that it means, in a NULL-ended list; or -1.
int word_index(const char *const *words, const char *typed);

// Whether it means any of some words, which have spaces between them.
bool word_among(const char *words, const char *typed);

// Whether a text has any of the translations of a word or a phrase.
bool translation_occurs(const char *group, const char *original, const char *text);

// Returns the translations of a word, NULL-ended. There may be none.
const char *const *word_translations(const char *word);

// Returns the first of a word's translations, or else the word.
const char *word_shown(const char *word);

// Each returns what follows a word at the start of a text. If the word is not there or is all that
// there is, the first returns NULL and the second the text.
const char *word_after(const char *text, const char *word);
const char *word_skip(const char *text, const char *word);

// Returns the space before a word that is in the middle of a text, or NULL; and, given that space,
// what follows the word.
char *word_find(const char *text, const char *word);
char *word_past(const char *space);

// Whether what is typed is a text, as its author wrote it or in translation; or the start of one.
bool translation_equals(const char *text, const char *typed);
bool translation_begins(const char *text, const char *typed);

// Returns an array, which is not the caller's, of the game's words that it is a translation of.
const char *const *word_meanings(const char *typed);

// Gives a text that the game has put together, such as "a burning blade", a translation in each
// language that is in use. `compose` appends that, as a translator would write it but styled.
typedef void Composer(const void *subject, Buffer *out);
void languages_compose(const char *original, Composer *compose, const void *subject);

// A name that is put together from others, each of which may have a translation.
typedef struct NameParts {
    const char *noun;
    const char **adjectives; // an array
    const char **suffixes;   // an array of what follows "of"
    bool indefinite;         // an article is added
} NameParts;

// Composes one, in each form that its noun has.
void languages_compose_name(const char *original, const NameParts *parts);

// Forgets what has been composed, if that has grown large. No translation may be held across this.
void languages_trim(void);
