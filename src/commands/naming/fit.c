#include "commands/naming/fit.h"

#include "base/styled.h"
#include "base/text.h"
#include "content/kinds/item.h"
#include "content/kinds/mobile.h"
#include "rules/sight/sight.h"
#include "world/beings/character.h"
#include "world/items/item.h"

#include <string.h>
#include <sys/param.h>

#define PUNCTUATION "'\",.;:!?()[]<>"

enum { SHORTEST_SHOWN_PREFIX = 3 };

// What something can be called. Each is a text of words, which may be styled.
typedef struct Names {
    const char *keywords;
    const char *name;
    const char *shown; // whatever else is shown with it
} Names;

// Typed words, ready to be held against many Names. Each text here is a list: folded words, with a
// space after each.
typedef struct Query {
    Buffer words;    // that count
    Buffer all;      // with the articles
    Buffer accented; // `words`, with their accents
    Buffer lists[3]; // scratch, for the Names in hand
    Buffer scratch[2];
} Query;

bool fit_is_too_long(const char *words) {
    size_t count = 0;
    for (size_t i = 0; words[i]; i++) {
        count += words[i] != ' ' && (i == 0 || words[i - 1] == ' ');
        if (i == FIT_BYTE_LIMIT || count > FIT_WORD_LIMIT) {
            return true;
        }
    }
    return false;
}

bool fit_ignores(const char *word) {
    static const char *const fillers[] = {"a", "an", "the", "some", "of", "and", "my", NULL};
    return text_index(fillers, word) >= 0;
}

// Whether a word is how a list shows a count: "(2)", "(x2)".
static bool is_count(const char *word) {
    return *word == '(' && word[1] && strcmp(word + 1 + strspn(word + 1, "x0123456789"), ")") == 0;
}

typedef enum ListKind { LIST_ALL, LIST_COUNTING, LIST_ACCENTED } ListKind;

// Makes a list of the words of a text, and returns it.
static const char *make_list(Query *query, Buffer *list, const char *styled, ListKind how) {
    Buffer *plain = &query->scratch[0];
    Buffer *folded = &query->scratch[1];
    buffer_truncate(list, 0);
    buffer_truncate(plain, 0);
    buffer_truncate(folded, 0);
    styled_add_plain(plain, styled);
    if (how == LIST_ACCENTED) {
        text_add_accented(folded, buffer_text(plain));
    } else {
        text_add_folded(folded, buffer_text(plain));
    }
    for (char *rest = folded->bytes, *word = NULL; (word = strsep(&rest, " \n"));) {
        const bool counts = is_count(word);
        word += strspn(word, PUNCTUATION);
        size_t length = strlen(word);
        while (length > 0 && strchr(PUNCTUATION, word[length - 1])) {
            word[--length] = '\0';
        }
        if (length > 0 && !counts && (how == LIST_ALL || !fit_ignores(word))) {
            buffer_append(list, word, length);
            buffer_add_byte(list, ' ');
        }
    }
    return buffer_text(list);
}

static Query query_of(const char *words) {
    Query query = {0};
    if (!fit_is_too_long(words)) {
        make_list(&query, &query.all, words, LIST_ALL);
        make_list(&query, &query.accented, words, LIST_ACCENTED);
        if (!*make_list(&query, &query.words, words, LIST_COUNTING)) {
            buffer_add(&query.words, buffer_text(&query.all));
        }
    }
    return query;
}

static void query_free(Query *query) {
    Buffer *const buffers[] = {&query->words,      &query->all,       &query->accented,
                               &query->lists[0],   &query->lists[1],  &query->lists[2],
                               &query->scratch[0], &query->scratch[1]};
    EACH_OF (buffer, buffers, COUNT_OF(buffers)) {
        buffer_free(*buffer);
    }
}

// Whether a word that ends in "s" is the plural of one of a list's: "pianos", "potatoes",
// "berries", "loaves".
static bool is_plural_of(const char *word, size_t length, const char *listed) {
    const size_t stem = strcspn(listed, " ");
    const size_t root = stem - (stem > 2 && listed[stem - 1] == 'e');
    if (root > 1 && listed[root - 1] == 'f' && strncmp(word, listed, root - 1) == 0 &&
        strncmp(word + root - 1, "ves ", strlen("ves ")) == 0) {
        return true;
    }
    if (length <= stem || length > stem + 2 || stem == 0 || strncmp(word, listed, stem - 1) != 0) {
        return false;
    }
    if (word[stem - 1] == listed[stem - 1]) {
        return length == stem + 1 || (word[stem] == 'e' && strchr("hosxz", listed[stem - 1]));
    }
    return listed[stem - 1] == 'y' && strncmp(word + stem - 1, "ies ", strlen("ies ")) == 0;
}

