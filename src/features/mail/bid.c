#include "bid.h"

#include "commands/naming/selector.h"
#include "content/kinds/item.h"
#include "features/crafting/pride.h"
#include "mail.h"
#include "market.h"
#include "reading.h"
#include "rules/beings/spam_limit.h"
#include "rules/items/confirm.h"
#include "rules/items/transfer.h"
#include "world/beings/character.h"
#include "world/items/holding.h"
#include "world/items/item.h"

#include <string.h>
#include <sys/param.h>

static const StateField wanted_fields[] = {
    {"wants", offsetof(Wanted, item), STATE_DEFINITION, .kind = KIND_ITEM},
    {"wanted", offsetof(Wanted, count), .type = STATE_INT32},
    {MEMBER(Wanted, least), .type = STATE_INT32},
};

const Component wanted_component = {ENTITY_NOTE, STATE_TABLE(Wanted, wanted_fields)};

static void add_wanted(const Argument *argument, Buffer *out) {
    const Wanted *wanted = argument->subject;
    sentence_add(out, wanted->least > 0 ? N_("$1 of effectiveness $2 or more") : "$1",
                 arg_counted(definition_exists(wanted->item) ? as_thing(wanted->item)->name
                                                             : N_("something"),
                             (size_t)wanted->count),
                 wanted->least);
}

Argument arg_wanted(const Wanted *wanted) {
    return (Argument){add_wanted, .subject = wanted};
}

// Cuts "of quality 40", or "effectiveness 40" or "of 40", off the end of a text, and returns the
// number.
static int64_t cut_quality(char *text) {
    static const char *const markers[] = {TYPED_("quality"), TYPED_("effectiveness"),
                                          TYPED_("of"),      TYPED_("least"),
                                          TYPED_("at"),      NULL};
    int64_t least = 0;
    char *end = strrchr(text, ' ');
    if (!end || !text_to_integer(end + 1, &least)) {
        return 0;
    }
    char *const number = end;
    for (char *word = NULL; (word = memrchr(text, ' ', (size_t)(end - text))); end = word) {
        *end = '\0';
        const bool is_marker = word_index(markers, word + 1) >= 0;
        *end = ' ';
        if (!is_marker) {
            break;
        }
    }
    if (end == number) {
        return 0;
    }
    *end = '\0';
    return least;
}

// Returns an array of the items that some words fit best, each of another name. Those that suit win
// a tie, and then those that the actor has in hand.
static const Definition **items_named(const Call *call, const char *words,
                                      bool (*suits)(const Definition *item)) {
    const Definition **found = NULL;
    IdTable held = {0};
    int best = 1;
    EACH_ITEM (item, call->actor) {
        id_table_put(&held, (uintptr_t)item->definition, item);
    }
    EACH_IN (item, content_all(call->world->content, KIND_ITEM)) {
        const Fit fit = definition_is_draft(*item) ? FIT_NONE : fit_definition(words, *item);
        const int merit = fit > FIT_SHOWN ? 4 * (int)fit + 2 * suits(*item) +
                                                (id_table_get(&held, (uintptr_t)*item) != NULL)
                                          : 0;
        if (merit > best) {
            ARRAY_CLEAR(found);
            best = merit;
        }
        if (merit == best &&
            (arrlenu(found) == 0 || strcmp(as_thing(*item)->name, as_thing(found[0])->name) != 0)) {
            arrput(found, *item);
        }
    }
    id_table_free(&held);
    return found;
}

static const Definition *item_named(const Call *call, const char *words,
                                    bool (*suits)(const Definition *item), const char *unsuited) {
    enum { MOST_OFFERED = 8 };
    const Definition **found = items_named(call, words, suits);
    const Definition *item = NULL;
    if (!found) {
        notify(call->actor, "Nobody could bring you anything called '$1'.", arg_clipped(words, 60));
    } else if (!suits(found[0])) {
        notify(call->actor, unsuited, as_thing(found[0])->name);
    } else if (arrlenu(found) > 1) {
        Phrases names = {.alternatives = true};
        EACH_OF (each, found, MIN(arrlenu(found), MOST_OFFERED)) {
            buffer_add(phrases_next(&names), translate(as_thing(*each)->name));
        }
        notify(call->actor,
               arrlenu(found) > MOST_OFFERED ? N_("Which do you mean? There are many, such as $1.")
                                             : N_("Which do you mean: $1?"),
               &names);
    } else {
        item = found[0];
    }
    arrfree(found);
    return item;
}

