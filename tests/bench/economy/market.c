// Dealing with other bots, by lots and orders.
#include "sim.h"

#include "features/mail/bid.h"
#include "features/mail/note.h"

#include <inttypes.h>
#include <math.h>
#include <sys/param.h>

enum { PATIENCE_HOURS = 9, MOST_LOTS = 6, LOT_SIZE = 12 };

#define ASKING 1.4 // times what a shop pays, which is half of what it charges
#define RAISE 1.4  // of the going price, when an order is left unfilled
#define EASING 0.97

bool act_buy_lot(Bot *bot, Step *step) {
    Entity *lot = entity_find(bot->sim->world, step->offer.lot);
    Entity **items =
        lot && lot->holder == bot->self->holder ? holding_list(lot, COLLECTION_CONTENTS) : NULL;
    if (items) {
        const Bot *seller = bot_named(bot->sim, as_note(lot)->author);
        const Bot *maker = bot_named(bot->sim, items[0]->item.owner);
        const double before = bot->purse;
        type(bot, FLOW_MARKET, "market buy %d*%" PRId64, MIN(step->count, (int)arrlen(items)),
             note_number(lot));
        ledger_deal(seller, bot, maker, step->flow == FLOW_MATERIALS, before - bot->purse);
        ledger_upkeep(bot, step->flow, before - bot->purse, true);
        bot->sim->ledger.lots += bot->purse < before;
        needs_dress(bot);
    }
    arrfree(items);
    return true;
}

static void take_mail(Bot *bot) {
    Entity **letters = notes_of(bot->self, NOTE_LETTER, NULL);
    if (letters) {
        type(bot, FLOW_MARKET, "mail take all");
    }
    arrfree(letters);
    letters = notes_of(bot->self, NOTE_LETTER, NULL);
    for (size_t i = arrlenu(letters); i-- > 0;) {
        if (holding_is_empty(letters[i])) {
            type(bot, FLOW_MARKET, "mail delete %" PRId64, note_number(letters[i]));
        }
    }
    arrfree(letters);
}

static void withdraw_stale(Bot *bot) {
    Entity **notes = notes_of(bot->self->holder, NOTE_ON_MARKET, entity_name(bot->self));
    EACH_IN (note, notes) {
        if (as_note(*note)->at + SECONDS(HOUR) * PATIENCE_HOURS > bot->sim->world->now) {
            continue;
        }
        if (as_note(*note)->kind == NOTE_BID) {
            bot->sim->markups[wanted_by(*note)->item->number] *= RAISE;
        } else {
            Entity **items = holding_list(*note, COLLECTION_CONTENTS);
            shun(bot, items ? items[0]->definition : NULL, PATIENCE_HOURS * HOUR);
            arrfree(items);
        }
        type(bot, FLOW_MARKET, "market take %" PRId64, note_number(*note));
    }
    arrfree(notes);
}

static void fill_order(Bot *bot, Entity *order) {
    const Wanted wanted = *wanted_by(order);
    Entity **goods = wanted_goods(bot->self, &wanted, (size_t)wanted.count);
    int spare = 0;
    EACH_IN (item, goods) {
        spare += !needs_keep(bot, *item);
    }
    if (spare > 0 && note_price(bot->sim, order) >=
                         usual_payment(bot->sim, wanted.item, item_effectiveness(goods[0]))) {
        const Bot *buyer = bot_named(bot->sim, as_note(order)->author);
        const double before = bot->purse;
        // The goods leave memory with a buyer who is away, so their maker is noted first.
        const Bot *maker = bot_named(bot->sim, goods[0]->item.owner);
        type(bot, FLOW_MARKET, "market fill %d*%" PRId64, spare, note_number(order));
        ledger_deal(bot, buyer, maker, as_item(wanted.item)->worn.count == 0, bot->purse - before);
        bot->sim->ledger.orders += bot->purse > before;
        double *markup = &bot->sim->markups[wanted.item->number];
        *markup = fmax(1.2, *markup * EASING);
    }
    arrfree(goods);
}

