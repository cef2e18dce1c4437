// Currencies: their fields, and the families that their rates put them in.
#include "base/language.h"
#include "base/styled.h"
#include "base/text.h"
#include "content/kinds/shapes.h"

#include <ctype.h>

enum { WORTH_LIMIT = 1000000000, WHITE = 8 };

static const Field currency_fields[] = {
    {MEMBER(Currency, name), VALUE_WORD, .rules = FIELD_SHOWN | FIELD_REQUIRED,
     .help = "What follows an amount: `silver`."},
    {MEMBER(Currency, singular), VALUE_WORD, .rules = FIELD_SHOWN,
     .help = "What follows 1, if not the name."},
    {"short", offsetof(Currency, short_name), VALUE_WORD, .rules = FIELD_SHOWN,
     .help = "What does so where space is tight: `s`."},
    {MEMBER(Currency, colour), VALUE_CHOICE, .choices = style_names, .initial = WHITE,
     .help = "How amounts of it are shown."},
    {MEMBER(Currency, maximum), VALUE_AMOUNT,
     .help = "The most that a purse can have, unless it says otherwise."},
    {MEMBER(Currency, smaller), VALUE_REFERENCE, .refers = KIND_CURRENCY,
     .help = "The currency that it breaks into."},
    {MEMBER(Currency, rate), VALUE_RATIO, .help = "How many of the smaller make one."},
    {MEMBER(Currency, rolls_up), VALUE_FLAG,
     .help = "Whether enough of it turns by itself into the currency that breaks into it."},
    {MEMBER(Currency, premium), VALUE_FLAG,
     .help = "Whether it, and any that it exchanges for, comes only from admins and through the "
             "ledger."},
};

static const Shape currency_shape = {SHAPE("currency", Currency, currency_fields)};
KindInfo currency_kind = {"currency", "currencies", .shape = &currency_shape, .for_admins = true};

static int64_t common_divisor(int64_t one, int64_t other) {
    return other == 0 ? one : common_divisor(other, one % other);
}

// Appends digits to `number`, and a zero for each to `scale` unless that is NULL.
static const char *read_digits(const char *text, int64_t *number, int64_t *scale) {
    const int64_t limit = (int64_t)MILLION * MILLION;
    for (; isdigit((unsigned char)*text) && *number < limit && (!scale || *scale < limit); text++) {
        *number = *number * 10 + (*text - '0');
        if (scale) {
            *scale *= 10;
        }
    }
    return text_skip_spaces(text);
}

bool ratio_parse(const char *text, Ratio *ratio) {
    Ratio read = {0, 1};
    text = read_digits(text_skip_spaces(text), &read.above, NULL);
    if (*text == '.') {
        text = read_digits(text + 1, &read.above, &read.below);
    } else if (*text == '/') {
        read.below = 0;
        text = read_digits(text_skip_spaces(text + 1), &read.below, NULL);
    }
    if (*text || read.below == 0 || read.above <= read.below) {
        return false;
    }
    const int64_t divisor = common_divisor(read.above, read.below);
    *ratio = (Ratio){read.above / divisor, read.below / divisor};
    return ratio->above <= MILLION;
}

// Puts a currency in the family of its smaller one, making that family's unit finer if the rate is
// a fraction. False if a coin would then be worth too many units.
static bool join_family(const Content *content, Currency *currency) {
    const Currency *smaller = as_currency(currency->smaller);
    const int64_t finer =
        currency->rate.below / common_divisor(smaller->worth, currency->rate.below);
    const int64_t part = smaller->worth * finer / currency->rate.below;
    bool fits = part * currency->rate.above <= WORTH_LIMIT;
    EACH_IN (each, content->currencies) {
        fits = fits && (as_currency(*each)->family != smaller->family ||
                        as_currency(*each)->worth * finer <= WORTH_LIMIT);
    }
    if (!fits) {
        return false;
    }
    EACH_IN (each, content->currencies) {
        Currency *member = (*each)->data;
        if (member->family == smaller->family) {
            member->worth *= finer;
        }
    }
    currency->family = smaller->family;
    currency->worth = part * currency->rate.above;
    return true;
}

// Lists a currency if it is the smallest of its family, or its smaller one is listed.
static void list_currency(Content *content, const Definition *definition, Findings *findings) {
    Currency *currency = definition->data;
    const bool linked = definition_exists(currency->smaller) && currency->rate.below > 0;
    if (currency->family || (linked && !as_currency(currency->smaller)->family)) {
        return;
    }
    if ((currency->smaller != NULL) != (currency->rate.below > 0)) {
        findings_report(findings, SEVERITY_ERROR, definition, "rate",
                        "goes together with \"smaller\"");
    }
    if (linked && !join_family(content, currency)) {
        findings_report(findings, SEVERITY_ERROR, definition, "rate",
                        "makes a coin worth more than the limit of %d of its family's unit",
                        WORTH_LIMIT);
    }
    if (!currency->family) {
        currency->family = definition;
        currency->worth = 1;
    }
    currency->content = content;
    arrput(content->currencies, definition);
}

static int by_worth(const void *one, const void *other) {
    const Definition *a = *(const Definition *const *)one;
    const Definition *b = *(const Definition *const *)other;
    const int64_t difference = as_currency(b)->worth - as_currency(a)->worth;
    return difference != 0 ? (int)difference : definition_compare(a, b);
}

static void check_names(const Content *content, const Definition *definition, Findings *findings) {
    const char *const names[] = {as_currency(definition)->name,
                                 as_currency(definition)->short_name};
    EACH_OF (name, names, COUNT_OF(names)) {
        Language *former = language_use(NULL);
        const Definition *meant = currency_named(content, *name);
        language_use(former);
        if (**name && (!isalpha((unsigned char)**name) || (meant && meant != definition))) {
            findings_report(findings, SEVERITY_ERROR, definition, name == names ? "name" : "short",
                            "must start with a letter, and not be another currency's");
        }
    }
}

void currencies_finish(Content *content, Findings *findings) {
    const Definition *const *all = content_all(content, KIND_CURRENCY);
    ARRAY_CLEAR(content->currencies);
    if (arrlenu(all) > CURRENCY_LIMIT) {
        findings_report(findings, SEVERITY_ERROR, all[CURRENCY_LIMIT], "",
                        "there can be no more than %d currencies", CURRENCY_LIMIT);
        return;
    }
    for (size_t round = 0; round < arrlenu(all); round++) {
        EACH_IN (currency, all) {
            list_currency(content, *currency, findings);
        }
    }
    ARRAY_SORT(content->currencies, by_worth);
    EACH_IN (currency, all) {
        check_names(content, *currency, findings);
        EACH_IN (other, content->currencies) {
            if (as_currency(*currency)->premium &&
                as_currency(*other)->family == as_currency(*currency)->family) {
                ((Currency *)(*other)->data)->premium = true;
            }
        }
        if (!as_currency(*currency)->family) {
            findings_report(findings, SEVERITY_ERROR, *currency, "smaller",
                            "leads round in a cycle, by way of %s",
                            as_currency(*currency)->smaller->key);
        }
    }
}
