#include "selector.h"

#include "base/text.h"
#include "content/thing.h"

#include <ctype.h>
#include <string.h>
#include <sys/param.h>

#define DIGITS "0123456789"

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
        error_set(error, "A number there must be from 1 to %d.", SELECTOR_COUNT_LIMIT);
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
    while (rest && text_next_word(&rest, &word)) {
        add_keyword(word.bytes, !*rest, &words);
    }
    selector->words = memory_copy_text(buffer_text(&words));
    buffer_free(&word);
    buffer_free(&words);
    return rest && (*selector->words || selector->count == SIZE_MAX ||
                    error_set(error, "You have to say what you mean by name."));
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
    return fits ? FIT_PLURAL : FIT_NONE;
}

static Fit words_fit(const char *words, Words keywords) {
    Fit worst = FIT_EXACT;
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

Fit selector_fit(const char *words, const Entity *entity) {
    const char *name = entity_name(entity);
    return words_fit(words, entity->definition ? as_thing(entity->definition)->keywords
                                               : (Words){&name, 1});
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

Fit selector_filter(const char *words, Entity **entities) {
    Fit best = FIT_NONE;
    size_t kept = 0;
    EACH_IN (entity, entities) {
        const Fit fit = selector_fit(words, *entity);
        if (fit > best) {
            best = fit;
            kept = 0;
        }
        if (fit == best && fit != FIT_NONE) {
            entities[kept++] = *entity;
        }
    }
    ARRAY_TRUNCATE(entities, kept);
    return best;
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

bool selector_split(const char *text, const char *preposition, Buffer *before, Buffer *after) {
    const char *end = NULL;
    const char *second = NULL;
    bool stated = false;
    for (const char *start = text, *cursor = text; selector_next(&cursor, after); start = cursor) {
        if (text_equal(after->bytes, preposition)) {
            stated = true;
            end = start;
            second = cursor;
        } else if (!stated) {
            end = second = start;
        }
    }
    if (!end) {
        return false;
    }
    buffer_append(before, text, (size_t)(end - text));
    buffer_add(after, second);
    return before->length > 0 && after->length > 0;
}
