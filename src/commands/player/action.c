// The verbs of items' actions. Any verb works without being here; these few are, so that they have
// a place in the order of abbreviations and are understood in a world that has no use for them.
#include "rules/action.h"

#include "commands/table.h"
#include "content/item.h"

// Of the items that the argument names, the first that offers the verb; or NULL.
static Entity *first_offering(const Call *call, const char *verb) {
    Selector selector;
    Error error;
    Entity **items = target_candidates(call->actor, SCOPE_CARRIED | SCOPE_GROUND);
    size_t kept = 0;
    EACH_IN (item, items) {
        if (item_action((*item)->definition, verb)) {
            items[kept++] = *item;
        }
    }
    ARRAY_TRUNCATE(items, kept);
    const bool plain = selector_parse(call->argument, &selector, &error) && selector.count <= 1 &&
                       selector.ordinal == 0;
    Entity *first = plain && selector_filter(selector.words, items) ? items[0] : NULL;
    selector_free(&selector);
    arrfree(items);
    return first;
}

static void perform_as(const Call *call, const char *verb) {
    Entity *item = first_offering(call, verb);
    item = item ? item : target_find_one(call->actor, call->argument, SCOPE_CARRIED | SCOPE_GROUND);
    if (item) {
        action_perform(call->world, call->actor, item, verb);
    }
}

static void perform(const Call *call) {
    perform_as(call, call->name);
}

static void quaff(const Call *call) {
    perform_as(call, first_offering(call, call->name) ? call->name : command_drink.name);
}

// A sign with no action of its own is read by looking at it.
static void read_or_look(const Call *call) {
    Call look = *call;
    look.command = &command_look;
    if (first_offering(call, call->name)) {
        perform(call);
    } else {
        command_look.run(&look);
    }
}

const Command command_action = {
    .usage = "ITEM",
    .summary = "Do this with an item that offers it; 'examine' shows what an item offers.",
    .run = perform,
};

const Command command_drink = {
    .name = "drink",
    .usage = "ITEM",
    .summary = "Drink a potion or a drink.",
    .run = perform,
    .performs_action = true,
};

const Command command_quaff = {
    .name = "quaff",
    .usage = "ITEM",
    .summary = "Drink a potion.",
    .run = quaff,
    .performs_action = true,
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
