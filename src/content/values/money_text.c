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
        if (*word && (text_equal(word, currency->name) || text_equal(word, currency->short_name) ||
                      text_equal(word, (*each)->id) || text_equal(word, currency->singular))) {
            return *each;
        }
    }
    return NULL;
}

static bool refuse_currency(const Content *content, const char *word, Error *error) {
    const char **names = NULL;
    EACH_IN (currency, content->currencies) {
        arrput(names, as_currency(*currency)->name);
    }
    arrput(names, NULL);
    Buffer choices = {0};
    text_add_choices(&choices, names);
    error_sentence(error,
                   *word ? N_("expected a currency ($1) after the amount, not '$2$3")
                         : N_("expected a currency ($1) after the amount$2$3"),
                   &choices, arg_clipped(word, 40), *word ? "'" : "");
    buffer_free(&choices);
    arrfree(names);
    return false;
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

static void skip_fillers(const char **cursor) {
    static const char *const fillers[] = {"and", "coin", "coins", NULL};
    Buffer word = {0};
    for (const char *next = *cursor;
         text_next_word(&next, &word) && text_index(fillers, word.bytes) >= 0;) {
        *cursor = next;
    }
    buffer_free(&word);
}

bool money_parse(const Content *content, const char *text, Money *money, Error *error) {
    Money read = {0};
    Buffer word = {0};
    bool good = true;
    text = text_skip_spaces(text);
    do {
        int64_t amount = 0;
        good = read_amount(&text, &amount);
        if (!good) {
            error_sentence(error, "an amount must be a whole number from 1 to $1", INT64_MAX);
        }
        text_next_word(&text, &word);
        buffer_truncate(&word, strcspn(buffer_text(&word), ","));
        const Definition *currency = currency_named(content, buffer_text(&word));
        if (good && !currency) {
            good = refuse_currency(content, buffer_text(&word), error);
        }
        if (good && !money_add_coins(&read, currency, amount)) {
            good = error_sentence(error, "that is too much money");
        }
        skip_fillers(&text);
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
    qsort(shown.at, shown.count, sizeof *shown.at, by_family_and_worth);
    for (size_t i = 0; i < shown.count; i++) {
        const Currency *currency = as_currency(shown.at[i].currency);
        const bool shortened = brief && *currency->short_name;
        if (brief) {
            buffer_add(out, i > 0 ? " " : "");
        } else {
            text_add_separator(out, i, shown.count, "and");
        }
        const char *name =
            shown.at[i].amount == 1 && *currency->singular ? currency->singular : currency->name;
        styled_open(out, (size_t)currency->colour);
        buffer_printf(out, "%" PRId64 "%s%s" STYLE_END, shown.at[i].amount, shortened ? "" : " ",
                      shortened ? currency->short_name : name);
    }
    if (shown.count == 0) {
        buffer_add(out, brief ? "0" : N_("nothing"));
    }
}

static void add_money(const Argument *money, Buffer *out) {
    money_describe(money->subject, false, out);
}

Argument arg_money(const Money *money) {
    return (Argument){add_money, .subject = money};
}
