// A buy order holds its buyer's money. Whoever fills it is paid from that, and the goods are
// mailed to the buyer.
#include "bid.h"

#include "commands/naming/selector.h"
#include "features/crafting/workmanship.h"
#include "mail.h"
#include "market.h"
#include "prices.h"
#include "reading.h"
#include "rules/beings/spam_limit.h"
#include "rules/items/confirm.h"
#include "rules/items/transfer.h"
#include "world/beings/character.h"
#include "world/items/holding.h"

#include <sys/param.h>

static void place_bid(World *world, Entity *buyer, const Wanted *wanted, Coins each) {
    Entity *bid = note_make_on_market(world, buyer->holder, NOTE_BID, entity_name(buyer), each);
    *(Wanted *)component_change(world, bid, &wanted_component) = *wanted;
    const Money total = market_price(world, bid, (size_t)wanted->count);
    const Money price = market_price(world, bid, 1);
    if (!carrying_move_all(world, buyer, &(Goods){.money = total}, (Place){.holder = buyer},
                           note_contents(bid))) {
        note_take_back(world, bid);
        return;
    }
    notify(buyer,
           "You offer $1 each for $2, as number $3. The market holds your $4, and the goods will "
           "come by post.",
           arg_money(&price), arg_wanted(wanted), note_number(bid), arg_money(&total));
}

void bid_place(const Call *call, const char *text) {
    Wanted wanted;
    Coins each;
    if (!word_find(text, "for")) {
        notify(call->actor, "Name your price for each, after 'for': 'market order 5 iron ingot of "
                            "quality 40 for 30 bronze'.");
    } else if (wanted_read_priced(call, text, &wanted, &each) &&
               market_has_space(call->world, call->actor) &&
               spam_limit_allows(call->world, call->actor, SPAM_WRITING)) {
        place_bid(call->world, call->actor, &wanted, each);
    }
}

static bool is_open(const Entity *bid) {
    return definition_exists(wanted_by(bid)->item) &&
           definition_exists(as_note(bid)->price.currency);
}

size_t bids_add_list(const Call *call, const char *words, Buffer *out) {
    Entity **bids = notes_of(call->actor->holder, NOTE_BID, NULL);
    int64_t number = 0;
    size_t shown = 0;
    EACH_IN (bid, bids) {
        const bool asked = selector_number(words, &number)
                               ? note_number(*bid) == number
                               : !*words || text_equal(words, as_note(*bid)->author) ||
                                     fit_definition(words, wanted_by(*bid)->item);
        if (asked && (is_open(*bid) || note_is_by(*bid, call->actor))) {
            const Money price = market_price(call->world, *bid, 1);
            buffer_printf(out, "%3lld. ", (long long)note_number(*bid));
            sentence_add(out, "$1 wants $2, and pays $3 each\n", as_note(*bid)->author,
                         arg_wanted(wanted_by(*bid)), arg_money(&price));
            shown++;
        }
    }
    arrfree(bids);
    return shown;
}

static void sell_to_bidder(World *world, Entity *seller, Entity *buyer, Entity *bid,
                           Entity *const *items) {
    const Money each = market_price(world, bid, 1);
    const Money total = market_price(world, bid, arrlenu(items));
    Entity *parcel = note_make(world, buyer, NOTE_DELIVERY, entity_name(seller),
                               N_("This fills your order at the market."));
    Transfer transfer = {.world = world, .actor = seller};
    transfer_take_money(&transfer, note_contents(bid), &total);
    transfer_give_money(&transfer, (Place){.holder = seller}, &total);
    EACH_IN (item, items) {
        transfer_move(&transfer, *item, note_contents(parcel));
    }
    if (!transfer_finish(&transfer)) {
        entity_destroy(world, parcel);
        return;
    }
    message_to_room(seller->holder, &(Message){N_("$n sell$(s) $o to $t, for $m."), seller,
                                               .item = items[0], .count = arrlenu(items),
                                               .money = &total, .text = entity_name(buyer)});
    mail_announce(parcel);
    prices_record_sale(world, items[0], arrlenu(items), &each);
    ((Wanted *)component_change(world, bid, &wanted_component))->count -= (int32_t)arrlenu(items);
    if (holding_is_empty(bid)) {
        entity_destroy(world, bid);
    }
}

void bid_fill(const Call *call, const char *text) {
    Selector selector;
    Error error;
    if (!selector_parse(text, &selector, &error)) {
        notify(call->actor, "Give the number of the order.");
        return;
    }
    Entity *bid = notes_find(call, NOTE_BID, selector.words);
    if (!bid) {
        return;
    }
    const size_t wanted = is_open(bid) ? (size_t)wanted_by(bid)->count : 0;
    Entity **items = wanted_goods(call->actor, wanted_by(bid),
                                  selector.count > 0 ? MIN(selector.count, wanted) : wanted);
    if (note_is_by(bid, call->actor)) {
        notify(call->actor, "That is your own; 'market take $1' has your money back.",
               note_number(bid));
    } else if (arrlenu(items) == 0) {
        notify(call->actor, "You are carrying nothing that would do: it is for $1.",
               arg_wanted(wanted_by(bid)));
    } else if (!workmanship_is_masterwork(arrlast(items)) ||
               confirm_loss(call->actor, N_("That would sell $1, for good."), items, NULL)) {
        Entity *buyer = character_visit(call->world, as_note(bid)->author, &error);
        if (buyer) {
            sell_to_bidder(call->world, call->actor, buyer, bid, items);
            character_end_visit(call->world, buyer);
        } else {
            notify(call->actor, "$1", error.text);
        }
    }
    arrfree(items);
}