static Fit word_fit(const char *word, size_t length, const char *list) {
    Fit best = FIT_NONE;
    for (const char *at = list; *at && best < FIT_WORDS; at++) {
        const bool starts = at == list || at[-1] == ' ';
        if (*at != *word || (!starts && !strchr("-'/", at[-1]))) {
            continue;
        }
        if (strncmp(at, word, length) != 0) {
            best = MAX(best, word[length - 1] == 's' && is_plural_of(word, length, at) ? FIT_LOOSE
                                                                                       : FIT_NONE);
        } else if (starts) {
            best = at[length] == ' ' ? FIT_WORDS : FIT_PREFIX;
        } else if (strchr(" -'/", at[length])) {
            best = MAX(best, FIT_LOOSE);
        }
    }
    return best;
}

// The fit of the word that fits worst. Of the three lists, that of keywords comes first.
static Fit words_fit(const char *words, const Buffer *lists) {
    Fit worst = *words ? FIT_WORDS : FIT_NONE;
    for (size_t length = 0; worst != FIT_NONE && *words; words += length + 1) {
        length = strcspn(words, " ");
        Fit fit = word_fit(words, length, buffer_text(&lists[0]));
        for (size_t i = 1; fit == FIT_NONE && i < 3; i++) {
            const Fit lesser = word_fit(words, length, buffer_text(&lists[i]));
            if (lesser == FIT_PREFIX) {
                fit = length >= SHORTEST_SHOWN_PREFIX ? FIT_SHOWN : FIT_NONE;
            } else if (lesser != FIT_NONE) {
                fit = i == 1 ? FIT_LOOSE : FIT_SHOWN;
            }
        }
        worst = MIN(worst, fit);
    }
    return worst;
}

static bool has_same_accents(Query *query, Names names) {
    make_list(query, &query->lists[0], names.keywords, LIST_ACCENTED);
    make_list(query, &query->lists[1], names.name, LIST_ACCENTED);
    buffer_add(&query->lists[0], buffer_text(&query->lists[1]));
    return query->accented.length == 0 ||
           words_fit(query->accented.bytes, query->lists) == FIT_WORDS;
}

static bool end_alike(const Buffer *words, const Buffer *name) {
    size_t start = words->length - 1;
    while (start > 0 && words->bytes[start - 1] != ' ') {
        start--;
    }
    const size_t length = words->length - start;
    return name->length > length && name->bytes[name->length - length - 1] == ' ' &&
           strcmp(name->bytes + name->length - length, words->bytes + start) == 0;
}

static Fit names_fit(Query *query, Names names) {
    const char *words = buffer_text(&query->words);
    make_list(query, &query->lists[0], names.keywords, LIST_ALL);
    make_list(query, &query->lists[1], names.name, LIST_ALL);
    make_list(query, &query->lists[2], names.shown, LIST_COUNTING);
    const Fit fit = words_fit(words, query->lists);
    if (fit <= FIT_SHOWN) {
        return fit;
    }
    const char *name = buffer_text(&query->lists[1]);
    if (strcmp(name, buffer_text(&query->all)) == 0 && strchr(name, ' ')[1]) {
        return has_same_accents(query, names) ? FIT_WHOLE : FIT_NEARLY_WHOLE;
    }
    const bool bare =
        strcmp(words, make_list(query, &query->lists[1], names.name, LIST_COUNTING)) == 0;
    if (!bare && fit < FIT_WORDS) {
        return fit;
    }
    const Fit exact = bare                                         ? FIT_BARE
                      : end_alike(&query->words, &query->lists[1]) ? FIT_HEAD
                                                                   : FIT_EXACT;
    return has_same_accents(query, names) ? exact : FIT_WORDS;
}

static Fit fit_once(const char *words, Names names) {
    Query query = query_of(words);
    const Fit fit = names_fit(&query, names);
    query_free(&query);
    return fit;
}

Fit fit_text(const char *words, const char *keywords) {
    return fit_once(words, (Names){keywords, "", ""});
}

Fit fit_name(const char *words, const char *name) {
    return fit_once(words, (Names){name, name, ""});
}

static void add_keywords(const Definition *definition, Buffer *out) {
    EACH (keyword, as_thing(definition)->keywords) {
        buffer_add(out, *keyword);
        buffer_add_byte(out, ' ');
    }
}

