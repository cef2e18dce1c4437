// Drinking, filling and pouring.
#include "action.h"
#include "base/styled.h"
#include "commands/table.h"
#include "content/kinds/item.h"
#include "rules/items/action.h"
#include "rules/items/liquid.h"
#include "world/items/item.h"

#include <string.h>

// The first vessel in a scope that has a liquid of that name; with no words, any that is endless.
static Entity *find_by_liquid(Entity *actor, const char *words, Scope scope) {
    Entity **items = target_candidates(actor, scope);
    Entity *found = NULL;
    for (size_t i = 0; !found && i < arrlenu(items); i++) {
        const Definition *liquid = item_liquid(items[i]).liquid;
        Buffer name = {0};
        styled_add_plain(&name, liquid ? as_liquid(liquid)->name : "");
        if (liquid && (*words ? selector_fit_text(words, buffer_text(&name)) == FIT_EXACT
                              : as_item(items[i]->definition)->vessel.endless)) {
            found = items[i];
        }
        buffer_free(&name);
    }
    arrfree(items);
    return found;
}

static void drink(const Call *call) {
    Call from = *call;
    if (text_starts_with(call->argument, "from ")) {
        from.argument = text_skip_spaces(call->argument + strlen("from"));
    }
    const char *verb = action_offered(&from, call->name) ? call->name : command_drink.name;
    Entity *item = action_offered(&from, verb);
    if (!item) {
        item = find_by_liquid(call->actor, from.argument, SCOPE_ITEMS);
    }
    if (!item && !*from.argument) {
        notify(call->actor, "Drink what? There is no spring or fountain here.");
        return;
    }
    if (!item) {
        item = target_find_one(call->actor, from.argument, SCOPE_ITEMS);
    }
    if (item && liquid_is_vessel(item) && !item_action(item->definition, verb)) {
        liquid_drink(call->world, call->actor, item);
    } else if (item) {
        action_perform(call->world, call->actor, item, verb, NULL);
    }
}

const Command command_drink = {
    .name = "drink",
    .usage = "[ITEM]",
    .summary = N_("Drink a potion, or from a vessel or a fountain."),
    .run = drink,
    .performs_action = true,
};

const Command command_quaff = {
    .name = "quaff",
    .usage = "ITEM",
    .summary = N_("Drink a potion."),
    .run = drink,
    .performs_action = true,
};

// Reads "ONE [preposition] OTHER" or "ONE". False once the actor has been told why not.
static bool find_vessels(const Call *call, const char *text, const char *prepositions, Entity **one,
                         Entity **other) {
    const Parts parts = call_split(call, text, prepositions, SCOPE_ITEMS);
    const bool two =
        parts.split == SPLIT_STATED || (parts.split && !target_fit(call->actor, text, SCOPE_OWN));
    *one = target_find_one(call->actor, two ? parts.first : text, SCOPE_OWN);
    *other = *one && two ? find_by_liquid(call->actor, parts.second, SCOPE_GROUND) : NULL;
    if (*one && two && !*other) {
        *other = target_find_one(call->actor, parts.second, SCOPE_ITEMS);
    }
    return *one && (*other || !two);
}

static void fill(const Call *call) {
    Entity *vessel = NULL;
    Entity *source = NULL;
    if (!find_vessels(call, call->argument, "from at with", &vessel, &source)) {
        return;
    }
    if (!source) {
        source = find_by_liquid(call->actor, "", SCOPE_GROUND);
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
};

static void pour(const Call *call) {
    char *text = call_copy(call, call->argument);
    char *last = strrchr(text, ' ');
    const bool out_first = text_starts_with(text, "out ");
    const bool out = out_first || (last && text_equal(last + 1, "out"));
    if (out && !out_first) {
        *last = '\0';
    }
    Entity *vessel = NULL;
    Entity *into = NULL;
    if (!find_vessels(call, text + (out_first ? strlen("out ") : 0), "in into", &vessel, &into)) {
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
};
