#include "shop.h"

#include "commands/naming/pronoun.h"
#include "content/kinds/item.h"
#include "content/kinds/pool.h"
#include "features/feature.h"
#include "glut.h"
#include "price.h"
#include "rules/items/confirm.h"
#include "rules/items/transfer.h"
#include "rules/programs/event.h"
#include "world/beings/being.h"
#include "world/items/disguise.h"
#include "world/items/holding.h"
#include "world/items/item.h"
#include "world/items/own_attribute.h"
#include "world/message.h"
#include "world/perception.h"
#include "world/rooms/calendar.h"
#include "world/rooms/room.h"
#include "world/storage/census.h"
#include "world/storage/report.h"

enum { PURCHASE_LIMIT = 1000 };

// The period for which a room's rotating goods were drawn.
static const StateField rotation_fields[] = {{"rotation", 0, .type = STATE_INT64}};
const Component rotation_component = {ENTITY_ROOM, STATE_TABLE(int64_t, rotation_fields)};

static const Shop *shop_of(const Entity *customer) {
    return as_shop(room_shop(customer->holder->definition));
}

// The goods are changed when the first customer of a period comes, so an idle shop costs nothing.
static void rotate(World *world, Entity *room, const Shop *shop) {
    const int64_t period = world->now / SECONDS(shop->rotates);
    if (*(const int64_t *)component_of(room, &rotation_component) == period ||
        !definition_exists(shop->rotating)) {
        return;
    }
    for (Entity *old = NULL; (old = holding_items(room, COLLECTION_ROTATING).first);) {
        entity_destroy(world, old);
    }
    Loot loot = pool_draw(world->content, shop->rotating, 1, &world->random);
    EACH_IN (item, loot.items) {
        if (census_allows(world, *item, 1)) {
            holding_make(world, *item, (Place){.holder = room, .collection = COLLECTION_ROTATING});
        }
    }
    loot_free(&loot);
    *(int64_t *)component_change(world, room, &rotation_component) = period;
}

// Returns the room or the keeper whose hours keep a shop shut; or NULL.
static const Definition *off_hours(const Entity *customer) {
    const World *world = customer->holder->room.world;
    const Definition *const keepers[] = {customer->holder->definition, shop_of(customer)->keeper};
    EACH_OF (each, keepers, COUNT_OF(keepers)) {
        if (*each && !calendar_is_open(world, *each)) {
            return *each;
        }
    }
    return NULL;
}

// Returns why the customer cannot trade here, as a template; or NULL.
static const char *why_closed(const Entity *customer) {
    const Definition *shop = room_shop(customer->holder->definition);
    if (customer->being.foe) {
        return N_("Not in the middle of a fight!");
    }
    if (!definition_exists(shop)) {
        return N_("There is no shop here.");
    }
    if (as_shop(shop)->keeper && !knows_mobile_is_here(customer, as_shop(shop)->keeper)) {
        return N_("There is nobody here to serve you.");
    }
    return off_hours(customer) ? N_("The shop is shut until $1 o'clock; see 'time'.") : NULL;
}

bool shop_is_open(const Entity *customer) {
    return !why_closed(customer);
}

const Definition *shop_for(World *world, const Entity *customer) {
    const char *reason = why_closed(customer);
    if (reason) {
        const Definition *shut =
            definition_exists(room_shop(customer->holder->definition)) ? off_hours(customer) : NULL;
        notify(customer, reason, shut ? calendar_opening(world, shut) : 0);
        return NULL;
    }
    rotate(world, customer->holder, shop_of(customer));
    return room_shop(customer->holder->definition);
}

static Quote quote_for(const World *world, const Entity *customer, const Definition *item,
                       int32_t effectiveness) {
    Variables variables;
    being_variables(world, customer, &variables);
    return price_quote(world->content, shop_of(customer), &variables, item, effectiveness);
}

