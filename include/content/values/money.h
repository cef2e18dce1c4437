// Currencies, and amounts of money.
//
// Currencies that are linked by rates form a family, in which every coin is worth a whole number of
// one small unit; so arithmetic is exact, even where a rate is a fraction. Families never convert.
// A count of coins is a checked 64-bit integer. A function that returns false has changed nothing.
#pragma once

#include "content/content.h"

// A Money has room for more, so that it can keep the coins of currencies that have been deleted.
enum { CURRENCY_LIMIT = 12, MONEY_KINDS = 16 };

typedef struct Ratio {
    int64_t above;
    int64_t below;
} Ratio;

typedef struct Currency {
    const char *name;
    const char *singular;
    const char *short_name;
    int32_t colour; // its place in `style_names`
    int64_t maximum;
    const Definition *smaller;
    Ratio rate;
    bool rolls_up;
    bool premium; // see premium.h; it is set for the whole of a family

    const Definition *family; // its smallest currency; NULL if it does not exist
    int64_t worth;            // in the family's unit
    const Content *content;   // that it is in
} Currency;

static inline const Currency *as_currency(const Definition *definition) {
    return definition->data;
}

typedef struct Coins {
    const Definition *currency;
    int64_t amount; // above 0
} Coins;

// Zeroed, it is none.
typedef struct Money {
    Coins at[MONEY_KINDS];
    size_t count;
} Money;

// A value in a family's unit. Any Money's fits, with room to scale it.
__extension__ typedef __int128 Worth;

typedef enum Rounding { ROUND_DOWN, ROUND_UP } Rounding;

int64_t money_amount(const Money *money, const Definition *currency);
Worth money_worth(const Money *money, const Definition *family);

// What money is worth in the smallest coin of the first family that is not premium.
int64_t money_in_smallest(const Content *content, const Money *money);

// Returns the coins of currencies that exist. NULL is as none.
Money money_spendable(const Money *money);

// `amount` may be negative. False if the result would be, or would overflow.
bool money_add_coins(Money *money, const Definition *currency, int64_t amount);
bool money_add(Money *money, const Money *added, int64_t times);

// Adds a value as the fewest coins. False on overflow.
bool money_add_worth(const Content *content, Money *money, const Definition *family, Worth worth,
                     Rounding rounding);

// Takes a price from a purse: in the coins asked for if it has them, and otherwise with change,
// which is rounded down. False if the purse is worth too little.
bool money_pay(const Content *content, Money *purse, const Money *price);

// Puts an amount in the fewest coins, if that can be done exactly.
void money_tidy(const Content *content, Money *money);

// How many times a purse could pay a price; INT64_MAX if that is nothing.
int64_t money_times_affordable(const Money *purse, const Money *price);

// The most of a currency in a purse whose own `maximums`, if not NULL, override the currencies'.
int64_t money_maximum(const Money *maximums, const Definition *currency);

// Exchanges the currencies that roll up for larger ones, as far as is exact and within maximums.
void money_roll_up(const Content *content, Money *purse, const Money *maximums);

// Finds a currency by its id, name, singular or short name; NULL if there is none.
const Definition *currency_named(const Content *content, const char *word);

// Reads "3 silver and 52 bronze", or "3s 52b". Every amount must be above 0.
bool money_parse(const Content *content, const char *text, Money *money, Error *error);

// Appends an amount in the fewest coins: "1 gold, 3 silver and 52 bronze" in colour, or "1g 3s 52b"
// if `brief`; or "nothing".
void money_describe(const Money *money, bool brief, Buffer *out);

// Returns money in full, with no colour.
const char *money_plain(const Money *money, Arena *arena);

// Money in full, as an argument of a sentence.
Argument arg_money(const Money *money);
