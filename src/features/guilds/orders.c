// A guild's orders for supplies, which members fill into the store and the treasury pays for.
#include "commands/naming/selector.h"
#include "features/crafting/workmanship.h"
#include "log.h"
#include "rules/items/confirm.h"
#include "rules/items/transfer.h"
#include "store.h"
#include "verbs.h"
#include "world/items/holding.h"
#include "world/items/item.h"

#include <sys/param.h>

enum { ORDER_LIMIT = 20 };

static Money price_of(const SupplyOrder *order, size_t count) {
    Money price = {0};
    if (definition_exists(order->price.currency)) {
        money_add_coins(&price, order->price.currency, order->price.amount * (int64_t)count);
    }
    return price;
}

void guild_list_orders(const Call *call, Entity *guild, const char *rest) {
    (void)rest;
    Buffer screen = {0};
    EACH_IN (order, as_guild(guild)->orders) {
        const Money each = price_of(order, 1);
        sentence_add(&screen, each.count ? N_("  $1. $2, for $3 each\n") : N_("  $1. $2\n"),
                     order->number, arg_wanted(&order->wanted), arg_money(&each));
    }
    sentence_add(
        &screen,
        screen.length
            ? N_("At a bank or in the hall, type 'guild fill' and a number to hand in what you "
                 "have.")
            : N_("The guild wants nothing. To ask: 'guild order 20 iron ingot for 30 bronze'."));
    notify_screen(call->actor, &screen);
}

void guild_place_order(const Call *call, Entity *guild, const char *rest) {
    if (!*rest) {
        guild_list_orders(call, guild, rest);
        return;
    }
    if (arrlenu(as_guild(guild)->orders) >= ORDER_LIMIT) {
        notify(call->actor, "The guild has $1 orders already; 'guild cancel' one.", ORDER_LIMIT);
        return;
    }
    SupplyOrder order = {0};
    if (!wanted_read_priced(call, rest, &order.wanted, &order.price)) {
        return;
    }
    if (order.price.currency && !guild_allows(guild, call->actor->id, RIGHT_SPEND)) {
        notify(call->actor, "To offer a price, your rank must have the right 'spend'.");
        return;
    }
    Guild *state = guild_change(call->world, guild);
    const Money each = price_of(&order, 1);
    order.number = ++state->orders_made;
    arrput(state->orders, order);
    guild_log(call->world, guild, "$1 ordered $2, at $3 each.", arg_name(call->actor),
              arg_wanted(&order.wanted), arg_money(&each));
    guild_tell(call->world, guild, "The guild wants $1; see 'guild orders'.",
               arg_wanted(&order.wanted));
}

static SupplyOrder *find_order(const Call *call, const Entity *guild, const char *text) {
    int64_t number = 0;
    selector_number(text, &number);
    EACH_IN (order, as_guild(guild)->orders) {
        if (order->number == number) {
            return order;
        }
    }
    notify(call->actor, "Give the number of an order, as 'guild orders' lists them.");
    return NULL;
}

static void remove_order(World *world, Entity *guild, const SupplyOrder *order) {
    Guild *state = guild_change(world, guild);
    arrdel(state->orders, (size_t)(order - state->orders));
}

void guild_cancel_order(const Call *call, Entity *guild, const char *rest) {
    const SupplyOrder *order = find_order(call, guild, rest);
    if (order) {
        notify(call->actor, "The guild no longer wants $1.", arg_wanted(&order->wanted));
        remove_order(call->world, guild, order);
    }
}

// What has been paid for is the guild's, and does not go back to whoever brought it.
static void hand_in(const Call *call, Entity *guild, SupplyOrder *order, Entity *const *items) {
    const Money pay = price_of(order, arrlenu(items));
    Transfer transfer = {.world = call->world, .actor = call->actor};
    transfer_take_money(&transfer, guild_store(guild), &pay);
    transfer_give_money(&transfer, (Place){.holder = call->actor}, &pay);
    EACH_IN (item, items) {
        transfer_move(&transfer, *item, guild_store(guild));
    }
    if (!transfer_finish(&transfer)) {
        return;
    }
    const Argument goods = arg_counted(entity_name(items[0]), arrlenu(items));
    guild_set_donor(call->world, items, pay.count ? 0 : call->actor->id);
    guild_log(call->world, guild, "$1 brought $2 for an order, and was paid $3.",
              arg_name(call->actor), goods, arg_money(&pay));
    notify(call->actor, pay.count ? N_("You hand in $1, and are paid $2.") : N_("You hand in $1."),
           goods, arg_money(&pay));
    order->wanted.count -= (int32_t)arrlenu(items);
    if (order->wanted.count == 0) {
        guild_tell(call->world, guild, "The guild's order $1 is filled.", order->number);
        remove_order(call->world, guild, order);
    }
}

// The guild does not pay for what has come out of its own store.
static Entity **goods_for(const Entity *member, const Entity *guild, const SupplyOrder *order) {
    Entity **items = wanted_goods(member, &order->wanted, SIZE_MAX);
    for (size_t i = arrlenu(items); order->price.currency && i-- > 0;) {
        if (guild_donor_of(items[i]) == guild->id) {
            arrdel(items, i);
        }
    }
    ARRAY_TRUNCATE(items, MIN(arrlenu(items), (size_t)order->wanted.count));
    return items;
}

void guild_fill_order(const Call *call, Entity *guild, const char *rest) {
    SupplyOrder *order = find_order(call, guild, rest);
    if (!order || !guild_store_is_in_reach(call, guild)) {
        return;
    }
    Entity **items = goods_for(call->actor, guild, order);
    if (arrlenu(items) == 0) {
        notify(call->actor, "You are carrying nothing that would do: it is for $1.",
               arg_wanted(&order->wanted));
    } else if (guild_store_has_space(call, guild, items) &&
               (!workmanship_is_masterwork(arrlast(items)) ||
                confirm_loss(call->actor, N_("That would hand in $1, for good."), items, NULL))) {
        hand_in(call, guild, order, items);
    }
    arrfree(items);
}
