// What a shop charges and pays.
//
// An item's price and offer are first scaled by its effectiveness over its definition's. Then come
// the shop's percentages and the customer's discount; but whatever those are, a shop never charges
// less, or pays more, than halfway between the two. That point depends on no modifier, so nothing
// bought from one shop, by anyone in any gear, can be sold for more to a shop with the same prices.
#pragma once

#include "fields.h"

typedef struct Quote {
    bool priced; // false if the item has no price, or one too great to count
    Money charge;
    Money payment;
} Quote;

Quote price_quote(const Content *content, const Shop *shop, const Variables *customer,
                  const Definition *item, int32_t effectiveness);

// Takes a percentage of a payment, but no less than one coin unless that is 0.
void price_scale_down(const Content *content, Money *payment, int32_t percentage);
