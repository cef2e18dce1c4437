// `market`, which also stands in for `list`, `buy` and `sell` where there is no shop.
#include "base/text.h"
#include "bid.h"
#include "commands/items/goods.h"
#include "features/shops/fields.h"
#include "features/shops/shop.h"
#include "market.h"
#include "prices.h"
#include "reading.h"
#include "rules/sight/sight.h"
#include "world/items/holding.h"

#include <inttypes.h>
#include <sys/param.h>

static Entity *sample_of(const Entity *lot) {
    return holding_items(lot, COLLECTION_CONTENTS).first;
}

static void add_lot(const Call *call, const Entity *lot, Buffer *out) {
    const Entity *sample = sample_of(lot);
    const size_t count = holding_items(lot, COLLECTION_CONTENTS).count;
    const Money price = market_price(call->world, lot, 1);
    buffer_printf(out, "%3" PRId64 ". ", note_number(lot));
    Buffer goods = {0};
    sentence_add(&goods, "$1", arg_counted(sample ? entity_name(sample) : N_("nothing"), count));
    if (sample && !entity_is_dormant(sample)) {
        sight_add_provenance(sample, &goods);
    }
    sentence_add(out, count > 1 ? N_("$1: $2 each, from $3\n") : N_("$1: $2, from $3\n"),
                 arg_taken(&goods), arg_money(&price), as_note(lot)->author);
}

// Words pick lots by their goods or their seller, and a number picks one.
static bool is_asked_for(const Entity *lot, const char *words) {
    int64_t number = 0;
    if (selector_number(words, &number)) {
        return note_number(lot) == number;
    }
    return !*words || text_equal(words, as_note(lot)->author) ||
           (sample_of(lot) && fit_name(words, entity_name(sample_of(lot))));
}

static const char *empty_list_text(const Call *call, const char *words) {
    if (*words) {
        return N_("Nothing like that is on the stalls.");
    }
    if (call->actor->holder->definition->instance) {
        return N_("The shopfront is empty. Its tenant can 'sell THINGS for PRICE'.");
    }
    return N_("The stalls are empty. Type 'market sell THINGS for PRICE'.");
}

static void list_lots(const Call *call, const char *words) {
    Entity **lots = market_lots(call->actor);
    Buffer screen = {0};
    Entity *last = NULL;
    size_t shown = 0;
    EACH_IN (lot, lots) {
        if (is_asked_for(*lot, words)) {
            add_lot(call, *lot, &screen);
            last = sample_of(*lot);
            shown++;
        }
    }
    if (*words && shown == 1 && last && !entity_is_dormant(last)) {
        sight_add_item_details(call->world, call->actor, last, &screen);
    }
    const size_t bids = bids_add_list(call, words, &screen);
    if (bids > 0) {
        sentence_add(&screen,
                     "To sell to one who wants something, type 'market fill' and its number.\n");
    }
    if (shown > 0) {
        sentence_add(&screen, "Type 'market buy' and a number, or 'market' and one to learn more.");
    } else if (bids == 0) {
        sentence_add(&screen, empty_list_text(call, words));
    }
    notify_screen(call->actor, &screen);
    arrfree(lots);
}

static void buy_lot(const Call *call, const char *text) {
    Selector selector;
    Error error;
    if (!selector_parse(text, &selector, &error)) {
        notify(call->actor, "$1", error.text);
    } else if (!notes_is_number(selector.words)) {
        notify(call->actor, "Nothing is bought yet: a lot is bought by its number.");
        list_lots(call, selector.words);
    } else {
        Entity *lot = notes_find(call, NOTE_LOT, selector.words);
        if (lot) {
            const size_t stock = holding_items(lot, COLLECTION_CONTENTS).count;
            market_buy(call->world, call->actor, lot,
                       selector.count == SIZE_MAX ? stock : MAX(selector.count, 1));
        }
    }
}

static void sell_lot(const Call *call, const char *text) {
    Goods goods = {0};
    Money price;
    Error error;
    static const Syntax syntax = {{SCOPE_CARRIED | SCOPE_SEVERAL, NULL},
                                  .prepositions = " for at "};
    const Parts parts = split_argument(call, text, &syntax);
    if (parts.split != SPLIT_STATED) {
        notify(call->actor,
               "Name your price for each, after 'for': 'market sell 3 potion for 20 bronze'.");
    } else if (!money_parse(call->world->content, parts.second, &price, &error)) {
        notify(call->actor, "$1. For instance: 'market sell potion for 20 bronze'.", error.text);
    } else if (goods_find(call, parts.first, (Place){.holder = call->actor}, &goods)) {
        market_offer(call->world, call->actor, &goods, &price);
    }
    arrfree(goods.items);
}

enum { BUY, SELL, TAKE, BROWSE, ORDER, FILL, PRICES };

static void run_market_verb(const Call *call, int verb, const char *rest) {
    if (!command_can_see(call) || !market_is_open(call->actor)) {
        return;
    }
    if (verb == BUY && *rest) {
        buy_lot(call, rest);
    } else if (verb == SELL) {
        sell_lot(call, rest);
    } else if (verb == TAKE) {
        Entity *lot = notes_find(call, NOTE_ON_MARKET, rest);
        if (lot) {
            market_withdraw(call->world, call->actor, lot);
        }
    } else if (verb == ORDER) {
        bid_place(call, rest);
    } else if (verb == FILL) {
        bid_fill(call, rest);
    } else if (verb == PRICES) {
        prices_show(call, rest);
    } else {
        list_lots(call, word_means(rest, "me") ? entity_name(call->actor) : rest);
    }
}

static void market(const Call *call) {
    static const char *const verbs[] = {
        TYPED_("buy"),   TYPED_("sell"), TYPED_("take"),   TYPED_("list"),
        TYPED_("order"), TYPED_("fill"), TYPED_("prices"), NULL};
    const char *rest = NULL;
    const int verb = command_take_verb(call, verbs, &rest);
    run_market_verb(call, verb, rest);
}

static bool offers_market(const Call *call, const Entity *thing) {
    (void)call;
    return is_room(thing) && as_room(thing->definition)->flags & market_flag.bit;
}

const Command command_market = {
    .name = "market",
    .alias = "stall",
    .usage = "[WORD | SELLER | buy [COUNT*]NUMBER | sell THINGS for PRICE | order [COUNT] THING "
             "[of QUALITY] for PRICE | fill [COUNT*]NUMBER | take NUMBER | prices THING]",
    .summary = N_("At a market, see what players have for sale, buy it, or leave your own goods to "
                  "sell, or an order to buy, while you are away."),
    .run = market,
    .offers = offers_market,
    .peaceful = true,
};

bool market_take_command(const Call *call) {
    static const Command *const commands[] = {
        [BUY] = &command_buy, [SELL] = &command_sell, [BROWSE] = &command_list};
    const Definition *room = call->actor->holder->definition;
    for (int verb = BUY; verb <= BROWSE; verb++) {
        if (call->command == commands[verb] && as_room(room)->flags & market_flag.bit &&
            !definition_exists(room_shop(room)) && !call->actor->being.foe) {
            run_market_verb(call, verb, call->argument);
            return true;
        }
    }
    return false;
}
