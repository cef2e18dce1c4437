#include "commands/naming/selector.h"

#include "base/text.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

// The length of the number that the text starts with, sign included; 0 if there is none.
static size_t number_length(const char *text) {
    const size_t sign = *text == '-' || *text == '+';
    const size_t digits = strspn(text + sign, "0123456789");
    return digits > 0 ? sign + digits : 0;
}

// The place of a word in a list, counting from 1; or 0.
static size_t number_in(const char *const *words, const char *word) {
    const int place = word_index(words, word);
    return place < 0 ? 0 : (size_t)place + 1;
}

// Reads "second", "2nd" or "three", perhaps after "the", if a name follows. Returns where that is.
static const char *parse_in_words(const char *text, Selector *selector) {
    static const char *const ordinals[] = {TYPED_("first"),
                                           TYPED_("second"),
                                           TYPED_("third"),
                                           TYPED_("fourth"),
                                           TYPED_("fifth"),
                                           TYPED_("sixth"),
                                           TYPED_("seventh"),
                                           TYPED_("eighth"),
                                           TYPED_("ninth"),
                                           TYPED_("tenth"),
                                           TYPED_("eleventh"),
                                           TYPED_("twelfth"),
                                           NULL};
    static const char *const counts[] = {TYPED_("one"),
                                         TYPED_("two"),
                                         TYPED_("three"),
                                         TYPED_("four"),
                                         TYPED_("five"),
                                         TYPED_("six"),
                                         TYPED_("seven"),
                                         TYPED_("eight"),
                                         TYPED_("nine"),
                                         TYPED_("ten"),
                                         TYPED_("eleven"),
                                         TYPED_("twelve"),
                                         NULL};
    static const char *const endings[] = {"st", "nd", "rd", "th", NULL};
    const char *rest = text;
    Buffer word = {0};
    if (text_next_word(&rest, &word) && fit_ignores(word.bytes)) {
        text_next_word(&rest, &word);
    }
    if (*rest) {
        char *ending = NULL;
        const long long number = strtoll(word.bytes, &ending, 10);
        const bool numbered =
            number > 0 && number <= SELECTOR_COUNT_LIMIT && text_index(endings, ending) >= 0;
        selector->ordinal = numbered ? (size_t)number : number_in(ordinals, word.bytes);
        selector->count = number_in(counts, word.bytes);
    }
    buffer_free(&word);
    return selector->ordinal > 0 || selector->count > 0 ? rest : text;
}

// Reads what comes before the name, and returns where that starts; NULL for a bad number.
static const char *parse_quantity(const char *text, Selector *selector, Error *error) {
    static const char *const alls[] = {TYPED_("all"), TYPED_("everything"), TYPED_("every"), NULL};
    const size_t first = strcspn(text, ". ");
    char word[FIT_BYTE_LIMIT + 1] = "";
    memcpy(word, text, first);
    if (word_index(alls, word) >= 0) {
        selector->count = SIZE_MAX;
        return text + first + (text[first] != '\0');
    }
    const size_t length = number_length(text);
    const char *mark = text_skip_spaces(text + length);
    if (length == 0 || !*mark || !strchr(".* ", text[length])) {
        return strchr(text, ' ') ? parse_in_words(text, selector) : text;
    }
    const long long number = strtoll(text, NULL, 10);
    if (number < 1 || number > SELECTOR_COUNT_LIMIT) {
        error_sentence(error, "A number there must be from 1 to $1.", SELECTOR_COUNT_LIMIT);
        return NULL;
    }
    if (*mark == '.') {
        selector->ordinal = (size_t)number;
        return mark + 1;
    }
    selector->count = (size_t)number;
    return *mark == '*' ? mark + 1 : mark;
}

static void set_name(Selector *selector, const char *name) {
    selector->name = text_skip_spaces(name);
    if (isalnum((unsigned char)*selector->name) && !strchr(selector->name, ' ')) {
        memcpy(selector->words, selector->name, strlen(selector->name) + 1);
        return;
    }
    Buffer quoted = {0};
    Buffer word = {0};
    Buffer words = {0};
    const char *after = text_read_quoted(selector->name, &quoted);
    for (const char *rest = after && !*after ? buffer_text(&quoted) : selector->name;
         text_next_word(&rest, &word);) {
        if (!*rest || !fit_ignores(word.bytes)) {
            buffer_add(&words, words.length > 0 ? " " : "");
            buffer_add(&words, word.bytes);
        }
    }
    snprintf(selector->words, sizeof selector->words, "%s", buffer_text(&words));
    buffer_free(&quoted);
    buffer_free(&word);
    buffer_free(&words);
}

bool selector_parse(const char *text, Selector *selector, Error *error) {
    *selector = (Selector){text_skip_spaces(text), .name = ""};
    if (fit_is_too_long(text)) {
        return error_sentence(error, "Name it in fewer words: no more than $1, and $2 bytes.",
                              FIT_WORD_LIMIT, FIT_BYTE_LIMIT);
    }
    const char *name = parse_quantity(selector->text, selector, error);
    if (!name) {
        return false;
    }
    set_name(selector, name);
    if (!*selector->words && selector->count != SIZE_MAX) {
        return error_sentence(error, "You have to say what you mean by name.");
    }
    return true;
}

bool selector_take_literally(Selector *selector, Fit fit_of_text) {
    const bool in_words = selector->count != SIZE_MAX && isalpha((unsigned char)*selector->text);
    if (selector->name == selector->text || !*selector->words ||
        (fit_of_text < FIT_BARE &&
         !(in_words && fit_of_text > FIT_SHOWN && fit_of_text != FIT_PREFIX))) {
        return false;
    }
    selector->ordinal = selector->count = 0;
    set_name(selector, selector->text);
    return true;
}

Fit selector_weigh(const Selector *selector, Fit fit) {
    return selector->ordinal > 0 || selector->count > 1 ? fit_when_counted(fit) : fit;
}

bool selector_next(const char **cursor, Buffer *text) {
    const char *start = text_skip_spaces(*cursor);
    const char *end = start + number_length(start);
    end += end > start ? strspn(end, " *.") : 0;
    const size_t first = strcspn(end, ". ");
    buffer_truncate(text, 0);
    buffer_append(text, end, first);
    end += end[first] == '.' && word_means(buffer_text(text), "all") ? first + 1 : 0;
    const char *closed = text_read_quoted(end, text);
    end = strchrnul(closed ? closed : end, ' ');
    buffer_truncate(text, 0);
    buffer_append(text, start, (size_t)(end - start));
    *cursor = text_skip_spaces(end);
    return end > start;
}

bool selector_number(const char *text, int64_t *number) {
    return text_to_integer(text + (*text == '#'), number);
}
