// The verbs of items' actions. Any verb works without being here; these few are, so that they have
// a place in the order of abbreviations and are understood in a world that has no use for them.
#include "rules/action.h"

#include "action.h"
#include "commands/table.h"
#include "world/item.h"

Entity *action_offered(const Call *call, const char *verb) {
    Selector selector;
    Error error;
    Entity **items = target_candidates(call->actor, SCOPE_ITEMS);
    size_t kept = 0;
    EACH_IN (item, items) {
        if (item_action((*item)->definition, verb)) {
            items[kept++] = *item;
        }
    }
    ARRAY_TRUNCATE(items, kept);
    const bool parsed = selector_parse(call->argument, &selector, &error);
    const bool plain = parsed && selector.count <= 1 && selector.ordinal == 0;
    Entity *first = plain && selector_filter(selector.words, items) ? items[0] : NULL;
    selector_free(&selector);
    arrfree(items);
    return first;
}

// A verb alone means the one fixture that offers it.
static Entity *only_fixture(const Call *call) {
    Entity **items = target_candidates(call->actor, SCOPE_GROUND);
    Entity *found = NULL;
    size_t count = 0;
    EACH_IN (item, items) {
        if (item_has_flag(*item, ITEM_FIXED) && item_action((*item)->definition, call->name)) {
            found = *item;
            count++;
        }
    }
    arrfree(items);
    if (count != 1) {
        notify(call->actor, "%s what?", call->name);
    }
    return count == 1 ? found : NULL;
}

static void perform(const Call *call) {
    const char *verb = call->name;
    Entity *item = *call->argument ? action_offered(call, verb) : only_fixture(call);
    if (!item && *call->argument) {
        item = target_find_one(call->actor, call->argument, SCOPE_ITEMS);
    }
    if (item) {
        action_perform(call->world, call->actor, item, verb);
    }
}

// A sign with no action of its own is read by looking at it.
static void read_or_look(const Call *call) {
    Call look = *call;
    look.command = &command_look;
    if (action_offered(call, call->name)) {
        perform(call);
    } else {
        command_look.run(&look);
    }
}

const Command command_action = {
    .usage = "[ITEM]",
    .summary = "Do this with an item that offers it; 'examine' shows what an item offers.",
    .run = perform,
};

const Command command_eat = {
    .name = "eat",
    .usage = "ITEM",
    .summary = "Eat some food.",
    .run = perform,
    .performs_action = true,
};

const Command command_read = {
    .name = "read",
    .usage = "THING",
    .summary = "Read a book, a sign or a lesson.",
    .run = read_or_look,
    .performs_action = true,
};

const Command command_use = {
    .name = "use",
    .usage = "ITEM",
    .summary = "Use something that is made to be used.",
    .run = perform,
    .performs_action = true,
};
