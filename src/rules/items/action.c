#include "rules/action.h"

#include "rules/carrying.h"
#include "rules/effect.h"
#include "world/being.h"
#include "world/item.h"
#include "world/message.h"

static EffectContext context_of(const World *world, Entity *user, const Entity *item) {
    EffectContext context = {.user = user, .item = item};
    being_variables(world, user, &context.variables);
    item_variables(item, &context.variables);
    return context;
}

// The template that says why the action cannot be done now, or NULL if it can.
static const char *hindrance(World *world, const Action *action, const EffectContext *context) {
    const bool fixed = item_has_flag(context->item, ITEM_FIXED);
    if (action->carried && !fixed && context->item->holder != context->user) {
        return "You have to pick up $o first.";
    }
    const Milliseconds used_at = context->item->item.condition.used_at;
    if (used_at != 0 && world->now < used_at + SECONDS(action->cooldown)) {
        return action->recovering;
    }
    const bool holds =
        formula_evaluate(action->condition, context->variables.values, &world->random);
    return holds ? NULL : action->refusal;
}

bool action_perform(World *world, Entity *user, Entity *item, const char *verb) {
    const Action *action = item_action(item->definition, verb);
    const EffectContext context = context_of(world, user, item);
    Message message = {action ? hindrance(world, action, &context) : "You can't $v $o.",
                       .actor = user, .item = item, .verb = verb};
    if (!action || message.template) {
        message_to(user, &message);
        return false;
    }
    Entity **used = NULL;
    if (action->uses_up) {
        arrput(used, item);
    }
    const bool possible = carrying_use_up(world, user, used);
    arrfree(used);
    if (!possible) {
        return false;
    }
    if (action->cooldown > 0 && !item->destroyed) {
        item_change(world, item, MARK_NOW)->used_at = world->now;
    }
    message.template = action->message;
    message_to_room(user->holder, &message);
    effects_run(world, &action->effects, &context);
    return true;
}

void actions_describe(World *world, Entity *user, const Entity *item, Buffer *out) {
    const EffectContext context = context_of(world, user, item);
    EACH (action, as_item(item->definition)->actions) {
        Buffer effects = {0};
        effects_describe(&action->effects, &context.variables, &effects);
        buffer_printf(out, "You can %s it%s%s.", action->key, effects.length > 0 ? ": it " : "",
                      buffer_text(&effects));
        buffer_free(&effects);
        const Message why = {hindrance(world, action, &context), .actor = user, .item = item,
                             .verb = action->key};
        if (why.template) {
            buffer_add_byte(out, ' ');
            message_compose(&why, user, out);
        }
        buffer_add_byte(out, '\n');
    }
}
