#include "rules/items/liquid.h"

#include "content/kinds/item.h"
#include "rules/effects/effect.h"
#include "rules/items/confirm.h"
#include "rules/items/transfer.h"
#include "rules/programs/event.h"
#include "world/items/item.h"
#include "world/message.h"

#include <sys/param.h>

static const Vessel *vessel_of(const Entity *item) {
    return &as_item(item->definition)->vessel;
}

bool liquid_is_vessel(const Entity *item) {
    return is_item(item) && (vessel_of(item)->capacity > 0 || vessel_of(item)->endless);
}

static bool has_liquid(const Entity *actor, const Entity *vessel) {
    if (!liquid_is_vessel(vessel)) {
        return refuse(actor, "$1 doesn't hold liquids.", arg_name(vessel));
    }
    if (!item_liquid(vessel).liquid) {
        return refuse(actor, "$1 is empty.", arg_name(vessel));
    }
    return true;
}

bool liquid_drink(World *world, Entity *giver, Entity *vessel, Entity *drinker) {
    const Event event = {EVENT_CONSUME, drinker, .item = vessel, .room = drinker->holder,
                         .text = "drink"};
    if (!has_liquid(giver, vessel) || !event_is_allowed(world, &event)) {
        return false;
    }
    LiquidLevel level = item_liquid(vessel);
    const Liquid *liquid = as_liquid(level.liquid);
    level.drinks--;
    item_set_liquid(world, vessel, level);
    message_to_room(drinker->holder,
                    &(Message){giver == drinker ? N_("$n drink$(s) $t from $o.")
                                                : N_("$n help$(s) $N to drink $t from $o."),
                               .actor = giver, .target = drinker, .item = vessel,
                               .text = liquid->name});
    EffectContext context = effect_context(world, drinker, drinker, level.potency);
    context.item = vessel;
    effects_run(&liquid->effects, &context);
    event_happened(world, &event);
    return true;
}

// Whether a vessel can take any of a liquid. If not, the actor is told why.
static bool can_take(const Entity *actor, const Entity *into, const Definition *liquid) {
    const LiquidLevel there = item_liquid(into);
    if (!liquid_is_vessel(into)) {
        return refuse(actor, "$1 doesn't hold liquids.", arg_name(into));
    }
    if (there.liquid && there.liquid != liquid) {
        return refuse(actor, "$1 has $2 in it; pour that out first.", arg_name(into),
                      as_liquid(there.liquid)->name);
    }
    if (there.drinks >= vessel_of(into)->capacity) {
        return refuse(actor, "$1 is full.", arg_name(into));
    }
    return true;
}

// What a crafted vessel came with is crafted too, until it has been filled with something else.
static bool confirm_spilling(Entity *actor, Entity *vessel) {
    const bool crafted =
        vessel->item.owner && item_liquid(vessel).liquid == vessel_of(vessel)->liquid;
    return !crafted || confirm_loss_of(actor, N_("That would pour out $1, for good."), vessel);
}

bool liquid_pour(World *world, Entity *actor, Entity *from, Entity *into) {
    if (!has_liquid(actor, from)) {
        return false;
    }
    const char *why = transfer_objection(actor, from, from->holder, NULL);
    if (!why && into) {
        why = transfer_objection(actor, into, into->holder, NULL);
    }
    if (why) {
        return refuse(actor, why);
    }
    if (from == into || (!into && vessel_of(from)->endless)) {
        return refuse(actor, "That would get you nowhere.");
    }
    LiquidLevel source = item_liquid(from);
    int32_t poured = source.drinks;
    if (into) {
        if (!can_take(actor, into, source.liquid)) {
            return false;
        }
        const LiquidLevel there = item_liquid(into);
        const int32_t potency = there.liquid ? MIN(there.potency, source.potency) : source.potency;
        poured = MIN(poured, vessel_of(into)->capacity - there.drinks);
        item_set_liquid(world, into, (LiquidLevel){source.liquid, there.drinks + poured, potency});
    } else if (!confirm_spilling(actor, from)) {
        return false;
    }
    const char *template = !into                      ? N_("$n pour$(s) the $t out of $o.")
                           : vessel_of(from)->endless ? N_("$n fill$(s) $N with $t from $o.")
                                                      : N_("$n pour$(s) $t from $o into $N.");
    message_to_room(actor->holder,
                    &(Message){template, .actor = actor, .item = from, .target = into,
                               .text = as_liquid(source.liquid)->name});
    source.drinks -= poured;
    item_set_liquid(world, from, source);
    return true;
}

void liquid_describe(const Entity *vessel, Buffer *out) {
    const LiquidLevel level = item_liquid(vessel);
    if (!level.liquid) {
        sentence_add(out, "It is empty, and holds $1 drinks.\n", vessel_of(vessel)->capacity);
    } else if (vessel_of(vessel)->endless) {
        sentence_add(out, "It has all the $1 that you could want.\n",
                     as_liquid(level.liquid)->name);
    } else {
        sentence_add(out, "It has $1 in it: $2 of $3 drinks.\n", as_liquid(level.liquid)->name,
                     level.drinks, vessel_of(vessel)->capacity);
    }
}