static void add_listing(World *world, const Entity *customer, Listing listing, Listing **listings) {
    const int32_t effectiveness = listing.sample
                                      ? item_usable_effectiveness(listing.sample, NULL)
                                      : ware_effectiveness(listing.definition, listing.variation);
    const Quote quote = quote_for(world, customer, listing.definition, effectiveness);
    listing.price = quote.charge;
    if (quote.priced) {
        arrput(*listings, listing);
    }
}

Listing *shop_list(World *world, const Entity *customer) {
    static const Collection shelves[] = {COLLECTION_ROTATING, COLLECTION_SECOND_HAND};
    Listing *listings = NULL;
    EACH (ware, shop_of(customer)->sells) {
        if (definition_exists(ware->item)) {
            add_listing(world, customer,
                        (Listing){.definition = ware->item,
                                  .variation = &ware->variation,
                                  .count = SIZE_MAX},
                        &listings);
        }
    }
    EACH_OF (shelf, shelves, COUNT_OF(shelves)) {
        Entity **items = holding_list(customer->holder, *shelf);
        Stack *stacks = item_stacks(items);
        // The oldest first, so that what is sold to the shop does not renumber its list.
        for (size_t i = arrlenu(stacks); i-- > 0;) {
            add_listing(world, customer,
                        (Listing){.definition = stacks[i].first->definition,
                                  .sample = stacks[i].first,
                                  .count = stacks[i].count},
                        &listings);
        }
        arrfree(stacks);
        arrfree(items);
    }
    return listings;
}

// The customer alone is told the sum.
static void tell_deal(const Entity *customer, const char *verb, const Entity *item, size_t count,
                      const Money *sum) {
    Message message = {N_("$n $v $o for $m."), .actor = customer, .verb = verb,
                       .item = item,           .count = count,    .money = sum};
    message_to(customer, &message);
    message.template = N_("$n $v $o.");
    message_to_others(&message);
}

// Constant goods are made afresh, and the others come off their shelf.
static void plan_delivery(Transfer *transfer, Entity *customer, const Listing *listing,
                          size_t count) {
    const Place hands = {.holder = customer};
    if (!listing->sample) {
        for (size_t i = 0; i < count; i++) {
            transfer_make(transfer, listing->definition, hands);
        }
        return;
    }
    size_t planned = 0;
    EACH_HELD (item, holding_items(customer->holder, listing->sample->item.collection)) {
        if (planned < count && items_stack(item, listing->sample)) {
            transfer_move(transfer, item, hands);
            planned++;
        }
    }
}

void shop_buy(World *world, Entity *customer, const Listing *listing, size_t count) {
    Money total = {0};
    if (count > listing->count) {
        notify(customer, "The shop has only $1 of those.", listing->count);
        return;
    }
    if (count > PURCHASE_LIMIT || !money_add(&total, &listing->price, (int64_t)count)) {
        notify(customer, "You can't buy so many at once: the most is $1.", PURCHASE_LIMIT);
        return;
    }
    if (count > 1) {
        money_tidy(world->content, &total);
    }
    Event event = {EVENT_BUY,
                   customer,
                   .item = listing->sample ? entity_find(world, listing->sample->id) : NULL,
                   .room = customer->holder,
                   .text = listing->definition->key,
                   .amount = money_in_smallest(world->content, &total)};
    if (!event_is_allowed(world, &event)) {
        return;
    }
    FEATURES_CALL(before_gaining, world, customer, listing->definition);
    Transfer transfer = {.world = world, .actor = customer, .rounds_change = true};
    transfer_take_money(&transfer, (Place){.holder = customer}, &total);
    plan_delivery(&transfer, customer, listing, count);
    if (transfer_apply(&transfer)) {
        EACH_IN (made, transfer.made) {
            own_attributes_vary(world, *made, room_shop(customer->holder->definition)->area,
                                listing->variation);
        }
        Entity *bought = listing->sample ? event.item : transfer.made[0];
        pronoun_note(customer, transfer.made ? transfer.made : &bought, transfer.made ? count : 1);
        tell_deal(customer, NC_("verb", "buy"), bought, count, &total);
        event.item = bought;
        event.count = (int32_t)count;
        event_happened(world, &event);
    } else {
        notify(customer, "$1", transfer.refusal.text);
    }
    transfer_free(&transfer);
}

