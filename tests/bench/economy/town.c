// Selling to guilds and shops.
#include "sim.h"

#include "features/crafting/match.h"
#include "features/shops/shop.h"

enum { MOST_SHOPS = 3 };

// Returns an array for the caller to free.
static Entity **surplus_of(const Bot *bot) {
    Entity **items = NULL;
    EACH_HELD (item, holding_items(bot->self, COLLECTION_CARRIED)) {
        if (!needs_keep(bot, item)) {
            arrput(items, item);
        }
    }
    return items;
}

static bool act_fill_orders(Bot *bot, Step *step) {
    const OrderBook *book = as_order_book(step->offer.source);
    for (int number = 1; number <= book->offers; number++) {
        const double before = bot->purse;
        type(bot, FLOW_GUILDS, "orders fill %d", number);
        ledger_sale(bot, TO_GUILDS, bot->purse - before);
        bot->sim->ledger.guild_orders += bot->purse > before;
    }
    shun(bot, step->offer.source, book->rotates / 2);
    return true;
}

static bool could_fill(const Bot *bot, const GuildOrder *order) {
    EACH (wanted, order->wants) {
        int count = 0;
        EACH_HELD (item, holding_items(bot->self, COLLECTION_CARRIED)) {
            count += item->item.owner && ingredient_accepts(wanted, item);
        }
        if (count < wanted->count) {
            return false;
        }
    }
    return true;
}

static const Site *guild_to_try(const Bot *bot) {
    EACH_IN (site, bot->sim->atlas.books) {
        EACH (order, as_order_book(site->what)->orders) {
            if (!is_shunned(bot, site->what) &&
                route_seconds(bot, site->room) < SPELL_SECONDS / 8.0 && could_fill(bot, order)) {
                return site;
            }
        }
    }
    return NULL;
}

static bool act_sell(Bot *bot, Step *step) {
    if (!shop_is_open(bot->self)) {
        shun(bot, step->room, SPELL_SECONDS);
        return true;
    }
    Entity **items = surplus_of(bot);
    EACH_IN (item, items) {
        if (shop_pays(bot, step->room, (*item)->definition, item_effectiveness(*item), 1) > 0) {
            const Bot *maker = bot_named(bot->sim, (*item)->item.owner);
            const double before = bot->purse;
            type_on(bot, FLOW_SHOPS, "sell", *item);
            ledger_sale(maker, TO_SHOPS, bot->purse - before);
        }
    }
    arrfree(items);
    return true;
}

// The shop that pays most for the goods, less the walk; or NULL if none is worth it.
static const Definition *shop_to_try(const Bot *bot, Entity *const *items) {
    Stack *stacks = item_stacks(items);
    const Definition *best = NULL;
    double most = 0;
    EACH_IN (room, bot->sim->atlas.shops) {
        const double walk = route_seconds(bot, *room);
        double gain = -bot->wage * walk;
        EACH_IN (stack, stacks) {
            gain += shop_pays(bot, *room, stack->first->definition,
                              item_effectiveness(stack->first), (double)stack->count);
        }
        if (gain > most && walk < FAR) {
            most = gain;
            best = *room;
        }
    }
    arrfree(stacks);
    return best;
}

bool act_go_selling(Bot *bot, Step *step) {
    Entity **items = surplus_of(bot);
    const Site *guild = bot->trade == MAKER ? guild_to_try(bot) : NULL;
    const Definition *shop = step->count < MOST_SHOPS ? shop_to_try(bot, items) : NULL;
    if (guild) {
        arrput(bot->steps,
               ((Step){act_fill_orders, guild->room, .offer = {.source = guild->what}}));
    } else if (shop) {
        arrput(bot->steps, ((Step){act_sell, .room = shop}));
    }
    if (guild || shop) {
        arrput(bot->steps, ((Step){act_go_selling, .count = step->count + !guild}));
    } else {
        EACH_IN (item, items) {
            type_on(bot, FLOW_SHOPS, "drop", *item);
        }
    }
    arrfree(items);
    return true;
}
