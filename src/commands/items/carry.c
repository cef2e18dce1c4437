// Getting, putting, dropping, junking and giving.
#include "commands/items/goods.h"
#include "commands/table.h"
#include "content/kinds/item.h"
#include "rules/effects/effect.h"
#include "rules/items/confirm.h"
#include "rules/items/container.h"
#include "world/items/holding.h"
#include "world/items/item.h"
#include "world/perception.h"

enum { MOST_CONTAINERS = 50 }; // that are looked in for one command

// Returns a being's hands, or a room's floor.
static Place place_of(Entity *holder) {
    return (Place){.holder = holder};
}

static bool is_open_container(const Call *call, const Entity *item) {
    return container_is(item) && !(call->acted && item_is_players_corpse(item)) &&
           item_lid(item) == DOOR_OPEN && !container_is_anothers(call->actor, item);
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

// How much sense it makes to take what the words name from inside an item, as split_merit has it.
static int merit_inside(const Call *call, const char *what, const Entity *item) {
    Selector selector;
    if (!is_open_container(call, item) || !selector_parse(what, &selector, &(Error){{0}})) {
        return 0;
    }
    const Collection inside = container_collection(item);
    Entity **items = seen_items(call->actor, item, inside);
    const Fit fit = target_filter(call, &selector, items, NULL);
    arrfree(items);
    const bool money =
        holding_money(item, inside)->count > 0 && goods_may_be_money(call, &selector);
    return fit != FIT_NONE || money ? SPLIT_SENSE + SPLIT_SUITED + (int)fit : 0;
}

// An array of the containers that a part names, without its number; and how well it fits them.
static Entity **containers_named(const Call *call, const char *where, Selector *selector,
                                 Fit *fit) {
    Entity **items = target_candidates(call, SCOPE_ITEMS);
    size_t kept = 0;
    EACH_IN (item, items) {
        if (container_is(*item)) {
            items[kept++] = *item;
        }
    }
    ARRAY_TRUNCATE(items, kept);
    *fit = selector_parse(where, selector, &(Error){{0}}) && *selector->words
               ? target_filter(call, selector, items, NULL)
               : FIT_NONE;
    ARRAY_TRUNCATE(items, *fit == FIT_NONE ? 0 : MIN(arrlenu(items), (size_t)MOST_CONTAINERS));
    return items;
}

// "get leather bag" picks the bag up, while "get bread bag" and "get all bag" go into it.
static int weigh_taking(const Call *call, const Parts *parts) {
    if (goods_store_named(call, parts->second)) {
        return SPLIT_SENSE;
    }
    Selector selector;
    Fit fit = FIT_NONE;
    Entity **containers = containers_named(call, parts->second, &selector, &fit);
    int inside = word_means(parts->first, "all") && fit > FIT_SHOWN ? 2 * SPLIT_SENSE : 0;
    for (size_t i = 0; inside == 0 && i < arrlenu(containers); i++) {
        inside = merit_inside(call, parts->first, containers[i]);
    }
    arrfree(containers);
    if (fit == FIT_NONE) {
        return parts->split == SPLIT_STATED ? 0 : -1;
    }
    return SPLIT_SENSE + SPLIT_SUITED + (int)fit + inside;
}

// Takes from the first container of that name that has what is wanted; or from each, if they are
// corpses and all is wanted, or if each is asked for. False if none has it.
static bool take_where_found(const Call *call, const Parts *parts) {
    Selector selector;
    Fit fit = FIT_NONE;
    Entity **containers = containers_named(call, parts->second, &selector, &fit);
    bool any = false;
    EACH_OF (each, containers, selector.ordinal == 0 ? arrlenu(containers) : 0) {
        const bool further =
            selector.count == SIZE_MAX || ((*each)->item.remains && target_is_all(parts->first));
        Place inside;
        if ((!any || further) && merit_inside(call, parts->first, *each) > 0 &&
            container_reach(call->world, call->actor, *each, &inside)) {
            goods_take(call, parts->first, inside);
            any = true;
        }
    }
    if (!any && fit != FIT_NONE && selector.count == SIZE_MAX) {
        notify(call->actor, "There is nothing like that to take from those.");
        any = true;
    }
    arrfree(containers);
    return any;
}

// Sets `place` to the inside of the container that the text names.
static bool reach_container(const Call *call, const char *text, Place *place) {
    Entity *item = target_find_one(call, text, SCOPE_ITEMS, is_open_container);
    return item && !(call->acted && item_is_players_corpse(item)) &&
           container_reach(call->world, call->actor, item, place);
}

static void get(const Call *call) {
    static const Syntax syntax = {.prepositions = " from in inside off ",
                                  .alone = {SCOPE_GROUND | SCOPE_SEVERAL, goods_is_portable},
                                  .weigh = weigh_taking};
    Place inside;
    const char *out_of = strcasestr(call->argument, " out of ");
    const char *text = out_of && target_fit(call, call->argument, SCOPE_GROUND) <= FIT_SHOWN
                           ? call_format(call, "%.*s from %s", (int)(out_of - call->argument),
                                         call->argument, out_of + strlen(" out of "))
                           : call->argument;
    const Parts parts = split_argument(call, text, &syntax);
    if (!parts.split) {
        goods_take(call, text, place_of(call->actor->holder));
    } else if (!pass_to_store(call, parts.first, parts.second, false) &&
               !take_where_found(call, &parts) && reach_container(call, parts.second, &inside)) {
        goods_take(call, parts.first, inside);
    }
}

const Command command_get = {
    .name = "get",
    .alias = "take",
    .usage = "THINGS [[from] CONTAINER]",
    .summary = N_("Pick up items or money, or take them out of something."),
    .run = get,
    .for_mobiles = true,
    .acting = ACTING_AT_HOME,
};

static void put(const Call *call) {
    Place inside;
    static const Syntax syntax = {{SCOPE_CARRIED | SCOPE_SEVERAL, NULL},
                                  " in into inside on onto ",
                                  .second = {SCOPE_ITEMS, is_open_container}};
    const Parts parts = split_argument(call, call->argument, &syntax);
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
    .for_mobiles = true,
    .acting = ACTING_AT_HOME,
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
    .for_mobiles = true,
    .acting = ACTING_AT_HOME,
};

static bool has_nothing_in_it(const Call *call, const Entity *item) {
    (void)call;
    return holding_is_empty(item) && !item_liquid(item).liquid;
}

static void junk(const Call *call) {
    Selector selector;
    const bool unnamed =
        selector_parse(call->argument, &selector, &(Error){{0}}) && !*selector.words;
    if (unnamed) {
        notify(call->actor, "Name what you mean to destroy: 'junk bone', or 'junk all.bone'.");
        return;
    }
    Goods goods = {.items = target_find(call, call->argument, SCOPE_CARRIED | SCOPE_SEVERAL,
                                        has_nothing_in_it)};
    const bool asks = goods.items && (confirm_is_due(goods.items) ||
                                      target_is_vague(call, call->argument, goods.items));
    bool has_contents = false;
    EACH_IN (item, goods.items) {
        if (is_character(call->actor) && item_has_flag(*item, ITEM_NO_DROP)) {
            notify(call->actor, "$1 won't be parted with: it is cursed.", arg_name(*item));
            arrfree(goods.items);
            return;
        }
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
    .for_mobiles = true,
    .acting = ACTING_AT_HOME,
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

static bool is_another(const Call *call, const Entity *being) {
    return being != call->actor;
}

static void give(const Call *call) {
    static const Syntax syntax = {{SCOPE_CARRIED | SCOPE_SEVERAL, NULL},
                                  " to ",
                                  {SCOPE_BEINGS, is_another},
                                  .reversible = true};
    const Parts parts = split_argument(call, call->argument, &syntax);
    if (!parts.split) {
        command_show_usage(call);
        return;
    }
    Entity *receiver = target_find_one(call, parts.second, SCOPE_BEINGS, is_another);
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
    .for_mobiles = true,
    .acting = ACTING_AT_HOME,
};
