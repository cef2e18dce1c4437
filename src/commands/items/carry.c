// Getting, putting, dropping, junking and giving.
#include "commands/items/goods.h"
#include "commands/table.h"
#include "rules/effects/effect.h"
#include "rules/items/confirm.h"
#include "rules/items/container.h"
#include "world/items/holding.h"

// Returns a being's hands, or a room's floor.
static Place place_of(Entity *holder) {
    return (Place){.holder = holder};
}

// Sets `place` to the inside of the container that the text names.
static bool reach_container(const Call *call, const char *text, Place *place) {
    Entity *item = target_find_one(call->actor, text, SCOPE_ITEMS);
    return item && container_reach(call->world, call->actor, item, place);
}

// Hands "get X from pack" or "put X in vault" to the command for that. False if it is neither.
static bool pass_to_store(const Call *call, const char *what, const char *where, bool putting) {
    Call passed = *call;
    passed.command = goods_store_named(call, where);
    if (!passed.command) {
        return false;
    }
    if (passed.command == &command_pack) {
        passed.argument = call_format(call, "%s %s", putting ? "put" : "get", what);
    } else {
        passed.command = putting ? &command_deposit : &command_withdraw;
        passed.argument = what;
    }
    passed.command->run(&passed);
    return true;
}

// "get leather bag" picks the bag up, while "get bread bag" and "get all bag" go into it.
static bool means_container(const Call *call, Split split, const char *what, const char *where) {
    if (split != SPLIT_GUESSED) {
        return split == SPLIT_STATED;
    }
    Entity **items = target_candidates(call->actor, SCOPE_ITEMS);
    Selector selector;
    bool container = goods_store_named(call, where) != NULL;
    if (selector_parse(where, &selector, &(Error){{0}}) && selector_filter(selector.words, items)) {
        EACH_IN (item, items) {
            container = container || container_is(*item);
        }
    }
    selector_free(&selector);
    arrfree(items);
    return container &&
           (text_equal(what, "all") || !target_fit(call->actor, call->argument, SCOPE_GROUND));
}

static void get(const Call *call) {
    Place inside;
    const Parts parts = call_split(call, call->argument, "from in", SCOPE_ITEMS);
    if (!means_container(call, parts.split, parts.first, parts.second)) {
        goods_take(call, call->argument, place_of(call->actor->holder));
    } else if (!pass_to_store(call, parts.first, parts.second, false) &&
               reach_container(call, parts.second, &inside)) {
        goods_take(call, parts.first, inside);
    }
}

const Command command_get = {
    .name = "get",
    .alias = "take",
    .usage = "THINGS [[from] CONTAINER]",
    .summary = N_("Pick up items or money, or take them out of something."),
    .run = get,
};

static void put(const Call *call) {
    Place inside;
    const Parts parts = call_split(call, call->argument, "in into on", SCOPE_ITEMS);
    if (!parts.split) {
        command_show_usage(call);
    } else if (!pass_to_store(call, parts.first, parts.second, true) &&
               reach_container(call, parts.second, &inside)) {
        goods_move(call, parts.first, place_of(call->actor), inside, N_("$n put$(s) $o in $N."),
                   inside.holder);
    }
}

const Command command_put = {
    .name = "put",
    .usage = "THINGS [in] CONTAINER",
    .summary = N_("Put items or money in a container, or ammunition in its weapon."),
    .run = put,
};

static void drop(const Call *call) {
    goods_move(call, call->argument, place_of(call->actor), place_of(call->actor->holder),
               N_("$n drop$(s) $o."), NULL);
}

const Command command_drop = {
    .name = "drop",
    .usage = "THINGS",
    .summary = N_("Put items or money down."),
    .run = drop,
};

static void junk(const Call *call) {
    Selector selector;
    const bool unnamed =
        selector_parse(call->argument, &selector, &(Error){{0}}) && !*selector.words;
    selector_free(&selector);
    if (unnamed) {
        notify(call->actor, "Name what you mean to destroy: 'junk bone', or 'junk all.bone'.");
        return;
    }
    Goods goods = {.items =
                       target_find(call->actor, call->argument, SCOPE_CARRIED | SCOPE_SEVERAL)};
    const bool asks = goods.items &&
                      (confirm_is_due(goods.items) || target_is_vague(call->argument, goods.items));
    bool has_contents = false;
    EACH_IN (item, goods.items) {
        has_contents = has_contents || !holding_is_empty(*item);
    }
    const char *warning = has_contents
                              ? N_("That would leave you what is inside, and destroy $1, for good.")
                              : N_("That would destroy $1, for good.");
    if (goods.items && (!asks || confirm_loss(call->actor, warning, goods.items, NULL)) &&
        carrying_use_up(call->world, call->actor, &goods)) {
        carrying_tell_stacks((Message){N_("$n junk$(s) $o."), .actor = call->actor}, goods.items);
    }
    arrfree(goods.items);
}

const Command command_junk = {
    .name = "junk",
    .usage = "ITEMS",
    .summary =
        N_("Destroy something that you carry, for good. You keep whatever was inside it. For "
           "several kinds at once, or anything precious, you are asked first."),
    .run = junk,
    .in_full = true,
};

// Nothing can be had back from a mobile that cannot be fought, unless its program sees to gifts.
static bool confirm_gift(const Call *call, const char *what, const Entity *receiver) {
    if (!is_mobile(receiver) || !attack_objection(call->world, call->actor, receiver) ||
        thing_program(receiver->definition, EVENT_GIVE, false) ||
        thing_program(receiver->definition, EVENT_GIVE, true)) {
        return true;
    }
    Goods goods;
    const bool agreed = goods_find(call, what, place_of(call->actor), &goods) &&
                        (!confirm_is_due(goods.items) ||
                         confirm_loss(call->actor, N_("That would give away $1, for good."),
                                      goods.items, &goods.money));
    arrfree(goods.items);
    return agreed;
}

static void give(const Call *call) {
    const Parts parts = call_split(call, call->argument, "to", SCOPE_BEINGS);
    if (!parts.split) {
        command_show_usage(call);
        return;
    }
    Entity *receiver = target_find_one(call->actor, parts.second, SCOPE_BEINGS);
    if (receiver == call->actor) {
        notify(call->actor, "You have that already.");
    } else if (receiver && confirm_gift(call, parts.first, receiver)) {
        goods_move(call, parts.first, place_of(call->actor), place_of(receiver),
                   N_("$n give$(s) $o to $N."), receiver);
    }
}

const Command command_give = {
    .name = "give",
    .usage = "THINGS [to] SOMEONE",
    .summary = N_("Hand items or money to someone in the room."),
    .run = give,
};
