// A guild's store and treasury, which are reached at a bank or in its hall; and its orders, which
// members fill into the store.
#include "commands/items/goods.h"
#include "commands/naming/selector.h"
#include "content/languages/languages.h"
#include "features/crafting/pride.h"
#include "features/feature.h"
#include "features/workshops/workshop.h"
#include "log.h"
#include "membership.h"
#include "rules/items/confirm.h"
#include "rules/items/transfer.h"
#include "rules/rooms/service.h"
#include "rules/sight/sight.h"
#include "verbs.h"
#include "world/beings/character.h"
#include "world/items/holding.h"
#include "world/items/item.h"

#include <sys/param.h>

enum { ORDER_LIMIT = 20 };

static bool is_in_reach(const Call *call, const Entity *guild) {
    const Entity *workshop = workshop_of(call->actor->holder);
    return (workshop && workshop->id == as_guild(guild)->hall) ||
           service_require(call->actor, service_is_bank,
                           N_("The guild's store is reached at a bank, or in its hall."));
}

void guild_show_store(const Call *call, Entity *guild, const char *rest) {
    (void)rest;
    Buffer screen = {0};
    sentence_add(&screen, "The guild's store and treasury hold:\n");
    sight_add_holding(call->actor, guild, COLLECTION_CONTENTS, &screen);
    notify_screen(call->actor, &screen);
}

static size_t count_within(const Entity *holder) {
    size_t count = 0;
    EACH_ITEM (item, holder) {
        count += 1 + count_within(item);
    }
    return count;
}

static bool has_space(const Call *call, const Entity *guild, Entity *const *items) {
    const int32_t most = guild_rules(call->world->content)->store;
    size_t count = count_within(guild);
    EACH_IN (item, items) {
        count += 1 + count_within(*item);
    }
    if (items && count > (size_t)most) {
        return refuse(call->actor, "The guild's store takes $1 things.", most);
    }
    return true;
}

// What is inside a thing is listed too, so that a bag hides nothing from the log.
static void add_items(Entity *const *items, Phrases *phrases) {
    Stack *stacks = item_stacks(items);
    EACH_IN (stack, stacks) {
        sentence_add(phrases_next(phrases), "$1",
                     arg_counted(entity_name(stack->first), stack->count));
    }
    arrfree(stacks);
    EACH_IN (item, items) {
        const Money money = money_spendable(holding_money(*item, COLLECTION_CONTENTS));
        if (money.count > 0) {
            money_describe(&money, false, phrases_next(phrases));
        }
        Entity **inside = holding_list(*item, COLLECTION_CONTENTS);
        add_items(inside, phrases);
        arrfree(inside);
    }
}

// `direction` is 1 for what a member has put in, and -1 for what they have taken.
static void record(const Call *call, Entity *guild, const Goods *goods, int direction) {
    Language *former = language_use(content_language(call->world->content, NULL));
    Phrases moved = {0};
    add_items(goods->items, &moved);
    if (goods->money.count > 0) {
        money_describe(&goods->money, false, phrases_next(&moved));
    }
    language_use(former);
    if (moved.count == 0) {
        return;
    }
    guild_log(call->world, guild, direction > 0 ? N_("$1 put in $2.") : N_("$1 took $2."),
              arg_name(call->actor), &moved);
    Member *member = guild_member(guild, call->actor->id);
    const int64_t change = direction * money_in_smallest(call->world->content, &goods->money);
    if (__builtin_add_overflow(member->given, change, &member->given)) {
        member->given = direction > 0 ? INT64_MAX : 0;
    }
}

static void set_donor(World *world, Entity *const *items, EntityId donor) {
    EACH_IN (item, items) {
        *(EntityId *)component_change(world, *item, &donor_component) = donor;
    }
}

// Marks what leaves the store, and all that is inside it, so that the guild never pays for it.
static void mark_withdrawn(World *world, const Entity *guild, Entity *item) {
    *(EntityId *)component_change(world, item, &donor_component) = guild->id;
    EACH_ITEM (inner, item) {
        mark_withdrawn(world, guild, inner);
    }
}

static void tell_moved(const Goods *goods, Message message) {
    carrying_tell_stacks(message, goods->items);
    if (goods->money.count > 0) {
        message.money = &goods->money;
        message_to_room(message.actor->holder, &message);
    }
}

void guild_deposit(const Call *call, Entity *guild, const char *rest) {
    const Place hands = {.holder = call->actor};
    Goods goods = {0};
    if (!*rest) {
        notify(call->actor, "Deposit what? Name things, or money.");
    } else if (is_in_reach(call, guild) && goods_find(call, rest, hands, &goods) &&
               has_space(call, guild, goods.items) &&
               carrying_move_all(call->world, call->actor, &goods, hands, guild_store(guild))) {
        set_donor(call->world, goods.items, call->actor->id);
        record(call, guild, &goods, 1);
        tell_moved(&goods, (Message){N_("$n give$(s) $o to the guild."), .actor = call->actor});
    }
    arrfree(goods.items);
}

static bool has_money(const Entity *item) {
    bool has = holding_money(item, COLLECTION_CONTENTS)->count > 0;
    EACH_ITEM (inner, item) {
        has = has || has_money(inner);
    }
    return has;
}

