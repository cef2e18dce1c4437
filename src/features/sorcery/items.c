// The effects that change an item: the one that a spell's `on_items` is aimed at.
#include "sorcery.h"

#include "content/kinds/item.h"
#include "content/kinds/state.h"
#include "rules/items/liquid.h"
#include "rules/items/transfer.h"
#include "rules/programs/event.h"
#include "world/items/enchantment.h"
#include "world/items/holding.h"
#include "world/items/item.h"
#include "world/message.h"
#include "world/world.h"

#include <sys/param.h>

static void tell(const EffectContext *context, const Entity *item, const char *template,
                 const char *text) {
    message_to_room(context->user->holder,
                    &(Message){template, context->user, .item = item, .text = text});
}

static bool has_item(const EffectContext *context) {
    if (!context->aim.item || context->aim.item->destroyed) {
        return refuse(context->user, "That is for an item; name one.");
    }
    return true;
}

// What is done in a draft must not come out of it.
static bool is_out_of_draft(const EffectContext *context, const Entity *item) {
    return definition_is_draft(context->user->holder->definition) &&
           !definition_is_draft(item->item.made_in);
}

bool sorcery_may_change_item(const EffectContext *context) {
    if (!has_item(context)) {
        return false;
    }
    if (is_out_of_draft(context, context->aim.item)) {
        return refuse(context->user, "In a draft area, that only works on what was made there.");
    }
    return true;
}

static bool can_enchant(const Effect *effect, const EffectContext *context) {
    if (!sorcery_may_change_item(context)) {
        return false;
    }
    const Affect *earlier = enchantment_of(context->aim.item, effect->subject);
    if (earlier && earlier->until == NEVER) {
        return refuse(context->user, "$1 is $2 already.", arg_name(context->aim.item),
                      as_state(effect->subject)->name);
    }
    return true;
}

static void run_enchant(const Effect *effect, const EffectContext *context) {
    if (!can_enchant(effect, context)) {
        return;
    }
    World *world = context->world;
    const State *state = as_state(effect->subject);
    const Milliseconds until =
        state->permanent
            ? NEVER
            : world->now + SECONDS(variables_evaluate(&context->variables, state->duration,
                                                      context->random, 1, INT32_MAX));
    enchantment_set(world, context->aim.item,
                    (Affect){effect->subject,
                             (int32_t)context->variables.values[VARIABLE_EFFECTIVENESS], until,
                             .giver = context->user->id});
    event_start_timer(world, context->aim.item);
    tell(context, context->aim.item, N_("$o is now $t."), state->name);
}

const EffectType effect_enchant = {
    {"enchant", offsetof(Effect, subject), VALUE_REFERENCE, .refers = KIND_STATE,
     .help = N_("Puts a state on the item, at this `E`.")},
    .run = run_enchant,
    .label = N_("leaves it $1"),
    .can_begin = can_enchant,
};

static void run_disenchant(const Effect *effect, const EffectContext *context) {
    if (!sorcery_may_change_item(context)) {
        return;
    }
    const bool had = enchantment_of(context->aim.item, effect->subject) != NULL;
    enchantment_clear(context->world, context->aim.item, effect->subject);
    tell(context, context->aim.item, had ? N_("$o is no longer $t.") : N_("$o was not $t."),
         as_state(effect->subject)->name);
}

const EffectType effect_disenchant = {
    {"disenchant", offsetof(Effect, subject), VALUE_REFERENCE, .refers = KIND_STATE,
     .help = N_("Takes a state off the item.")},
    .run = run_disenchant,
    .label = N_("stops it being $1"),
};

static bool uncurse(const EffectContext *context, Entity *item) {
    if (!item_has_flag(item, ITEM_CURSES)) {
        return false;
    }
    item_change(context->world, item, MARK_NOW)->uncursed =
        (as_item(item->definition)->flags & ITEM_CURSES) != 0;
    for (size_t i = arrlenu(item->item.affects); i-- > 0;) {
        if (as_state(item->item.affects[i].state)->item_flags & ITEM_CURSES) {
            enchantment_clear(context->world, item, item->item.affects[i].state);
        }
    }
    tell(context, item, N_("The curse lifts from $o."), NULL);
    return true;
}

static void run_uncurse(const Effect *effect, const EffectContext *context) {
    if (!effect->wanted) {
        return;
    }
    bool lifted = false;
    if (context->aim.item) {
        lifted = sorcery_may_change_item(context) && uncurse(context, context->aim.item);
    } else {
        EACH_ITEM (item, context->target) {
            if (holding_is_at_hand(item) && !is_out_of_draft(context, item) &&
                uncurse(context, item)) {
                lifted = true;
            }
        }
    }
    if (!lifted) {
        effect_tell_unneeded(context, N_("There is no cursed thing for it to work on."), NULL);
    }
}

const EffectType effect_uncurse = {
    {"uncurse", offsetof(Effect, wanted), VALUE_FLAG,
     .help = N_("`true` ends `no_drop` and `no_remove` on the item or, with none, on all that the "
                "target has at hand.")},
    .run = run_uncurse,
    .label = N_("lifts the curses from things"),
};

