// Depositing and withdrawing. Each is written in the guild's log, and counted for the day that the
// guild is disbanded.
#include "store.h"

#include "commands/items/goods.h"
#include "content/languages/languages.h"
#include "features/feature.h"
#include "features/workshops/workshop.h"
#include "log.h"
#include "rules/rooms/service.h"
#include "rules/sight/sight.h"
#include "verbs.h"
#include "world/beings/character.h"
#include "world/items/holding.h"
#include "world/items/item.h"

static const StateField donor_fields[] = {{"donor", 0, .type = STATE_INT64}};
const Component donor_component = {ENTITY_ITEM, STATE_TABLE(EntityId, donor_fields)};

EntityId guild_donor_of(const Entity *item) {
    return *(const EntityId *)component_of(item, &donor_component);
}

bool guild_store_is_in_reach(const Call *call, const Entity *guild) {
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

bool guild_store_has_space(const Call *call, const Entity *guild, Entity *const *items) {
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
static void record_transfer(const Call *call, Entity *guild, const Goods *goods, int direction) {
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

void guild_set_donor(World *world, Entity *const *items, EntityId donor) {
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
    } else if (guild_store_is_in_reach(call, guild) && goods_find(call, rest, hands, &goods) &&
               guild_store_has_space(call, guild, goods.items) &&
               carrying_move_all(call->world, call->actor, &goods, hands, guild_store(guild))) {
        guild_set_donor(call->world, goods.items, call->actor->id);
        record_transfer(call, guild, &goods, 1);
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
    } else if (guild_store_is_in_reach(call, guild) &&
               goods_find(call, rest, guild_store(guild), &goods) &&
               may_withdraw(call, guild, &goods) &&
               carrying_move_all(call->world, call->actor, &goods, guild_store(guild),
                                 (Place){.holder = call->actor})) {
        EACH_IN (item, goods.items) {
            mark_withdrawn(call->world, guild, *item);
        }
        record_transfer(call, guild, &goods, -1);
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
