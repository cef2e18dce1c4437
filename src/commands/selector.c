#include "commands/selector.h"

#include "base/styled.h"
#include "base/text.h"
#include "world/items/item.h"

#include <ctype.h>
#include <string.h>
#include <sys/param.h>

#define DIGITS "0123456789"
#define ID_MARK '#' // before an id that a client has had through GMCP

// The length of the number that the text starts with, sign included; 0 if there is none.
static size_t number_length(const char *text) {
    const size_t sign = *text == '-' || *text == '+';
    const size_t digits = strspn(text + sign, DIGITS);
    return digits > 0 ? sign + digits : 0;
}

// Reads what comes before the keywords, and returns where they start; NULL for a bad number.
static const char *parse_quantity(const char *text, Selector *selector, Error *error) {
    if (text_starts_with(text, "all") && strchr(". ", text[strlen("all")])) {
        selector->count = SIZE_MAX;
        text += strlen("all");
        return *text ? text + 1 : text;
    }
    const size_t length = number_length(text);
    const char *mark = text_skip_spaces(text + length);
    if (length == 0 || !*mark || !strchr(".* ", text[length])) {
        return text;
    }
    const long long number = strtoll(text, NULL, 10);
    if (number < 1 || number > SELECTOR_COUNT_LIMIT) {
        error_sentence(error, "A number there must be from 1 to $1.", SELECTOR_COUNT_LIMIT);
        return NULL;
    }
    *(*mark == '.' ? &selector->ordinal : &selector->count) = (size_t)number;
    return *mark == '.' || *mark == '*' ? mark + 1 : mark;
}

static void add_keyword(const char *word, bool last, Buffer *words) {
    static const char *const fillers[] = {"a", "an", "the", "some", "of", "and", "my", NULL};
    const char *start = word + strspn(word, "'\"");
    size_t length = strlen(start);
    while (length > 0 && strchr("'\",", start[length - 1])) {
        length--;
    }
    if (length > 0 && (last || text_index(fillers, word) < 0)) {
        buffer_add(words, words->length > 0 ? " " : "");
        buffer_append(words, start, length);
    }
}

bool selector_parse(const char *text, Selector *selector, Error *error) {
    *selector = (Selector){0};
    const char *rest = parse_quantity(text_skip_spaces(text), selector, error);
    Buffer word = {0};
    Buffer words = {0};
    for (size_t count = 0; rest && text_next_word(&rest, &word); count++) {
        add_keyword(word.bytes, !*rest, &words);
        if (count == SELECTOR_WORD_LIMIT) {
            error_sentence(error, "Name it in no more than $1 words.", SELECTOR_WORD_LIMIT);
            buffer_truncate(&words, 0);
            rest = NULL;
        }
    }
    selector->words = memory_copy_text(buffer_text(&words));
    buffer_free(&word);
    buffer_free(&words);
    if (!rest) {
        return false;
    }
    if (!*selector->words && selector->count != SIZE_MAX) {
        return error_sentence(error, "You have to say what you mean by name.");
    }
    return true;
}

void selector_free(Selector *selector) {
    free(selector->words);
}

static Fit word_fit(const char *word, const char *keyword) {
    if (text_starts_with(keyword, word)) {
        return text_equal(keyword, word) ? FIT_EXACT : FIT_PREFIX;
    }
    if (tolower((unsigned char)word[strlen(word) - 1]) != 's') {
        return FIT_NONE;
    }
    // Nouns take their plural as verbs take their third person; "potatoes" or "pianos" both do.
    Buffer plural = {0};
    text_add_third_person(&plural, keyword);
    const bool fits = text_equal(plural.bytes, word) ||
                      (text_starts_with(word, keyword) && strlen(word) == strlen(keyword) + 1);
    buffer_free(&plural);
    return fits ? FIT_LOOSE : FIT_NONE;
}

bool selector_is_too_long(const char *words) {
    enum { MOST_BYTES = 200, MOST_WORDS = 20 };
    size_t count = 0;
    for (size_t i = 0; words[i]; i++) {
        count += words[i] != ' ' && (i == 0 || words[i - 1] == ' ');
        if (i == MOST_BYTES || count > MOST_WORDS) {
            return true;
        }
    }
    return false;
}

static Fit words_fit(const char *words, Words keywords) {
    Fit worst = selector_is_too_long(words) ? FIT_NONE : FIT_EXACT;
    Buffer word = {0};
    while (worst != FIT_NONE && text_next_word(&words, &word)) {
        Fit best = FIT_NONE;
        EACH (keyword, keywords) {
            const Fit fit = word_fit(word.bytes, *keyword);
            best = MAX(best, fit);
        }
        worst = MIN(worst, best);
    }
    buffer_free(&word);
    return worst;
}