bool wanted_read(const Call *call, const char *text, bool (*suits)(const Definition *item),
                 const char *unsuited, Wanted *wanted) {
    const int32_t most = mail_rules(call->world->content)->parcel;
    char *words = text_trim(call_copy(call, text));
    const int64_t least = cut_quality(words);
    Selector selector;
    Error error;
    if (!selector_parse(words, &selector, &error)) {
        return refuse(call->actor, "$1", error.text);
    }
    if (selector.count > (size_t)most || least < 0 || least > EFFECTIVENESS_LIMIT) {
        return refuse(call->actor, "Ask for up to $1 things, of an effectiveness up to $2.", most,
                      EFFECTIVENESS_LIMIT);
    }
    *wanted = (Wanted){item_named(call, selector.name, suits, unsuited),
                       (int32_t)MAX(selector.count, 1), (int32_t)least};
    return wanted->item != NULL;
}

static bool can_be_traded(const Definition *item) {
    return !(as_item(item)->flags & ITEM_FIXED) && as_item(item)->lasts == 0;
}

static void place(World *world, Entity *buyer, const Wanted *wanted, Coins each) {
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

// The quality may come before the price or after it.
bool wanted_read_priced(const Call *call, const char *text, Wanted *wanted, Coins *each) {
    char *goods = call_copy(call, text);
    const int64_t least = cut_quality(goods);
    char *price_text = word_find(goods, "for");
    Money price;
    Error error;
    *each = (Coins){0};
    if (price_text) {
        *price_text = '\0';
        if (!money_parse(call->world->content, word_past(price_text), &price, &error)) {
            return refuse(call->actor, "$1.", error.text);
        }
    }
    return wanted_read(
               call,
               least ? call_format(call, "%s of %d", goods, (int)MIN(least, INT32_MAX)) : goods,
               can_be_traded, N_("$1 can't be ordered: it is fixed in place, or does not last."),
               wanted) &&
           (!price_text || market_read_price(call->actor, &price, each));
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
        place(call->world, call->actor, &wanted, each);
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

static int least_first(const void *one, const void *other) {
    const Entity *a = *(Entity *const *)one;
    const Entity *b = *(Entity *const *)other;
    const int lead = match_would_waste(a) != match_would_waste(b)
                         ? match_would_waste(a) - match_would_waste(b)
                         : item_effectiveness(a) - item_effectiveness(b);
    return lead ? lead : a->id < b->id ? -1 : 1;
}

Entity **wanted_goods(const Entity *seller, const Wanted *wanted, size_t most) {
    Entity **items = NULL;
    EACH_HELD (item, holding_items(seller, COLLECTION_CARRIED)) {
        if (definition_is(item->definition, wanted->item) &&
            item_usable_effectiveness(item, NULL) >= wanted->least && holding_is_empty(item) &&
            !disguise_is_on(item) && item->item.condition.charges_used == 0) {
            arrput(items, item);
        }
    }
    ARRAY_SORT(items, least_first);
    ARRAY_TRUNCATE(items, MIN(arrlenu(items), most));
    return items;
}

static void sell_to(World *world, Entity *seller, Entity *buyer, Entity *bid,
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
    prices_note(world, items[0], arrlenu(items), &each);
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
    Entity *buyer = NULL;
    if (note_is_by(bid, call->actor)) {
        notify(call->actor, "That is your own; 'market take $1' has your money back.",
               note_number(bid));
    } else if (arrlenu(items) == 0) {
        notify(call->actor, "You are carrying nothing that would do: it is for $1.",
               arg_wanted(wanted_by(bid)));
    } else if (pride_is_masterwork(arrlast(items)) &&
               !confirm_loss(call->actor, N_("That would sell $1, for good."), items, NULL)) {
        arrfree(items);
        return;
    } else if (!(buyer = character_visit(call->world, as_note(bid)->author, &error))) {
        notify(call->actor, "$1", error.text);
    } else {
        sell_to(call->world, call->actor, buyer, bid, items);
        character_end_visit(call->world, buyer);
    }
    arrfree(items);
}
