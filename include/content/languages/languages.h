// A game's languages, and the .po files that they are read from. docs/languages.md has the rules.
#pragma once

#include "base/language.h"
#include "content/files/merge.h"

// One that is called NAME.CODE.po.
typedef struct LanguageFile {
    char *path;
    char code[LANGUAGE_CODE_SIZE];
    bool fallback; // it is a stock one, which does not make the game offer its language
} LanguageFile;

// Notes which files there are. Each language is read afresh when it is next wanted.
void languages_find_files(Content *content, const Sources *sources);

// Reads every language that is offered, now. One that has been read before stays as it was if a
// file cannot be. Mistakes are errors if the findings are strict, and otherwise warnings.
void languages_read(Content *content, Findings *findings);
void languages_free(Content *content);

// Returns an array, for the caller to free, of the codes that are offered, the game's own first.
const char **languages_offered(const Content *content);

// Returns the offered code that a code or a language's name means, or NULL. It may be a list, the
// favourite first, as a browser or a locale has it: "es-MX,en;q=0.8", "es_ES.UTF-8".
const char *language_meant(const Content *content, const char *wanted);

// Appends what a language is called by its own speakers.
void language_add_name(const char *code, Buffer *out);

// Returns the language of that code; or the game's own, for NULL or for one that is not offered. It
// lasts as long as the content.
Language *content_language(Content *content, const char *code);

// Returns the same without reading its files, whether or not it is offered.
Language *content_language_slot(Content *content, const char *code);

// Works out `has_texts`, after a change to the catalogues.
void language_count_texts(Language *language);
