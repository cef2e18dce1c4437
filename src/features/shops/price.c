#include "price.h"

#include "content/kinds/item.h"

#include <sys/param.h>

enum { PERCENT = 100, PERCENT_LIMIT = 10000 };

// What is left of a Worth's range once it has been multiplied by both percentages.
#define WORTH_LIMIT ((Worth)1 << 100U)

typedef struct Terms {
    const Money *price;
    const Money *offer;
    Ratio quality;
    Ratio charges;
    Ratio pays;
} Terms;

static Worth scale(Worth worth, Ratio ratio, Rounding rounding) {
    return (worth * ratio.above + (rounding == ROUND_UP ? ratio.below - 1 : 0)) / ratio.below;
}

// Adds a value: in the coins that the builder wrote, if that is what they come to.
static bool add_as_written(const Content *content, Money *money, const Definition *family,
                           Worth worth, const Money *written, Rounding rounding) {
    if (!written || money_worth(written, family) != worth) {
        return money_add_worth(content, money, family, worth, rounding);
    }
    EACH (coins, *written) {
        if (as_currency(coins->currency)->family == family) {
            money_add_coins(money, coins->currency, coins->amount);
        }
    }
    return true;
}

static bool quote_family(const Content *content, const Terms *terms, const Definition *family,
                         Quote *quote) {
    const Worth listed = money_worth(terms->price, family);
    const Worth usual = as_currency(family)->premium ? 0 : listed / 2;
    const Worth offered = terms->offer ? money_worth(terms->offer, family) : usual;
    const Worth price = scale(listed, terms->quality, ROUND_UP);
    const Worth offer = scale(MIN(offered, listed), terms->quality, ROUND_DOWN);
    if (price > WORTH_LIMIT) {
        return false;
    }
    const Worth halfway = (price + offer) / 2;
    const Worth charge = scale(price, terms->charges, ROUND_UP);
    const Worth payment = scale(offer, terms->pays, ROUND_DOWN);
    return add_as_written(content, &quote->charge, family, MAX(charge, (price + offer + 1) / 2),
                          terms->price, ROUND_UP) &&
           add_as_written(content, &quote->payment, family, MIN(payment, halfway), terms->offer,
                          ROUND_DOWN);
}

static Terms terms_of(const Content *content, const Shop *shop, const Variables *customer,
                      const Definition *item) {
    const int64_t discount =
        variables_evaluate(customer, shop_rules(content)->discount, NULL, -PERCENT, PERCENT);
    const int64_t charges = variables_evaluate(customer, shop->charges, NULL, 0, PERCENT_LIMIT);
    const int64_t pays = variables_evaluate(customer, shop->pays, NULL, 0, PERCENT_LIMIT);
    Terms terms = {.price = item_prices(item)->price,
                   .offer = item_prices(item)->offer,
                   .quality = {1, 1},
                   .charges = {charges * (PERCENT - discount), (int64_t)PERCENT * PERCENT},
                   .pays = {pays * (PERCENT + discount), (int64_t)PERCENT * PERCENT}};
    EACH (ware, shop->sells) {
        if (ware->item == item && ware->price) {
            terms.price = ware->price;
        }
        if (ware->item == item && ware->offer) {
            terms.offer = ware->offer;
        }
    }
    return terms;
}

Quote price_quote(const Content *content, const Shop *shop, const Variables *customer,
                  const Definition *item, int32_t effectiveness) {
    Terms terms = terms_of(content, shop, customer, item);
    if (as_item(item)->effectiveness > 0) {
        terms.quality = (Ratio){effectiveness, as_item(item)->effectiveness};
    }
    Quote quote = {.priced = terms.price && terms.price->count > 0};
    EACH_IN (currency, content->currencies) {
        if (quote.priced && as_currency(*currency)->family == *currency) {
            quote.priced = quote_family(content, &terms, *currency, &quote);
        }
    }
    return quote;
}

void price_scale_down(const Content *content, Money *payment, int32_t percentage) {
    const Money whole = *payment;
    if (percentage == PERCENT) {
        return;
    }
    *payment = (Money){0};
    EACH_IN (family, content->currencies) {
        const Worth worth = money_worth(&whole, *family);
        const Worth least = worth > 0 && percentage > 0 ? as_currency(*family)->worth : 0;
        money_add_worth(content, payment, *family, MAX(worth * percentage / PERCENT, least),
                        ROUND_DOWN);
    }
}
