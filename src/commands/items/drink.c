// Drinking, filling and pouring.
#include "action.h"
#include "commands/table.h"
#include "content/kinds/item.h"
#include "rules/items/action.h"
#include "rules/items/liquid.h"
#include "world/items/item.h"

#include <string.h>

static Entity *find_fountain(const Call *call, Scope scope) {
    Entity **items = target_candidates(call, scope);
    Entity *found = NULL;
    for (size_t i = 0; !found && i < arrlenu(items); i++) {
        if (item_liquid(items[i]).liquid && as_item(items[i]->definition)->vessel.endless) {
            found = items[i];
        }
    }
    arrfree(items);
    return found;
}

static bool has_liquid(const Call *call, const Entity *item) {
    (void)call;
    return item_liquid(item).liquid != NULL;
}

static bool has_room(const Call *call, const Entity *item) {
    (void)call;
    return item_liquid(item).drinks < as_item(item->definition)->vessel.capacity;
}

static bool is_drinkable(const Call *call, const Entity *item) {
    return has_liquid(call, item) || item_action(item->definition, call->name) ||
           item_action(item->definition, command_drink.name);
}

static void drink(const Call *call) {
    const char *text = word_skip(call->argument, "from");
    const char *from = word_find(text, "from");
    if (from && target_fit(call, text, SCOPE_ITEMS) == FIT_NONE) {
        text = word_past(from);
    }
    Entity *item = *text ? target_find_one(call, text, SCOPE_ITEMS, is_drinkable)
                         : find_fountain(call, SCOPE_ITEMS);
    if (!item) {
        if (!*text) {
            notify(call->actor, "Drink what? There is no spring or fountain here.");
        }
        return;
    }
    const char *verb = item_action(item->definition, call->name) ? call->name : command_drink.name;
    if (liquid_is_vessel(item) && !item_action(item->definition, verb)) {
        liquid_drink(call->world, call->actor, item, call->actor);
    } else {
        action_perform(call->world, call->actor, item, verb, (Aiming){0});
    }
}

const Command command_drink = {
    .name = "drink",
    .usage = "[ITEM]",
    .summary = N_("Drink a potion, or from a vessel or a fountain."),
    .run = drink,
    .performs_action = true,
    .for_mobiles = true,
    .acting = ACTING_AT_HOME,
};

const Command command_quaff = {
    .name = "quaff",
    .usage = "ITEM",
    .summary = N_("Drink a potion."),
    .run = drink,
    .performs_action = true,
    .for_mobiles = true,
    .acting = ACTING_AT_HOME,
};

// Reads "ONE [preposition] OTHER" or "ONE". False once the actor has been told why not.
static bool find_vessels(const Call *call, const char *text, const Syntax *syntax, Entity **one,
                         Entity **other) {
    const Parts parts = split_argument(call, text, syntax);
    *one = target_find_one(call, parts.first, syntax->first.scope, syntax->first.suits);
    *other = *one && parts.split
                 ? target_find_one(call, parts.second, syntax->second.scope, syntax->second.suits)
                 : NULL;
    return *one && (*other || !parts.split);
}

static void fill(const Call *call) {
    static const Syntax syntax = {{SCOPE_OWN, has_room},
                                  " from at with in ",
                                  {SCOPE_ITEMS, has_liquid},
                                  .alone = {SCOPE_OWN, has_room}};
    Entity *vessel = NULL;
    Entity *source = NULL;
    if (!find_vessels(call, call->argument, &syntax, &vessel, &source)) {
        return;
    }
    if (!source) {
        source = find_fountain(call, SCOPE_GROUND);
    }
    if (source) {
        liquid_pour(call->world, call->actor, source, vessel);
    } else {
        notify(call->actor, "There is no spring or fountain here to fill it from.");
    }
}

const Command command_fill = {
    .name = "fill",
    .usage = "VESSEL [[from] SOURCE]",
    .summary = N_("Fill a vessel from a fountain, or from another."),
    .run = fill,
    .for_mobiles = true,
    .acting = ACTING_AT_HOME,
};

static void pour(const Call *call) {
    char *text = call_copy(call, call->argument);
    char *last = strrchr(text, ' ');
    const bool out_first = text_starts_with(text, "out ");
    const bool out = out_first || (last && word_means(last + 1, "out"));
    if (out && !out_first) {
        *last = '\0';
    }
    static const Syntax syntax = {{SCOPE_OWN, has_liquid},
                                  " in into ",
                                  {SCOPE_ITEMS, has_room},
                                  .alone = {SCOPE_OWN, has_liquid}};
    Entity *vessel = NULL;
    Entity *into = NULL;
    if (!find_vessels(call, text + (out_first ? strlen("out ") : 0), &syntax, &vessel, &into)) {
        return;
    }
    if (into || out) {
        liquid_pour(call->world, call->actor, vessel, into);
    } else {
        command_show_usage(call);
    }
}

const Command command_pour = {
    .name = "pour",
    .usage = "VESSEL out | VESSEL [into] VESSEL",
    .summary = N_("Empty a vessel, onto the ground or into another."),
    .run = pour,
    .for_mobiles = true,
    .acting = ACTING_AT_HOME,
};
