#include "rules/effect.h"

#include "content/recipe.h"
#include "rules/carrying.h"
#include "rules/movement.h"
#include "rules/skill.h"
#include "world/being.h"
#include "world/character.h"
#include "world/message.h"

#include <inttypes.h>
#include <sys/param.h>

// Changes the user's hit points by the effect's amount, and returns by how much they moved.
static int64_t change_hp(World *world, const Effect *effect, const EffectContext *context,
                         int sign) {
    const int64_t amount =
        formula_evaluate(effect->amount, context->variables.values, &world->random);
    const int64_t before = being_hp(world, context->user);
    being_set_hp(world, context->user, before + sign * MAX(amount, 0), MARK_NOW);
    return sign * (being_hp(world, context->user) - before);
}

static void run_heal(World *world, const Effect *effect, const EffectContext *context) {
    const int64_t healed = change_hp(world, effect, context, 1);
    if (healed > 0) {
        notify(context->user, "You feel better, and regain %" PRId64 " hit point%s.", healed,
               healed == 1 ? "" : "s");
    } else {
        notify(context->user, "You have no hurt for it to heal.");
    }
}

static void run_damage(World *world, const Effect *effect, const EffectContext *context) {
    const int64_t lost = change_hp(world, effect, context, -1);
    if (lost > 0) {
        notify(context->user, "You lose %" PRId64 " hit point%s.", lost, lost == 1 ? "" : "s");
    }
}

static Message message_of(const Effect *effect, const EffectContext *context) {
    return (Message){effect->text, .actor = context->user, .item = context->item};
}

static void run_message(World *world, const Effect *effect, const EffectContext *context) {
    (void)world;
    const Message message = message_of(effect, context);
    message_to(context->user, &message);
}

static void run_echo(World *world, const Effect *effect, const EffectContext *context) {
    (void)world;
    const Message message = message_of(effect, context);
    message_to_room(context->user->holder, &message);
}

static void run_reveal(World *world, const Effect *effect, const EffectContext *context) {
    if (context->user->kind == ENTITY_CHARACTER) {
        character_set_known(world, context->user, effect->subject, true);
    }
}

static void run_teach(World *world, const Effect *effect, const EffectContext *context) {
    if (!skill_is_known(context->user, effect->subject)) {
        run_reveal(world, effect, context);
        notify(context->user, "You have learnt %s!", as_skill(effect->subject)->name);
    }
}

static void run_give(World *world, const Effect *effect, const EffectContext *context) {
    const Entity *item = carrying_receive(world, context->user, effect->subject);
    const bool held = item->holder == context->user;
    notify(context->user, held ? "You now have %s." : "You set down %s, which you can't carry.",
           entity_name(item));
}

static void run_teleport(World *world, const Effect *effect, const EffectContext *context) {
    movement_teleport(world, context->user, effect->subject);
}

typedef void EffectRunner(World *world, const Effect *effect, const EffectContext *context);

static EffectRunner *const runners[] = {
#define X(name, field, member, type, refers, help) [EFFECT_##name] = run_##field,
    EFFECTS(X)
#undef X
};

static bool is_dormant(const Effect *effect) {
    return effect->subject && !definition_exists(effect->subject);
}

void effects_run(World *world, const Effects *effects, const EffectContext *context) {
    EACH (effect, *effects) {
        if (!is_dormant(effect)) {
            runners[effect->which](world, effect, context);
        }
    }
}

void effects_describe(const Effects *effects, const Variables *variables, Buffer *out) {
    // What is not here is left for the player to find out.
    static const char *const labels[COUNT_OF(runners)] = {
        [EFFECT_HEAL] = "heals", [EFFECT_DAMAGE] = "hurts for", [EFFECT_TEACH] = "teaches"};
    const size_t start = out->length;
    EACH (effect, *effects) {
        if (!labels[effect->which] || is_dormant(effect)) {
            continue;
        }
        buffer_printf(out, "%s%s ", out->length > start ? ", " : "", labels[effect->which]);
        if (effect->amount) {
            formula_show(effect->amount, variables->values, out);
        } else {
            buffer_add(out, as_skill(effect->subject)->name);
        }
    }
}
