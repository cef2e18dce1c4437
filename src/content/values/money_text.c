// Money as people write it and read it.
#include "base/styled.h"
#include "base/text.h"
#include "content/values/money.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

const Definition *currency_named(const Content *content, const char *word) {
    EACH_IN (each, content->currencies) {
        const Currency *currency = as_currency(*each);
        if (*word &&
            (translation_equals(currency->name, word) ||
             translation_equals(currency->short_name, word) || text_equal(word, (*each)->id) ||
             translation_equals(currency->singular, word))) {
            return *each;
        }
    }
    return NULL;
}

static bool refuse_currency(const Content *content, const char *word, Error *error) {
    Phrases names = {.alternatives = true};
    EACH_IN (currency, content->currencies) {
        buffer_add(phrases_next(&names), translate(as_currency(*currency)->name));
    }
    if (!*word) {
        return error_sentence(error, "expected a currency ($1) after the amount", &names);
    }
    return error_sentence(error, "expected a currency ($1) after the amount, not '$2'", &names,
                          arg_clipped(word, 40));
}

// Reads digits, with commas between thousands. False if there are none, or too many.
static bool read_amount(const char **cursor, int64_t *amount) {
    const char *text = *cursor;
    bool fits = true;
    for (*amount = 0; isdigit((unsigned char)*text); text++) {
        fits = fits && !__builtin_mul_overflow(*amount, 10, amount) &&
               !__builtin_add_overflow(*amount, *text - '0', amount);
        text += text[1] == ',' && strspn(text + 2, "0123456789") == 3;
    }
    *cursor = text + strspn(text, " *");
    return fits && *amount > 0;
}

// Reads one amount and its currency, and adds them to `money`. `word` is for scratch.
static bool read_coins(const Content *content, const char **cursor, Buffer *word, Money *money,
                       Error *error) {
    int64_t amount = 0;
    if (!read_amount(cursor, &amount)) {
        return error_sentence(error, "an amount must be a whole number from 1 to $1", INT64_MAX);
    }
    *cursor = word_skip(*cursor, "of");
    text_next_word(cursor, word);
    buffer_truncate(word, strcspn(buffer_text(word), ","));
    const Definition *currency = currency_named(content, buffer_text(word));
    const bool names_the_only =
        arrlenu(content->currencies) == 1 &&
        (word_means(buffer_text(word), "coin") || word_means(buffer_text(word), "coins"));
    if (!currency && !names_the_only) {
        return refuse_currency(content, buffer_text(word), error);
    }
    if (!money_add_coins(money, currency ? currency : content->currencies[0], amount)) {
        return error_sentence(error, "that is too much money");
    }
    static const char *const fillers[] = {TYPED_("and"), TYPED_("coin"), TYPED_("coins"), NULL};
    const char *next = *cursor;
    while (text_next_word(&next, word) && word_index(fillers, word->bytes) >= 0) {
        *cursor = next;
    }
    return true;
}

bool money_parse(const Content *content, const char *text, Money *money, Error *error) {
    Money read = {0};
    Buffer word = {0};
    bool good = true;
    text = text_skip_spaces(text);
    do {
        good = read_coins(content, &text, &word, &read, error);
    } while (good && *text);
    buffer_free(&word);
    if (good) {
        *money = read;
    }
    return good;
}

static int by_family_and_worth(const void *one, const void *other) {
    const Currency *a = as_currency(((const Coins *)one)->currency);
    const Currency *b = as_currency(((const Coins *)other)->currency);
    return a->family != b->family ? definition_compare(a->family, b->family)
                                  : (int)(b->worth - a->worth);
}

void money_describe(const Money *money, bool brief, Buffer *out) {
    Money shown = money_spendable(money);
    if (shown.count > 0) {
        money_tidy(as_currency(shown.at->currency)->content, &shown);
    }
    qsort(shown.at, shown.count, sizeof *shown.at, by_family_and_worth);
    Phrases amounts = {0};
    for (size_t i = 0; i < shown.count; i++) {
        const Currency *currency = as_currency(shown.at[i].currency);
        const bool shortened = brief && *currency->short_name;
        Buffer *amount = brief ? out : phrases_next(&amounts);
        buffer_add(amount, brief && i > 0 ? " " : "");
        const char *name =
            shown.at[i].amount == 1 && *currency->singular ? currency->singular : currency->name;
        styled_open(amount, (size_t)currency->colour);
        if (shortened) {
            sentence_add(amount, "$1$2", shown.at[i].amount, currency->short_name);
        } else {
            sentence_add(amount, arg_in("money", "$1 $2"), shown.at[i].amount, name);
        }
        buffer_add(amount, STYLE_END);
    }
    phrases_finish(&amounts, out);
    if (shown.count == 0) {
        buffer_add(out, brief ? "0" : translate("nothing"));
    }
}

static void add_money(const Argument *money, Buffer *out) {
    money_describe(money->subject, false, out);
}

Argument arg_money(const Money *money) {
    return (Argument){add_money, .subject = money};
}

const char *money_plain(const Money *money, Arena *arena) {
    Buffer styled = {0};
    Buffer plain = {0};
    Language *former = language_use(NULL);
    money_describe(money, false, &styled);
    language_use(former);
    styled_add_plain(&plain, styled.bytes);
    const char *text = arena_copy_text(arena, plain.bytes);
    buffer_free(&styled);
    buffer_free(&plain);
    return text;
}