// Whether each of the words is a whole word of the name, or a part of one that has hyphens.
static bool is_in_name(const char *words, const char *name) {
    if (!strcasestr(name, strrchr(words, ' ') ? strrchr(words, ' ') + 1 : words)) {
        return false;
    }
    Buffer plain = {0};
    styled_add_plain(&plain, name);
    const size_t whole = plain.length;
    buffer_add_byte(&plain, ' ');
    styled_add_plain(&plain, name);
    for (char *hyphen = plain.bytes + whole; (hyphen = strchr(hyphen, '-'));) {
        *hyphen = ' ';
    }
    const bool found = selector_fit_text(words, plain.bytes) == FIT_EXACT;
    buffer_free(&plain);
    return found;
}

Fit selector_fit_definition(const char *words, const Definition *definition) {
    const Fit fit = words_fit(words, as_thing(definition)->keywords);
    return fit == FIT_NONE && is_in_name(words, as_thing(definition)->name) ? FIT_LOOSE : fit;
}

// An item also answers to the words that its runes, or being a corpse, put in its name; and
// one that is unidentified, only to its look.
static Fit entity_fit(const char *words, const Entity *entity) {
    const char *name = entity_name(entity);
    if (!entity->definition) {
        return words_fit(words, (Words){&name, 1});
    }
    if (!is_item(entity) || !item_has_own_name(entity)) {
        return selector_fit_definition(words, entity->definition);
    }
    Buffer keywords = {0};
    styled_add_plain(&keywords, name);
    if (!disguise_is_on(entity)) {
        EACH (keyword, as_thing(entity->definition)->keywords) {
            buffer_printf(&keywords, " %s", *keyword);
        }
    }
    const Fit fit = selector_fit_text(words, keywords.bytes);
    buffer_free(&keywords);
    return fit;
}

Fit selector_fit_text(const char *words, const char *keywords) {
    char *copy = memory_copy_text(keywords);
    const char **list = NULL;
    for (char *rest = copy, *keyword = NULL; (keyword = strsep(&rest, " "));) {
        arrput(list, keyword);
    }
    const Fit fit = words_fit(words, (Words){list, arrlenu(list)});
    arrfree(list);
    free(copy);
    return fit;
}

Fit selector_fit_name(const char *words, const char *name) {
    Buffer plain = {0};
    styled_add_plain(&plain, name);
    const char *whole = buffer_text(&plain);
    const char *bare = whole + (text_starts_with(whole, "the ") ? strlen("the ") : 0);
    const Fit fit = text_equal(words, whole) || text_equal(words, bare)
                        ? FIT_WHOLE
                        : selector_fit_text(words, whole);
    buffer_free(&plain);
    return fit;
}

// Keeps the best fits, and the lesser ones after them if `all`. Returns the best. Among many, those
// of one definition are tried only once.
static Fit keep_fits(const char *words, Entity **entities, bool all) {
    enum { MANY = 16 };
    int64_t id = 0;
    const bool by_id = *words == ID_MARK && text_to_integer(words + 1, &id);
    Entity **graded[FIT_WHOLE] = {0}; // an array for each Fit
    IdTable known = {0};              // of addresses in `graded`, by definition
    uintptr_t last_key = 0;
    Entity ***alike = NULL;
    EACH_IN (entity, entities) {
        const uintptr_t key =
            (is_item(*entity) && item_has_own_name(*entity)) ? 0 : (uintptr_t)(*entity)->definition;
        if (!key || key != last_key) {
            alike = id_table_get(&known, key);
            last_key = key;
        }
        if (!alike) {
            alike = &graded[entity_fit(words, *entity)];
            if (key && arrlenu(entities) > MANY) {
                id_table_put(&known, key, alike);
            }
        }
        if (by_id && id && (*entity)->id == (EntityId)id) {
            arrput(graded[FIT_EXACT], *entity);
        } else if (alike != &graded[FIT_NONE]) {
            arrput(*alike, *entity);
        }
    }
    id_table_free(&known);
    Fit best = FIT_NONE;
    size_t kept = 0;
    for (Fit grade = FIT_EXACT; grade > FIT_NONE; grade--) {
        if (all || kept == 0) {
            EACH_IN (entity, graded[grade]) {
                entities[kept++] = *entity;
                best = MAX(best, grade);
            }
        }
        arrfree(graded[grade]);
    }
    ARRAY_TRUNCATE(entities, kept);
    return best;
}

Fit selector_filter(const char *words, Entity **entities) {
    return keep_fits(words, entities, false);
}

void selector_rank(const char *words, Entity **entities) {
    keep_fits(words, entities, true);
}

bool selector_next(const char **cursor, Buffer *text) {
    const char *start = text_skip_spaces(*cursor);
    const char *end = start + number_length(start);
    end += end > start ? strspn(end, " *.") : 0;
    end += text_starts_with(end, "all.") ? strlen("all.") : 0;
    const char *closing = *end == '\'' || *end == '"' ? strchr(end + 1, *end) : NULL;
    end = strchrnul(closing ? closing : end, ' ');
    buffer_truncate(text, 0);
    buffer_append(text, start, (size_t)(end - start));
    *cursor = text_skip_spaces(end);
    return end > start;
}

bool selector_number(const char *text, int64_t *number) {
    return text_to_integer(text + (*text == '#'), number);
}