static int32_t percentage_for(const World *world, const Entity *customer, const Definition *item,
                              size_t earlier) {
    return glut_percentage(world->content, room_shop(customer->holder->definition),
                           glut_of(world, customer->holder, item) + (double)earlier);
}

// Finds what the shop pays for one item, after so many of the same in one sale; false with the
// reason if it will not take it.
static bool appraise(World *world, const Entity *customer, const Entity *item, size_t earlier,
                     Money *payment, Error *reason) {
    const Shop *shop = shop_of(customer);
    const Quote quote =
        quote_for(world, customer, item->definition, item_usable_effectiveness(item, NULL));
    *payment = quote.payment;
    price_scale_down(world->content, payment,
                     percentage_for(world, customer, item->definition, earlier));
    if (shop->buys.count == 0) {
        return error_sentence(reason, "The shop only sells.");
    }
    if (!definition_is_any(item->definition, shop->buys)) {
        return error_sentence(reason, "The shop doesn't buy things like $1.", arg_name(item));
    }
    if (!quote.priced || payment->count == 0) {
        return error_sentence(reason, "The shop would give nothing for $1.", arg_name(item));
    }
    if (!holding_is_empty(item)) {
        return error_sentence(reason, "You would have to take everything out of $1 first.",
                              arg_name(item));
    }
    return true;
}

bool shop_would_buy(World *world, const Entity *customer, const Entity *item) {
    return appraise(world, customer, item, 0, &(Money){0}, &(Error){{0}});
}

void shop_value(World *world, const Entity *customer, const Entity *item) {
    Money payment;
    Error reason;
    if (appraise(world, customer, item, 0, &payment, &reason)) {
        message_to(
            customer,
            &(Message){percentage_for(world, customer, item->definition, 0) < 100
                           ? N_("The shop has plenty just now, and would give you only $m for $o.")
                           : N_("The shop would give you $m for $o."),
                       .actor = customer, .item = item, .money = &payment});
    } else {
        notify(customer, "$1", reason.text);
    }
}

// What is left of the second-hand shelf's limits, as things are chosen for it.
typedef struct Shelf {
    const Limits *limits;
    int64_t count;
    int64_t weight;
} Shelf;

static bool reserve_space(Shelf *shelf, const Entity *item) {
    const bool fits = shelf->count > 0 && item_weight(item) <= shelf->weight &&
                      limits_admit(shelf->limits, item->definition);
    shelf->count -= fits;
    shelf->weight -= fits ? item_weight(item) : 0;
    return fits;
}

// The shelf keeps the newest things that fit, and the rest are thrown out.
static void shelve(Transfer *transfer, Entity *room, const Limits *limits, Entity *const *items) {
    const Variables none = {{0}};
    Shelf shelf = {limits,
                   limits->count ? variables_evaluate(&none, limits->count, NULL, 0, INT32_MAX) : 0,
                   transfer_load_limit(transfer->world, room, COLLECTION_SECOND_HAND)};
    EACH_IN (item, items) {
        if (reserve_space(&shelf, *item)) {
            transfer_move(transfer, *item,
                          (Place){.holder = room, .collection = COLLECTION_SECOND_HAND});
        } else {
            transfer_destroy(transfer, *item);
        }
    }
    EACH_HELD (old, holding_items(room, COLLECTION_SECOND_HAND)) {
        if (!entity_is_dormant(old) && !reserve_space(&shelf, old)) {
            transfer_destroy(transfer, old);
        }
    }
}

static Event event_of_sale(const World *world, Entity *customer, Entity *item, const Money *sum) {
    return (Event){EVENT_SELL,
                   customer,
                   .item = item,
                   .room = customer->holder,
                   .text = item->definition->key,
                   .amount = money_in_smallest(world->content, sum)};
}

