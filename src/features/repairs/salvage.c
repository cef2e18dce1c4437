// `salvage`, which takes an item apart for some of what went into it.
#include "wear.h"

#include "rules/items/carrying.h"
#include "rules/items/confirm.h"
#include "world/items/item.h"
#include "world/storage/census.h"

#include <sys/param.h>

static void add_parts(const Definition ***parts, const Definition *part, int32_t count) {
    for (int32_t i = 0; i < count && definition_exists(part); i++) {
        arrput(*parts, part);
    }
}

// Adds the named ingredients of the first recipe that makes an item, and returns how many things
// that makes. Those that it asks for by type are only counted.
static size_t add_ingredients(const Definition *item, const Definition ***parts, size_t *unnamed) {
    const Definition *first = NULL;
    EACH_IN (user, item->users) {
        if ((*user)->kind == KIND_RECIPE && products_include(as_recipe(*user)->success, item) &&
            definition_is_draft(*user) == definition_is_draft(item) &&
            (!first || definition_compare(*user, first) < 0)) {
            first = *user;
        }
    }
    for (Use use = USE_CONSUMED; first && use <= USE_REQUIRED; use++) {
        EACH (entry, as_recipe(first)->ingredients[use]) {
            if (entry->which == INGREDIENT_ITEM) {
                add_parts(parts, entry->wanted, entry->count);
            } else {
                *unnamed += (size_t)entry->count;
            }
        }
    }
    return first ? products_size(as_recipe(first)->success) : 1;
}

// What is kept is spread evenly over the list, and rounded down; so making and salvaging never
// gains.
const Definition **salvage_parts(const Definition *item, int32_t condition) {
    const Wear *wear = item_wear(item);
    const Definition **all = NULL;
    const Definition **kept = NULL;
    EACH (part, wear->parts) {
        add_parts(&all, part->item, part->count);
    }
    size_t unnamed = 0;
    const size_t batch = all ? 1 : add_ingredients(item, &all, &unnamed);
    const size_t whole =
        MIN((arrlenu(all) + unnamed) * (size_t)wear->salvage / AS_NEW, arrlenu(all)) / batch;
    const size_t count =
        (whole * (size_t)(AS_NEW + condition) + 2 * (size_t)AS_NEW - 1) / (2 * (size_t)AS_NEW);
    for (size_t i = 0; all && i < count; i++) {
        arrput(kept, all[i * arrlenu(all) / count]);
    }
    arrfree(all);
    return kept;
}

static bool has_parts(const Call *call, const Entity *item) {
    (void)call;
    const Definition **parts =
        disguise_is_on(item) ? NULL : salvage_parts(item->definition, wear_condition(item));
    const bool any = parts != NULL;
    arrfree(parts);
    return any;
}

// No part is better than the item was, or than such a part usually is.
static void take_apart(World *world, Entity *actor, const Entity *item) {
    const Definition **parts = salvage_parts(item->definition, wear_condition(item));
    Entity **made = NULL;
    message_to_room(actor->holder, &(Message){N_("$n take$(s) $o apart."), actor, .item = item,
                                              .kind = MESSAGE_CRAFT});
    EACH_IN (part, parts) {
        if (census_allows(world, *part, 1)) {
            arrput(made, carrying_receive(world, actor, *part));
        }
    }
    EACH_IN (part, made) {
        if (item_effectiveness(item) < item_effectiveness(*part)) {
            item_set_effectiveness(world, *part, item_effectiveness(item));
        }
    }
    carrying_tell_stacks((Message){N_("$n salvage$(s) $o."), .actor = actor}, made);
    arrfree(made);
    arrfree(parts);
}

static void salvage(const Call *call) {
    Entity *item = call->targets[0];
    if (!has_parts(call, item)) {
        notify(call->actor, "There is nothing worth having in $1.", arg_name(item));
    } else if ((!confirm_is_due(call->targets) ||
                confirm_loss(call->actor, N_("That would take $1 apart, for good."), call->targets,
                             NULL)) &&
               carrying_use_up(call->world, call->actor, &(Goods){.items = call->targets})) {
        take_apart(call->world, call->actor, item);
    }
}

const Command command_salvage = {
    .name = "salvage",
    .alias = "dismantle",
    .usage = "ITEM",
    .summary = N_("Take gear or a tool apart, for some of what it was made of."),
    .run = salvage,
    .target = SCOPE_CARRIED,
    .suits = has_parts,
    .in_full = true,
    .peaceful = true,
};
