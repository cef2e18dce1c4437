#include "commands/naming/fit.h"

#include "base/styled.h"
#include "base/text.h"
#include "content/kinds/item.h"
#include "content/kinds/mobile.h"
#include "rules/sight/sight.h"
#include "world/beings/character.h"
#include "world/items/item.h"

#include <ctype.h>
#include <string.h>
#include <sys/param.h>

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
    const char *typed;

    Buffer words;    // the typed ones, without articles
    Buffer lists[3]; // scratch, for the Names in hand
    Buffer texts[2]; // likewise, for putting them together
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

static bool is_filler(const char *folded, size_t length) {
    static const char *const fillers[] = {"a", "an", TYPED_("the"), "some", "of", "and", "my"};
    EACH_OF (filler, fillers, length <= strlen("some") ? COUNT_OF(fillers) : 0) {
        if (**filler == *folded && strncmp(*filler, folded, length) == 0 && !(*filler)[length]) {
            return true;
        }
    }
    char word[16] = "";
    memcpy(word, folded, language_now && length < sizeof word ? length : 0);
    return *word && word_means(word, "the");
}

bool fit_ignores(const char *word) {
    if (!language_now && strlen(word) > strlen("some")) {
        return false;
    }
    Buffer folded = {0};
    text_add_folded(&folded, word);
    const bool ignored = is_filler(buffer_text(&folded), folded.length);
    buffer_free(&folded);
    return ignored;
}

// Whether a text has no styles and nothing but ASCII, and so folds to its lower case.
static bool is_plain(const char *text) {
    while (*text >= ' ' && *text <= '~') {
        text++;
    }
    return !*text;
}

// Whether a word is how a list shows a count: "(2)", "(x2)".
static bool is_count(const char *word, size_t length) {
    return *word == '(' && length > 2 && strspn(word + 1, "x0123456789") == length - 2 &&
           word[length - 1] == ')';
}

static bool is_punctuation(char byte) {
    return !isalnum((unsigned char)byte) && strchr("'\",.;:!?()[]<>", byte);
}

typedef enum ListKind { LIST_ALL, LIST_COUNTING, LIST_ACCENTED } ListKind;

// Makes a list of the words of a text, and returns it.
static const char *make_list(Buffer *list, const char *styled, ListKind how) {
    Buffer plain = {0};
    if (!is_plain(styled)) {
        styled_add_plain(&plain, styled);
        styled = buffer_text(&plain);
    }
    buffer_truncate(list, 0);
    if (how == LIST_ACCENTED) {
        text_add_accented(list, styled);
    } else {
        text_add_folded(list, styled);
    }
    buffer_free(&plain);
    if (list->length == 0) {
        return "";
    }
    buffer_add_byte(list, ' ');
    char *kept = list->bytes;
    for (const char *word = kept, *space = NULL; (space = strchr(word, ' ')); word = space + 1) {
        const char *end = is_count(word, (size_t)(space - word)) ? word : space;
        while (word < end && is_punctuation(*word)) {
            word++;
        }
        while (end > word && is_punctuation(end[-1])) {
            end--;
        }
        const size_t length = (size_t)(end - word);
        if (length > 0 && (how == LIST_ALL || !is_filler(word, length))) {
            memmove(kept, word, length);
            kept += length;
            *kept++ = ' ';
        }
    }
    buffer_truncate(list, (size_t)(kept - list->bytes));
    return list->bytes;
}

static Query query_of(const char *words) {
    Query query = {.typed = words};
    if (!fit_is_too_long(words) && !*make_list(&query.words, words, LIST_COUNTING)) {
        make_list(&query.words, words, LIST_ALL);
    }
    return query;
}

static void query_free(Query *query) {
    buffer_free(&query->words);
    buffer_free(&query->texts[0]);
    buffer_free(&query->texts[1]);
    EACH_OF (list, query->lists, COUNT_OF(query->lists)) {
        buffer_free(list);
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
        return length == stem + 1 ||
               (word[stem] == 'e' && (language_now || strchr("hosxz", listed[stem - 1])));
    }
    return listed[stem - 1] == 'y' && strncmp(word + stem - 1, "ies ", strlen("ies ")) == 0;
}

static Fit word_fit(const char *word, size_t length, const char *list) {
    Fit best = FIT_NONE;
    for (const char *at = list; *at && best < FIT_WORDS; at++) {
        const bool starts = at == list || at[-1] == ' ' || text_is_unspaced(at);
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
        // SMAUG's players join keywords with hyphens.
        const size_t part = strcspn(words, " -");
        if (fit == FIT_NONE && part > 0 && part + 1 < length) {
            length = part;
            fit = MIN(word_fit(words, length, buffer_text(&lists[0])), FIT_LOOSE);
        }
        worst = MIN(worst, fit);
    }
    return worst;
}

static bool has_same_accents(Query *query, Names names) {
    if (is_plain(query->typed) && is_plain(names.keywords) && is_plain(names.name)) {
        return true;
    }
    Buffer typed = {0};
    make_list(&query->lists[0], names.keywords, LIST_ACCENTED);
    buffer_add(&query->lists[0], make_list(&query->lists[1], names.name, LIST_ACCENTED));
    const bool same = !*make_list(&typed, query->typed, LIST_ACCENTED) ||
                      words_fit(typed.bytes, query->lists) == FIT_WORDS;
    buffer_free(&typed);
    return same;
}