static bool can_recharge(const Effect *effect, const EffectContext *context) {
    (void)effect;
    if (!sorcery_may_change_item(context)) {
        return false;
    }
    if (context->aim.item->item.condition.charges_used == 0 || context->aim.item == context->item) {
        return refuse(context->user, "$1 will take no more charges.", arg_name(context->aim.item));
    }
    return true;
}

static void run_recharge(const Effect *effect, const EffectContext *context) {
    if (can_recharge(effect, context)) {
        Condition *condition = item_change(context->world, context->aim.item, MARK_NOW);
        condition->charges_used -= variables_evaluate(&context->variables, effect->amount,
                                                      context->random, 0, condition->charges_used);
        tell(context, context->aim.item, N_("$o hums with fresh power."), NULL);
    }
}

const EffectType effect_recharge = {
    {"recharge", offsetof(Effect, amount), VALUE_FORMULA,
     .help = N_("Gives the item back up to this many of the charges that it has used.")},
    .run = run_recharge,
    .label = N_("gives it back up to $1 charges"),
    .can_begin = can_recharge,
};

static bool can_fill(const Effect *effect, const EffectContext *context) {
    if (!sorcery_may_change_item(context)) {
        return false;
    }
    const Entity *item = context->aim.item;
    if (!liquid_is_vessel(item) || as_item(item->definition)->vessel.endless) {
        return refuse(context->user, "$1 can't be filled.", arg_name(item));
    }
    const Definition *liquid = item_liquid(item).liquid;
    if (liquid && liquid != effect->subject) {
        return refuse(context->user, "$1 has $2 in it.", arg_name(item), as_liquid(liquid)->name);
    }
    return true;
}

static void run_fill(const Effect *effect, const EffectContext *context) {
    if (can_fill(effect, context)) {
        Entity *item = context->aim.item;
        item_set_liquid(context->world, item,
                        (LiquidLevel){effect->subject, as_item(item->definition)->vessel.capacity,
                                      (int32_t)context->variables.values[VARIABLE_EFFECTIVENESS]});
        tell(context, item, N_("$o fills with $t."), as_liquid(effect->subject)->name);
    }
}

const EffectType effect_fill = {
    {"fill", offsetof(Effect, subject), VALUE_REFERENCE, .rules = FIELD_YIELDS,
     .refers = KIND_LIQUID, .help = N_("Fills the item with a liquid, at this `E`.")},
    .run = run_fill,
    .label = N_("fills it with $1"),
    .can_begin = can_fill,
};

// Only one of each item is created in a room, or a state that repeats the effect could fill it.
static bool can_create(const Effect *effect, const EffectContext *context) {
    EACH_HELD (item, holding_items(context->target->holder, COLLECTION_CARRIED)) {
        if (item->definition == effect->subject) {
            return refuse(context->user, "There is $1 here already.", arg_name(item));
        }
    }
    return true;
}

static void run_create(const Effect *effect, const EffectContext *context) {
    if (!can_create(effect, context)) {
        return;
    }
    Transfer transfer = {.world = context->world, .actor = context->user};
    transfer_make(&transfer, effect->subject, (Place){.holder = context->target->holder});
    if (transfer_apply(&transfer)) {
        tell(context, transfer.made[0], N_("$o appears."), NULL);
    } else {
        notify(context->user, "$1", transfer.refusal.text);
    }
    transfer_free(&transfer);
}

const EffectType effect_create = {
    {"create", offsetof(Effect, subject), VALUE_REFERENCE, .rules = FIELD_YIELDS,
     .refers = KIND_ITEM, .help = N_("Makes an item in the room, unless one lies there.")},
    .run = run_create,
    .label = N_("makes $1"),
    .can_begin = can_create,
};

static const char *const destroy_names[] = {"any", "corpse", NULL};
enum { DESTROY_ANY, DESTROY_CORPSE };

static bool can_destroy(const Effect *effect, const EffectContext *context) {
    if (!has_item(context)) {
        return false;
    }
    const Entity *item = context->aim.item;
    if (effect->choice == DESTROY_CORPSE && !item->item.remains) {
        return refuse(context->user, "That is for a corpse.");
    }
    if (item->item.remains ? item->item.owner != NULL : item->holder != context->user) {
        return refuse(context->user, "$1 is not yours to destroy.", arg_name(item));
    }
    return true;
}

static void run_destroy(const Effect *effect, const EffectContext *context) {
    if (!can_destroy(effect, context)) {
        return;
    }
    Transfer transfer = {.world = context->world, .actor = context->user};
    transfer_destroy(&transfer, context->aim.item);
    if (transfer_finish(&transfer)) {
        tell(context, context->aim.item, N_("$o falls to dust."), NULL);
    }
}

const EffectType effect_destroy = {
    {"destroy", offsetof(Effect, choice), VALUE_CHOICE, .choices = destroy_names,
     .help = N_("Destroys the item, if it is a mobile's corpse or, with `any`, the user's own. "
                "What is in it falls out.")},
    .run = run_destroy,
    .label = N_("destroys it"),
    .can_begin = can_destroy,
};
