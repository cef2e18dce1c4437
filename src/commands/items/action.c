// The verbs of items' actions. Any verb works without being here; these few are, so that they have
// a place in the order of abbreviations and are understood in a world that has no use for them.
#include "action.h"

#include "content/kinds/item.h"
#include "features/feature.h"
#include "rules/items/action.h"
#include "world/items/item.h"

// Returns an array of the items in a scope that offer a verb.
static Entity **offering(const Call *call, const char *verb, Scope scope) {
    Entity **items = target_candidates(call->actor, scope);
    size_t kept = 0;
    EACH_IN (item, items) {
        if (item_action((*item)->definition, verb)) {
            items[kept++] = *item;
        }
    }
    ARRAY_TRUNCATE(items, kept);
    return items;
}

// An ordinal counts among all that have the name, so it is left to target_find.
Entity *action_offered(const Call *call, const char *verb) {
    Selector selector;
    Entity **items = offering(call, verb, SCOPE_ITEMS);
    const bool plain =
        selector_parse(call->argument, &selector, &(Error){{0}}) && selector.ordinal == 0;
    Entity *first = plain ? target_pick(call->argument, items) : NULL;
    selector_free(&selector);
    arrfree(items);
    return first;
}

static bool takes_target(const Entity *item, const char *verb) {
    const Action *action = item ? item_action(item->definition, verb) : NULL;
    return action && effects_spell(&action->effects);
}

static Entity *implied_in(const Call *call, const char *verb, Scope scope) {
    Entity **items = offering(call, verb, scope);
    Entity *found = NULL;
    size_t count = 0;
    EACH_IN (item, items) {
        if ((*item)->holder == call->actor ? takes_target(*item, verb)
                                           : item_has_flag(*item, ITEM_FIXED)) {
            found = *item;
            count++;
        }
    }
    arrfree(items);
    return count == 1 ? found : NULL;
}

// What a verb means with no item named: the one fixture that offers it or wand that is held, or
// else the one that is carried.
static Entity *implied(const Call *call, const char *verb) {
    Entity *ready = implied_in(call, verb, SCOPE_WORN | SCOPE_GROUND);
    return ready ? ready : implied_in(call, verb, SCOPE_CARRIED);
}

// Returns the item that "ITEM", "ITEM [at] SOMEONE", "SOMEONE" or nothing means; or NULL. `whom` is
// set only if there is a target.
static Entity *read_argument(const Call *call, const char *verb, const char **whom) {
    Entity *item = *call->argument ? action_offered(call, verb) : implied(call, verb);
    if (item || !*call->argument) {
        return item;
    }
    Parts parts = call_split(call, call->argument, "at on", SCOPE_BEINGS);
    if (parts.split) {
        Entity **items = offering(call, verb, SCOPE_ITEMS);
        item = target_pick(parts.first, items);
        arrfree(items);
    }
    if (!item && target_fit(call->actor, call->argument, SCOPE_ITEMS) <
                     target_fit(call->actor, call->argument, SCOPE_BEINGS)) {
        item = implied(call, verb);
        parts.second = call->argument;
    }
    if (!takes_target(item, verb)) {
        return NULL;
    }
    *whom = parts.second;
    return item;
}

bool action_is_meant(const Call *call, const char *verb) {
    const char *whom = "";
    return read_argument(call, verb, &whom) != NULL;
}

static void perform_as(const Call *call, const char *verb) {
    const char *whom = "";
    Entity *item = read_argument(call, verb, &whom);
    Entity *named = *whom ? target_find_one(call->actor, whom, SCOPE_BEINGS) : NULL;
    if (!item && *call->argument) {
        item = target_find_one(call->actor, call->argument, SCOPE_ITEMS);
    } else if (!item) {
        notify(call->actor, "$1 what?", call->name);
    }
    if (item && (named || !*whom)) {
        action_perform(call->world, call->actor, item, verb, named);
    }
}

static void perform(const Call *call) {
    perform_as(call, call->name);
}

static void recite(const Call *call) {
    perform_as(call, action_is_meant(call, call->name) ? call->name : command_read.name);
}

// A sign with no action of its own is read by looking at it.
static void read_thing(const Call *call) {
    EACH_FEATURE (feature, read_number) {
        if (text_to_integer(call->argument, &(int64_t){0}) && feature->read_number(call)) {
            return;
        }
    }
    command_delegate(call, action_is_meant(call, call->name) ? &command_action : &command_look);
}

const Command command_action = {
    .usage = "[ITEM]",
    .summary = N_("Do this with an item that offers it; 'examine' shows what an item offers."),
    .run = perform,
};

const Command command_eat = {
    .name = "eat",
    .usage = "ITEM",
    .summary = N_("Eat some food."),
    .run = perform,
    .performs_action = true,
};

const Command command_read = {
    .name = "read",
    .usage = "THING",
    .summary = N_("Read a book, a sign or a lesson; or by its number, a post or a letter."),
    .run = read_thing,
    .performs_action = true,
};

const Command command_use = {
    .name = "use",
    .usage = "ITEM",
    .summary = N_("Use something that is made to be used."),
    .run = perform,
    .performs_action = true,
};

const Command command_recite = {
    .name = "recite",
    .usage = "SCROLL [TARGET]",
    .summary =
        N_("Read out a scroll, which casts its spell as well as it was scribed, and is gone."),
    .run = recite,
    .performs_action = true,
};

const Command command_zap = {
    .name = "zap",
    .usage = "[WAND] [TARGET]",
    .summary = N_("Use a charge of a wand. Your only one, or the one you hold, need not be named."),
    .run = perform,
    .performs_action = true,
};