static void place_order(Bot *bot, const Definition *item, int count, int least) {
    Entity **orders = notes_of(bot->self->holder, NOTE_BID, entity_name(bot->self));
    EACH_IN (order, orders) {
        count -= wanted_by(*order)->item == item ? FAR : 0;
    }
    arrfree(orders);
    const double each =
        ceil(fmax(2, usual_payment(bot->sim, item, 0)) * bot->sim->markups[item->number]);
    count = (int)fmin(count, bot->purse / 2 / each);
    if (count > 0) {
        type(bot, FLOW_MARKET, "market order %d %s of %d for %.0f bronze", count, bare_name(item),
             MAX(least, 1), each);
    }
}

static void order_ingredients(Bot *bot) {
    Offer *offers = offers_for(bot);
    offers_add_orders(bot, &offers);
    const int times = making_cost(bot, offers, bot->project).times;
    for (Use use = 0; use < USE_COUNT; use++) {
        EACH (wanted, as_recipe(bot->project)->ingredients[use]) {
            const Offer *offer = offer_cheapest(bot, offers, wanted);
            if (offer && offer->way == WAY_ORDER) {
                place_order(bot, offer->item, wanted->count * (use == USE_TOOL ? 1 : times),
                            wanted->effectiveness);
            }
        }
    }
    arrfree(offers);
}

static bool is_on_sale(const Bot *bot, const Definition *item) {
    int count = 0;
    EACH_HELD (note, entity_held(bot->self->holder, &entity_type_note)) {
        EACH_HELD (held, holding_items(note, COLLECTION_CONTENTS)) {
            count += held->definition == item;
        }
    }
    return count >= (as_item(item)->worn.count > 0 ? 1 : LOT_SIZE);
}

// It puts up whatever the market is short of, unless that has lately failed to sell.
static void offer_lots(Bot *bot) {
    Entity **items = holding_list(bot->self, COLLECTION_CARRIED);
    for (size_t i = arrlenu(items); i-- > 0;) {
        if (needs_keep(bot, items[i])) {
            arrdel(items, i);
        }
    }
    Stack *stacks = item_stacks(items);
    EACH_IN (stack, stacks) {
        const Definition *item = stack->first->definition;
        const double each =
            ceil(ASKING * usual_payment(bot->sim, item, item_effectiveness(stack->first)));
        const bool single = as_item(item)->worn.count > 0 || stack->count == 1;
        if (each == 0 || stack->first->holder != bot->self || is_on_sale(bot, item) ||
            is_shunned(bot, item) ||
            notes_count(bot->self->holder, NOTE_LOT, entity_name(bot->self)) >= MOST_LOTS) {
            continue;
        }
        if (single) {
            type(bot, FLOW_MARKET, "market sell #%" PRIu64 " for %.0f bronze", stack->first->id,
                 each);
        } else {
            type(bot, FLOW_MARKET, "market sell %d %s for %.0f bronze",
                 MIN((int)stack->count, LOT_SIZE), bare_name(item), each);
        }
    }
    arrfree(stacks);
    arrfree(items);
}

bool act_market(Bot *bot, Step *step) {
    (void)step;
    withdraw_stale(bot);
    take_mail(bot);
    needs_dress(bot);
    Entity **orders = notes_of(bot->self->holder, NOTE_BID, NULL);
    EACH_IN (order, orders) {
        if (!note_is_by(*order, bot->self)) {
            fill_order(bot, *order);
        }
    }
    arrfree(orders);
    if (bot->project) {
        order_ingredients(bot);
    }
    const Definition *dream = needs_dream(bot);
    if (dream && notes_count(bot->self->holder, NOTE_BID, entity_name(bot->self)) == 0) {
        place_order(bot, dream, 1, as_item(dream)->effectiveness * 9 / 10);
    }
    offer_lots(bot);
    return true;
}