static bool may_withdraw(const Call *call, const Entity *guild, const Goods *goods) {
    bool money = goods->money.count > 0;
    EACH_IN (item, goods->items) {
        money = money || has_money(*item);
    }
    if (goods->items && !guild_allows(guild, call->actor->id, RIGHT_TAKE)) {
        return refuse(call->actor, "Your rank does not have the right 'take'.");
    }
    if (money && !guild_allows(guild, call->actor->id, RIGHT_SPEND)) {
        return refuse(call->actor, "Your rank does not have the right 'spend'.");
    }
    return true;
}

void guild_withdraw(const Call *call, Entity *guild, const char *rest) {
    Goods goods = {0};
    if (!*rest) {
        notify(call->actor, "Withdraw what? 'guild store' lists what there is.");
    } else if (is_in_reach(call, guild) && goods_find(call, rest, guild_store(guild), &goods) &&
               may_withdraw(call, guild, &goods) &&
               carrying_move_all(call->world, call->actor, &goods, guild_store(guild),
                                 (Place){.holder = call->actor})) {
        EACH_IN (item, goods.items) {
            mark_withdrawn(call->world, guild, *item);
        }
        record(call, guild, &goods, -1);
        tell_moved(&goods, (Message){N_("$n take$(s) $o from the guild."), .actor = call->actor});
        FEATURES_CALL(gained_items, call->world, call->actor);
    }
    arrfree(goods.items);
}

void guild_show_log(const Call *call, Entity *guild, const char *rest) {
    Buffer screen = {0};
    if (guild_log_add(call->world, guild, rest, &screen) == 0) {
        sentence_add(&screen, "The log has no line with that in it.");
    }
    notify_screen(call->actor, &screen);
}

static Money price_of(const SharedOrder *order, size_t count) {
    Money price = {0};
    if (definition_exists(order->price.currency)) {
        money_add_coins(&price, order->price.currency, order->price.amount * (int64_t)count);
    }
    return price;
}

void guild_orders(const Call *call, Entity *guild, const char *rest) {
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

void guild_order(const Call *call, Entity *guild, const char *rest) {
    SharedOrder order = {0};
    if (!*rest) {
        guild_orders(call, guild, rest);
    } else if (arrlenu(as_guild(guild)->orders) >= ORDER_LIMIT) {
        notify(call->actor, "The guild has $1 orders already; 'guild cancel' one.", ORDER_LIMIT);
    } else if (!wanted_read_priced(call, rest, &order.wanted, &order.price)) {
        return;
    } else if (order.price.currency && !guild_allows(guild, call->actor->id, RIGHT_SPEND)) {
        notify(call->actor, "To offer a price, your rank must have the right 'spend'.");
    } else {
        Guild *state = guild_change(call->world, guild);
        const Money each = price_of(&order, 1);
        order.number = ++state->orders_made;
        arrput(state->orders, order);
        guild_log(call->world, guild, "$1 ordered $2, at $3 each.", arg_name(call->actor),
                  arg_wanted(&order.wanted), arg_money(&each));
        guild_tell(call->world, guild, "The guild wants $1; see 'guild orders'.",
                   arg_wanted(&order.wanted));
    }
}

static SharedOrder *find_order(const Call *call, const Entity *guild, const char *text) {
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

static void remove_order(World *world, Entity *guild, const SharedOrder *order) {
    Guild *state = guild_change(world, guild);
    arrdel(state->orders, (size_t)(order - state->orders));
}

void guild_cancel(const Call *call, Entity *guild, const char *rest) {
    const SharedOrder *order = find_order(call, guild, rest);
    if (order) {
        notify(call->actor, "The guild no longer wants $1.", arg_wanted(&order->wanted));
        remove_order(call->world, guild, order);
    }
}

// What has been paid for is the guild's, and does not go back to whoever brought it.
static void hand_in(const Call *call, Entity *guild, SharedOrder *order, Entity *const *items) {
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
    set_donor(call->world, items, pay.count ? 0 : call->actor->id);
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
static Entity **goods_for(const Entity *member, const Entity *guild, const SharedOrder *order) {
    Entity **items = wanted_goods(member, &order->wanted, SIZE_MAX);
    for (size_t i = arrlenu(items); order->price.currency && i-- > 0;) {
        if (*(const EntityId *)component_of(items[i], &donor_component) == guild->id) {
            arrdel(items, i);
        }
    }
    ARRAY_TRUNCATE(items, MIN(arrlenu(items), (size_t)order->wanted.count));
    return items;
}

void guild_fill(const Call *call, Entity *guild, const char *rest) {
    SharedOrder *order = find_order(call, guild, rest);
    if (!order || !is_in_reach(call, guild)) {
        return;
    }
    Entity **items = goods_for(call->actor, guild, order);
    if (arrlenu(items) == 0) {
        notify(call->actor, "You are carrying nothing that would do: it is for $1.",
               arg_wanted(&order->wanted));
    } else if (has_space(call, guild, items) &&
               (!pride_is_masterwork(arrlast(items)) ||
                confirm_loss(call->actor, N_("That would hand in $1, for good."), items, NULL))) {
        hand_in(call, guild, order, items);
    }
    arrfree(items);
}
