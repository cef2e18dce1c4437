#include "commands/table.h"
#include "rules/carrying.h"
#include "rules/sight.h"
#include "world/item.h"

static void get(const Call *call) {
    carrying_get(call->world, call->actor, call->targets);
}

const Command command_get = {
    .name = "get",
    .alias = "take",
    .usage = "ITEMS",
    .summary = "Pick things up.",
    .run = get,
    .target = SCOPE_GROUND | SCOPE_SEVERAL,
};

static void drop(const Call *call) {
    carrying_drop(call->world, call->actor, call->targets);
}

const Command command_drop = {
    .name = "drop",
    .usage = "ITEMS",
    .summary = "Put things down.",
    .run = drop,
    .target = SCOPE_CARRIED | SCOPE_SEVERAL,
};

static void give(const Call *call) {
    Buffer what = {0};
    Buffer whom = {0};
    if (selector_split(call->argument, "to", &what, &whom)) {
        Entity **items = target_find(call->actor, what.bytes, SCOPE_CARRIED | SCOPE_SEVERAL);
        Entity *receiver = items ? target_find_one(call->actor, whom.bytes, SCOPE_BEINGS) : NULL;
        if (receiver) {
            carrying_give(call->world, call->actor, items, receiver);
        }
        arrfree(items);
    } else {
        command_show_usage(call);
    }
    buffer_free(&what);
    buffer_free(&whom);
}

const Command command_give = {
    .name = "give",
    .usage = "ITEMS [to] SOMEONE",
    .summary = "Hand things to someone in the room.",
    .run = give,
};

static void inventory(const Call *call) {
    Entity **items = items_held(call->actor);
    const size_t dormant = call->actor->items.count - arrlenu(items);
    Buffer screen = {0};
    buffer_add(&screen, items ? "You are carrying:\n" : "You are carrying nothing.\n");
    sight_add_items(items, &screen);
    if (dormant > 0) {
        buffer_printf(&screen, "Kept for you until this world has their like again: %zu item%s.\n",
                      dormant, dormant == 1 ? "" : "s");
    }
    notify_screen(call->actor, &screen);
    arrfree(items);
}

const Command command_inventory = {
    .name = "inventory",
    .summary = "List what you are carrying.",
    .run = inventory,
};
