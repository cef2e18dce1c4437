// Picking ingredients for a player.
#include "content/kinds/item.h"
#include "features/shops/fields.h"
#include "match.h"
#include "world/items/holding.h"
#include "world/items/item.h"

// Only to put things in order, so currencies of different families are simply added.
static double value_of(const Entity *item) {
    const Item *defined = as_item(item->definition);
    const Money price = money_spendable(item_prices(item->definition)->price);
    double value = 0;
    EACH (coins, price) {
        value += (double)coins->amount * (double)as_currency(coins->currency)->worth;
    }
    return defined->effectiveness > 0 ? value * item_effectiveness(item) / defined->effectiveness
                                      : value;
}

// What has runes or contents comes last of all.
static int cheapest_first(const void *one, const void *other) {
    const Entity *a = *(Entity *const *)one;
    const Entity *b = *(Entity *const *)other;
    const double leads[] = {holding_is_empty(b) - holding_is_empty(a), value_of(a) - value_of(b),
                            item_effectiveness(a) - item_effectiveness(b), a->id < b->id ? -1 : 1};
    const double *lead = leads;
    while (*lead == 0) {
        lead++;
    }
    return *lead < 0 ? -1 : 1;
}

Match match_cheapest(const Entity *crafter, const Recipe *recipe, size_t times) {
    Entity **items = NULL;
    EACH_HELD (item, holding_items(crafter, COLLECTION_CARRIED)) {
        bool useful = false;
        for (Use use = 0; use < USE_COUNT; use++) {
            EACH (ingredient, recipe->ingredients[use]) {
                useful = useful || definition_is(item->definition, ingredient->wanted);
            }
        }
        if (useful) {
            arrput(items, item);
        }
    }
    ARRAY_SORT(items, cheapest_first);
    return match_among(items, recipe, times);
}