// `payments` is an array like `items`.
static void finish_sale(World *world, Entity *customer, Entity *const *items,
                        const Money *payments) {
    EACH_IN (item, items) {
        disguise_identify(world, customer, *item);
    }
    Stack *stacks = item_stacks(items);
    bool glutted = false;
    EACH_IN (stack, stacks) {
        Money sum = {0};
        for (size_t i = stack->place, left = stack->count; left > 0; i++) {
            if (items[i]->definition == stack->first->definition &&
                items_stack(items[i], stack->first)) {
                money_add(&sum, &payments[i], 1);
                left--;
            }
        }
        glut_add(world, customer->holder, stack->first->definition, stack->count);
        glutted = glutted || percentage_for(world, customer, stack->first->definition, 0) < 100;
        tell_deal(customer, NC_("verb", "sell"), stack->first, stack->count, &sum);
        const Event event = event_of_sale(world, customer, stack->first, &sum);
        event_happened(world, &event);
    }
    if (glutted) {
        notify(customer, "The shop has plenty of that now, and will pay less for a while.");
    }
    arrfree(stacks);
}

// The items that a shop will take, out of those that it is offered.
typedef struct Sale {
    Entity **items;  // an array
    Money *payments; // an array, with one for each item
    Money total;
    Error reason;   // why the last item that was refused was, or empty
    bool forbidden; // a program has refused an item, and has told the customer
} Sale;

static Sale plan_sale(World *world, Entity *customer, Entity *const *items) {
    Sale sale = {0};
    // The trial finds what the customer cannot part with, and is never applied.
    Transfer trial = {.world = world, .actor = customer};
    IdTable taken = {0}; // an array of items for each definition
    EACH_IN (item, items) {
        Money payment;
        Entity **alike = id_table_get(&taken, (uintptr_t)(*item)->definition);
        if (!appraise(world, customer, *item, arrlenu(alike), &payment, &sale.reason)) {
            continue;
        }
        const Event event = event_of_sale(world, customer, *item, &payment);
        if (!event_is_allowed(world, &event)) {
            sale.forbidden = true;
        } else if (!transfer_try_move(&trial, *item, (Place){.holder = customer->holder})) {
            sale.reason = trial.refusal;
        } else if (money_add(&sale.total, &payment, 1)) {
            arrput(sale.items, *item);
            arrput(sale.payments, payment);
            arrput(alike, *item);
            id_table_put(&taken, (uintptr_t)(*item)->definition, alike);
        } else {
            error_sentence(&sale.reason, "The shop can't pay so much at once.");
        }
    }
    money_tidy(world->content, &sale.total);
    transfer_free(&trial);
    EACH_OF (entry, taken.entries, id_table_count(&taken)) {
        Entity **alike = entry->value;
        arrfree(alike);
    }
    id_table_free(&taken);
    return sale;
}

static void make_sale(World *world, Entity *customer, const Sale *sale) {
    Transfer transfer = {.world = world, .actor = customer};
    transfer_give_money(&transfer, (Place){.holder = customer}, &sale->total);
    shelve(&transfer, customer->holder, &shop_of(customer)->second_hand, sale->items);
    if (transfer_apply(&transfer)) {
        finish_sale(world, customer, sale->items, sale->payments);
        report_premium(world, room_shop(customer->holder->definition), customer, &sale->total);
    } else {
        notify(customer, "$1", transfer.refusal.text);
    }
    transfer_free(&transfer);
}

void shop_sell(World *world, Entity *customer, Entity *const *items, bool as_fit, bool vague) {
    Sale sale = plan_sale(world, customer, items);
    const bool any_refused = *sale.reason.text || sale.forbidden;
    const bool asks = sale.items && (vague || confirm_sale_is_due(sale.items, customer));
    if (!sale.items || (any_refused && !as_fit)) {
        notify(customer, "$1", sale.reason.text);
    } else if (!asks ||
               confirm_loss(customer, N_("That would sell $1, for good."), sale.items, NULL)) {
        make_sale(world, customer, &sale);
    }
    arrfree(sale.items);
    arrfree(sale.payments);
}