Fit fit_definition(const char *words, const Definition *definition) {
    Buffer keywords = {0};
    add_keywords(definition, &keywords);
    const char *line = definition->kind == KIND_MOBILE ? as_mobile(definition)->ground : "";
    const Fit fit =
        fit_once(words, (Names){buffer_text(&keywords), as_thing(definition)->name, line});
    buffer_free(&keywords);
    return fit;
}

// An item also answers to the words that its runes, or being a corpse, put in its name; and one
// that is unidentified, only to its look.
static void add_item_words(const Entity *item, Buffer *keywords, Buffer *shown) {
    if (!disguise_is_on(item)) {
        add_keywords(item->definition, keywords);
    }
    if (item_has_own_name(item)) {
        buffer_add(keywords, entity_name(item));
    } else if (is_room(item->holder)) {
        buffer_add(shown, as_item(item->definition)->ground);
    }
    sight_add_condition(item, shown);
    if (item->item.owner && !item->item.remains) {
        sentence_wrap(shown, "$1 made by $2", item->item.owner);
    }
}

// A title names a player only with their name, or one could pass for whatever one liked.
static Fit entity_fit(Query *query, const Entity *entity) {
    Buffer keywords = {0};
    Buffer shown = {0};
    if (is_item(entity)) {
        add_item_words(entity, &keywords, &shown);
    } else if (is_mobile(entity)) {
        add_keywords(entity->definition, &keywords);
        buffer_add(&shown, as_mobile(entity->definition)->ground);
    } else {
        buffer_add(&keywords, entity_name(entity));
        if (entity->being.character->texts[PLAYER_TEXT_TITLE] &&
            text_has_word(buffer_text(&query->words), entity_name(entity))) {
            sight_add_title(entity, &shown);
        }
    }
    const Fit fit =
        names_fit(query, (Names){buffer_text(&keywords), entity_name(entity), buffer_text(&shown)});
    buffer_free(&keywords);
    buffer_free(&shown);
    return fit;
}

// A number that is the same for entities that are shown alike; 0 if there is no telling.
static uint64_t likeness_of(const Entity *entity) {
    if (!is_item(entity)) {
        return is_mobile(entity) ? (uintptr_t)entity->definition + 1 : 0;
    }
    uint64_t likeness = 0;
    const uint64_t parts[] = {(uintptr_t)entity->definition, is_room(entity->holder),
                              (uintptr_t)item_liquid(entity).liquid, item_hours_left(entity) == 0};
    EACH_OF (part, parts, COUNT_OF(parts)) {
        likeness = likeness * 0x9E3779B97F4A7C15U + *part;
    }
    for (const char *maker = entity->item.owner; maker && *maker; maker++) {
        likeness = likeness * 0x9E3779B97F4A7C15U + (uint8_t)*maker;
    }
    return item_has_own_name(entity) ? 0 : likeness;
}

// Among many, those that are shown alike are tried only once.
Fit *fit_entities(const char *words, Entity *const *entities) {
    enum { MANY = 16 };
    int64_t id = 0;
    const bool by_id = *words == '#' && text_to_integer(words + 1, &id);
    Query query = query_of(words);
    Fit *fits = NULL;
    arrsetcap(fits, arrlenu(entities)); // so that `known` can point into it
    IdTable known = {0};
    EACH_IN (entity, entities) {
        const uint64_t likeness = arrlenu(entities) > MANY ? likeness_of(*entity) : 0;
        const Fit *alike = likeness ? id_table_get(&known, likeness) : NULL;
        if (by_id && (*entity)->id == (EntityId)id) {
            arrput(fits, FIT_WHOLE);
        } else if (alike) {
            arrput(fits, *alike);
        } else {
            arrput(fits, entity_fit(&query, *entity));
            if (likeness) {
                id_table_put(&known, likeness, &arrlast(fits));
            }
        }
    }
    id_table_free(&known);
    query_free(&query);
    return fits;
}

void fit_sort(const char *words, Entity **entities) {
    Fit *fits = fit_entities(words, entities);
    Entity **graded[FIT_WHOLE + 1] = {0};
    for (size_t i = 0; i < arrlenu(entities); i++) {
        if (fits[i] != FIT_NONE) {
            arrput(graded[fits[i]], entities[i]);
        }
    }
    size_t kept = 0;
    for (Fit grade = FIT_WHOLE; grade > FIT_NONE; grade--) {
        EACH_IN (entity, graded[grade]) {
            entities[kept++] = *entity;
        }
        arrfree(graded[grade]);
    }
    ARRAY_TRUNCATE(entities, kept);
    arrfree(fits);
}
