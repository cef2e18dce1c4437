#include "rules/items/action.h"

#include "content/kinds/item.h"
#include "content/kinds/skill.h"
#include "rules/beings/skill.h"
#include "rules/effects/effect.h"
#include "rules/items/carrying.h"
#include "rules/programs/event.h"
#include "world/items/disguise.h"
#include "world/items/holding.h"
#include "world/items/item.h"
#include "world/message.h"
#include "world/world.h"

static EffectContext context_of(World *world, Entity *user, Entity *item) {
    EffectContext context = effect_context(world, user, user, 0);
    context.item = item;
    context.in_action = true;
    item_variables(item, &context.variables);
    return context;
}

static int32_t charges_left(const Action *action, const EffectContext *context) {
    const int32_t used = context->item->item.condition.charges_used;
    return action->charges
               ? variables_evaluate(&context->variables, action->charges, NULL, used, INT32_MAX) -
                     used
               : INT32_MAX;
}

// Appends why the action cannot be done now. False if it can.
static bool add_refusal(const Action *action, const EffectContext *context, Buffer *out) {
    World *world = context->world;
    const Entity *item = context->item;
    Buffer wait = {0};
    Message why = {
        .actor = context->user, .target = context->target, .item = item, .verb = action->key};
    EACH (skill, action->skills) {
        if (!skill_is_known(context->user, *skill)) {
            why.text = as_skill(*skill)->name;
        }
    }
    const Milliseconds used_at = item->item.condition.used_at;
    if (action->carried && !item_has_flag(item, ITEM_FIXED) && item->holder != context->user) {
        why.template = N_("You have to pick up $o first.");
    } else if (why.text) {
        why.template = N_("You need to know $t to $v $o.");
    } else if (charges_left(action, context) == 0) {
        why.template = N_("$o is spent.");
    } else if (used_at != 0 && world->now < used_at + SECONDS(action->cooldown)) {
        sentence_add(&wait, "$1", arg_span(used_at + SECONDS(action->cooldown) - world->now));
        why.template = action->recovering;
        why.text = wait.bytes;
    } else if (!formula_evaluate(action->condition, context->variables.values, &world->random)) {
        why.template =
            context->target == context->user ? action->refusal : N_("$N can't $v $o now.");
    }
    if (why.template) {
        message_compose(&why, context->user, out);
    }
    buffer_free(&wait);
    return why.template != NULL;
}

// Tells the user that the item has no such verb, and which it has.
static void tell_verbs(const Entity *user, const Entity *item, const char *verb) {
    Phrases verbs = {0};
    EACH (action, as_item(item->definition)->actions) {
        buffer_printf(phrases_next(&verbs), "'%s'", word_shown(action->key));
    }
    if (item->holder == user->holder && !item_has_flag(item, ITEM_FIXED)) {
        sentence_add(phrases_next(&verbs), "'get'");
    }
    notify(user, verbs.count > 0 ? N_("You can't $1 $2. You can $3 it.") : N_("You can't $1 $2."),
           verb, arg_name(item), &verbs);
}

// A spell from an item needs a target and takes time, as it would if it were cast.
static bool can_aim(const Action *action, const EffectContext *context) {
    const Effect *spell = effects_spell(&action->effects);
    if (spell) {
        return effect_can_begin(spell, context);
    }
    return !action->uses_up || effects_can_begin(&action->effects, context);
}

static bool use_up(World *world, Entity *item, const Action *action, const EffectContext *context) {
    Goods used = {0};
    if (action->uses_up && (!action->charges || charges_left(action, context) == 1)) {
        arrput(used.items, item);
    }
    const bool possible = carrying_use_up(world, context->user, &used);
    arrfree(used.items);
    if (possible && action->cooldown > 0 && !item->destroyed) {
        item_change(world, item, MARK_NOW)->used_at = world->now;
    }
    if (possible && action->charges && !item->destroyed) {
        item_change(world, item, MARK_NOW)->charges_used++;
    }
    return possible;
}

// The effects are the receiver's own doing, as if they had used the item; all else is the user's.
static bool perform(World *world, Entity *user, Entity *item, const char *verb, Aiming aim,
                    Entity *receiver) {
    const Action *action = item_action(item->definition, verb);
    if (!action) {
        tell_verbs(user, item, verb);
        return false;
    }
    EffectContext context = context_of(world, receiver, item);
    context.aim = aim;
    context.user = user;
    Buffer why = {0};
    if (add_refusal(action, &context, &why)) {
        notify_screen(user, &why);
        return false;
    }
    const Event event = {EVENT_USE, user, aim.being, item, user->holder, .text = verb};
    const Event consuming = {EVENT_CONSUME, receiver, .item = item, .room = user->holder,
                             .text = verb};
    if (!can_aim(action, &context) || !event_is_allowed(world, &event) ||
        (action->uses_up && !event_is_allowed(world, &consuming)) ||
        !use_up(world, item, action, &context)) {
        return false;
    }
    message_to_room(user->holder,
                    receiver == user
                        ? &(Message){action->message, user, .item = item, .verb = action->key}
                        : &(Message){N_("$n help$(s) $N to $t $o."), user, receiver, item,
                                     .text = action->key});
    disguise_identify(world, user, item);
    context.user = receiver;
    effects_run(&action->effects, &context);
    event_happened(world, &event);
    if (action->uses_up) {
        event_happened(world, &consuming);
    }
    return true;
}

bool action_perform(World *world, Entity *user, Entity *item, const char *verb, Aiming aim) {
    return perform(world, user, item, verb, aim, user);
}

bool action_perform_for(World *world, Entity *user, Entity *item, const char *verb,
                        Entity *receiver) {
    return perform(world, user, item, verb, (Aiming){.being = receiver}, receiver);
}

bool action_is_spent(World *world, Entity *user, const Entity *item, const Action *action) {
    if (!action->charges || item->item.condition.charges_used == 0) {
        return false;
    }
    const EffectContext context = context_of(world, user, entity_find(world, item->id));
    return charges_left(action, &context) == 0;
}

void actions_describe(World *world, Entity *user, Entity *item, Buffer *out) {
    const EffectContext context = context_of(world, user, item);
    EACH (action, as_item(item->definition)->actions) {
        Buffer effects = {0};
        effects_describe(&action->effects, &context.variables, &effects);
        sentence_add(out, effects.length > 0 ? N_("You can $1 it: it $2.") : N_("You can $1 it$2."),
                     action->key, arg_taken(&effects));
        if (action->charges) {
            sentence_add(out, " Charges left: $1.", charges_left(action, &context));
        }
        Buffer why = {0};
        // What stops one using an item that is put away for sale is no concern of a buyer's.
        if (add_refusal(action, &context, &why) && !holding_is_put_away(item)) {
            buffer_printf(out, " %s", buffer_text(&why));
        }
        buffer_free(&why);
        buffer_add_byte(out, '\n');
    }
}
