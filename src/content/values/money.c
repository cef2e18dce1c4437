#include "content/values/money.h"

#include <sys/param.h>

int64_t money_amount(const Money *money, const Definition *currency) {
    EACH (coins, *money) {
        if (coins->currency == currency) {
            return coins->amount;
        }
    }
    return 0;
}

Worth money_worth(const Money *money, const Definition *family) {
    Worth worth = 0;
    EACH (coins, *money) {
        const Currency *currency = as_currency(coins->currency);
        worth += currency->family == family ? (Worth)coins->amount * currency->worth : 0;
    }
    return worth;
}

Money money_spendable(const Money *money) {
    Money spendable = {0};
    for (size_t i = 0; money && i < money->count; i++) {
        if (as_currency(money->at[i].currency)->family) {
            spendable.at[spendable.count++] = money->at[i];
        }
    }
    return spendable;
}

bool money_add_coins(Money *money, const Definition *currency, int64_t amount) {
    size_t place = 0;
    while (place < money->count && money->at[place].currency != currency) {
        place++;
    }
    int64_t total = 0;
    if (__builtin_add_overflow(money_amount(money, currency), amount, &total) || total < 0 ||
        (total > 0 && place == MONEY_KINDS)) {
        return false;
    }
    if (total > 0) {
        money->at[place] = (Coins){currency, total};
        money->count += place == money->count;
    } else if (place < money->count) {
        money->at[place] = money->at[--money->count];
    }
    return true;
}

bool money_add(Money *money, const Money *added, int64_t times) {
    Money sum = *money;
    EACH (coins, *added) {
        int64_t amount = 0;
        if (__builtin_mul_overflow(coins->amount, times, &amount) ||
            !money_add_coins(&sum, coins->currency, amount)) {
            return false;
        }
    }
    *money = sum;
    return true;
}

bool money_add_worth(const Content *content, Money *money, const Definition *family, Worth worth,
                     Rounding rounding) {
    Money sum = *money;
    EACH_IN (each, content->currencies) {
        const Currency *currency = as_currency(*each);
        if (currency->family != family) {
            continue;
        }
        const bool up = *each == family && rounding == ROUND_UP;
        const Worth coins = (worth + (up ? currency->worth - 1 : 0)) / currency->worth;
        if (coins > INT64_MAX || !money_add_coins(&sum, *each, (int64_t)coins)) {
            return false;
        }
        worth -= coins * currency->worth;
    }
    *money = sum;
    return true;
}

// Pays a value from the smallest coins up, and takes the change.
static bool pay_worth(const Content *content, Money *purse, const Definition *family, Worth owed) {
    for (size_t i = arrlenu(content->currencies); i-- > 0 && owed > 0;) {
        const Definition *each = content->currencies[i];
        const Currency *currency = as_currency(each);
        if (currency->family == family) {
            const Worth wanted = (owed + currency->worth - 1) / currency->worth;
            const int64_t paid = (int64_t)MIN(wanted, money_amount(purse, each));
            money_add_coins(purse, each, -paid);
            owed -= (Worth)paid * currency->worth;
        }
    }
    return owed <= 0 && money_add_worth(content, purse, family, -owed, ROUND_DOWN);
}

bool money_pay(const Content *content, Money *purse, const Money *price) {
    Money left = *purse;
    Money owed = *price;
    EACH (coins, *price) {
        const int64_t exact = MIN(coins->amount, money_amount(&left, coins->currency));
        money_add_coins(&left, coins->currency, -exact);
        money_add_coins(&owed, coins->currency, -exact);
    }
    EACH_IN (family, content->currencies) {
        if (!pay_worth(content, &left, *family, money_worth(&owed, *family))) {
            return false;
        }
    }
    if (money_spendable(&owed).count < owed.count) {
        return false;
    }
    *purse = left;
    return true;
}

void money_tidy(const Content *content, Money *money) {
    Money tidy = {0};
    EACH_IN (family, content->currencies) {
        const Worth worth = money_worth(money, *family);
        money_add_worth(content, &tidy, *family, worth, ROUND_DOWN);
        if (money_worth(&tidy, *family) != worth) {
            return;
        }
    }
    *money = tidy;
}

int64_t money_times_affordable(const Money *purse, const Money *price) {
    Worth times = INT64_MAX;
    EACH (coins, *price) {
        const Definition *family = as_currency(coins->currency)->family;
        const Worth each = money_worth(price, family);
        const Worth here = each > 0 ? money_worth(purse, family) / each : 0;
        times = MIN(times, here);
    }
    return (int64_t)times;
}

int64_t money_maximum(const Money *maximums, const Definition *currency) {
    const int64_t own = maximums ? money_amount(maximums, currency) : 0;
    return own > 0 ? own : as_currency(currency)->maximum;
}

void money_roll_up(const Content *content, Money *purse, const Money *maximums) {
    for (size_t i = arrlenu(content->currencies); i-- > 0;) {
        const Definition *larger = content->currencies[i];
        const Currency *currency = as_currency(larger);
        if (currency->family == larger || !as_currency(currency->smaller)->rolls_up) {
            continue;
        }
        // A lot is the fewest coins that exchange exactly: 5 for 2, at a rate of 2.5.
        const int64_t room = money_maximum(maximums, larger) - money_amount(purse, larger);
        const int64_t lots = MIN(money_amount(purse, currency->smaller) / currency->rate.above,
                                 room / currency->rate.below);
        if (lots > 0 && money_add_coins(purse, larger, lots * currency->rate.below)) {
            money_add_coins(purse, currency->smaller, -lots * currency->rate.above);
        }
    }
}

int64_t money_in_smallest(const Content *content, const Money *money) {
    EACH_IN (currency, content->currencies) {
        if (!as_currency(*currency)->premium) {
            return money_times_affordable(money,
                                          &(Money){{{as_currency(*currency)->family, 1}}, 1});
        }
    }
    return 0;
}
