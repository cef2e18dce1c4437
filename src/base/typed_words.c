// What typed words mean, in English or in the language that is being written.
#include "base/array.h"
#include "base/language.h"
#include "base/text.h"

#include <string.h>

const char *const *word_meanings(const char *typed) {
    const char **originals = NULL;
    Buffer folded = {0};
    for (CatalogueKind kind = 0; language_now && !originals && kind < CATALOGUE_COMPOSED; kind++) {
        buffer_truncate(&folded, 0);
        text_add_folded(&folded, typed);
        originals = table_get(&language_now->catalogues[kind].meanings, buffer_text(&folded));
    }
    buffer_free(&folded);
    return originals;
}

int word_index(const char *const *words, const char *typed) {
    int place = text_index(words, typed);
    if (place >= 0 || !language_now) {
        return place;
    }
    const char *const *meanings = word_meanings(typed);
    EACH_IN (meaning, meanings) {
        const int meant = text_index(words, *meaning);
        if (place < 0 || (meant >= 0 && meant < place)) {
            place = meant;
        }
    }
    return place;
}

bool word_means(const char *typed, const char *word) {
    return text_equal(typed, word) ||
           (language_now && word_index((const char *const[]){word, NULL}, typed) == 0);
}

bool word_among(const char *words, const char *typed) {
    Buffer word = {0};
    bool found = false;
    while (!found && text_next_word(&words, &word)) {
        found = word_means(typed, word.bytes);
    }
    buffer_free(&word);
    return found;
}

static const char *const *words_of(const char *group, const char *original) {
    static const char *const none[] = {NULL};
    const Translation *translation = translation_of(group, original);
    return translation && translation->words ? translation->words : none;
}

bool translation_occurs(const char *group, const char *original, const char *text) {
    const char *const *word = words_of(group, original);
    while (*word && !text_has_word(text, *word)) {
        word++;
    }
    return *word != NULL;
}

const char *const *word_translations(const char *word) {
    return words_of(GROUP_COMMAND, word);
}

const char *word_shown(const char *word) {
    const char *first = *word_translations(word);
    return first ? first : word;
}

const char *word_after(const char *text, const char *word) {
    Buffer first = {0};
    const bool found = text_next_word(&text, &first) && *text && word_means(first.bytes, word);
    buffer_free(&first);
    return found ? text : NULL;
}

const char *word_skip(const char *text, const char *word) {
    const char *rest = word_after(text, word);
    return rest ? rest : text;
}

char *word_find(const char *text, const char *word) {
    char *space = strchr(text, ' ');
    while (space && (space[1] == ' ' || !word_after(space, word))) {
        space = strchr(space + 1, ' ');
    }
    return space;
}

char *word_past(const char *space) {
    return strchr(space + 1, ' ') + 1;
}

bool translation_equals(const char *text, const char *typed) {
    return text_equal(text, typed) || (language_now && text_equal(translate(text), typed));
}

bool translation_begins(const char *text, const char *typed) {
    return text_begins(text, typed) || (language_now && text_begins(translate(text), typed));
}