// A quick test that most things fail: whether a text could have the first word, or its singular.
static bool might_have(const char *text, const char *words) {
    const size_t length = 1 + strcspn(words + 1, " -");
    const size_t stem = words[length - 1] == 's' ? MAX(length, 4) - 3 : length;
    for (const char *at = text; *at; at++) {
        if (*at < ' ' || *at > '~' ||
            ((*at | ' ') == (*words | ' ') && strncasecmp(at, words, stem) == 0)) {
            return true;
        }
    }
    return false;
}

static bool have_same_last_word(const Buffer *words, const Buffer *name) {
    size_t start = words->length - 1;
    while (start > 0 && words->bytes[start - 1] != ' ') {
        start--;
    }
    const size_t length = words->length - start;
    return name->length > length && name->bytes[name->length - length - 1] == ' ' &&
           strcmp(name->bytes + name->length - length, words->bytes + start) == 0;
}

static Fit original_fit(Query *query, Names names) {
    const char *words = buffer_text(&query->words);
    if (!*words || !(might_have(names.keywords, words) || might_have(names.name, words) ||
                     might_have(names.shown, words))) {
        return FIT_NONE;
    }
    Buffer *lists = query->lists;
    make_list(&lists[0], names.keywords, LIST_ALL);
    make_list(&lists[1], names.name, LIST_ALL);
    buffer_truncate(&lists[2], 0);
    Fit fit = words_fit(words, lists);
    if (fit == FIT_NONE && *make_list(&lists[2], names.shown, LIST_COUNTING)) {
        fit = words_fit(words, lists);
    }
    if (fit <= FIT_SHOWN) {
        return fit;
    }
    const char *name = buffer_text(&lists[1]);
    if (*name && strchr(name, ' ')[1] &&
        strcmp(name, make_list(&lists[2], query->typed, LIST_ALL)) == 0) {
        return has_same_accents(query, names) ? FIT_WHOLE : FIT_NEARLY_WHOLE;
    }
    const bool bare = strcmp(words, make_list(&lists[1], names.name, LIST_COUNTING)) == 0;
    if (!bare && fit < FIT_WORDS) {
        return fit;
    }
    const Fit exact = bare                                            ? FIT_BARE
                      : have_same_last_word(&query->words, &lists[1]) ? FIT_HEAD
                                                                      : FIT_EXACT;
    return has_same_accents(query, names) ? exact : FIT_WORDS;
}

// A translated name answers to its own words, to those of its forms, and to the original's.
static Fit names_fit(Query *query, Names names) {
    const Fit fit = original_fit(query, names);
    const Translation *name = translation_of("", names.name);
    if (!name) {
        return fit;
    }
    Buffer keywords = {0};
    buffer_printf(&keywords, "%s %s", names.keywords, name->text);
    for (size_t i = 0; name->forms[i]; i += 2) {
        buffer_printf(&keywords, " %s", name->forms[i + 1]);
    }
    const Fit translated =
        original_fit(query, (Names){keywords.bytes, name->text, translate(names.shown)});
    buffer_free(&keywords);
    return MAX(fit, translated);
}

static Fit fit_once(const char *words, Names names) {
    Query query = query_of(words);
    const Fit fit = names_fit(&query, names);
    query_free(&query);
    return fit;
}

Fit fit_text(const char *words, const char *keywords) {
    const Fit fit = fit_once(words, (Names){keywords, "", ""});
    const Translation *translation = translation_of(GROUP_KEYWORD, keywords);
    return translation ? MAX(fit, fit_once(words, (Names){translation->text, "", ""})) : fit;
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

// A player's title counts only together with their name, so that nobody can pose as something else.
static Fit entity_fit(Query *query, const Entity *entity) {
    Buffer *keywords = &query->texts[0];
    Buffer *shown = &query->texts[1];
    buffer_truncate(keywords, 0);
    buffer_truncate(shown, 0);
    if (is_item(entity)) {
        add_item_words(entity, keywords, shown);
    } else if (is_mobile(entity)) {
        add_keywords(entity->definition, keywords);
        buffer_add(entity->own_name ? keywords : shown,
                   entity->own_name ? entity->own_name : as_mobile(entity->definition)->ground);
    } else {
        buffer_add(keywords, entity_name(entity));
        if (entity->being.character->texts[PLAYER_TEXT_TITLE] &&
            text_has_word(buffer_text(&query->words), entity_name(entity))) {
            sight_add_title(entity, shown);
        }
    }
    return names_fit(query,
                     (Names){buffer_text(keywords), entity_name(entity), buffer_text(shown)});
}

// A number that is the same for entities that are shown alike; 0 if there is no telling.
static uint64_t appearance_hash(const Entity *entity) {
    if (!is_item(entity)) {
        return is_mobile(entity) && !entity->own_name ? (uintptr_t)entity->definition + 1 : 0;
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

// In a long array, the fit is worked out once for all the entities that look alike.
Fit *fit_entities(const char *words, Entity *const *entities) {
    enum { MANY = 16 };
    int64_t id = 0;
    const bool by_id = *words == '#' && text_to_integer(words + 1, &id);
    Query query = query_of(words);
    Fit *fits = NULL;
    arrsetcap(fits, arrlenu(entities)); // so that `known` can point into it
    IdTable known = {0};
    EACH_IN (entity, entities) {
        const uint64_t likeness = arrlenu(entities) > MANY ? appearance_hash(*entity) : 0;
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
