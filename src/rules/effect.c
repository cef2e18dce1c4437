#include "rules/effect.h"

#include "content/recipe.h"
#include "rules/carrying.h"
#include "rules/movement.h"
#include "rules/passing.h"
#include "rules/skill.h"
#include "world/being.h"
#include "world/character.h"
#include "world/message.h"

#include <inttypes.h>
#include <sys/param.h>

static int64_t amount_of(World *world, const Effect *effect, const EffectContext *context) {
    return formula_evaluate(effect->amount, context->variables.values, &world->random);
}

static void change_vital(World *world, Entity *user, Vital vital, int64_t change) {
    const Gauge before = being_gauge(world, user, vital);
    being_set_vital(world, user, vital, before.now + change, MARK_NOW);
    const int32_t moved = being_gauge(world, user, vital).now - before.now;
    const char *label = vital == VITAL_HP && abs(moved) == 1 ? "hit point" : vital_labels[vital];
    if (moved > 0) {
        notify(user, "You %sregain %" PRId32 " %s.", vital == VITAL_HP ? "feel better, and " : "",
               moved, label);
    } else if (moved < 0) {
        notify(user, "You lose %" PRId32 " %s.", -moved, label);
    } else if (vital == VITAL_HP && change > 0) {
        notify(user, "You have no hurt for it to heal.");
    }
}

static void run_heal(World *world, const Effect *effect, const EffectContext *context) {
    const int64_t amount = amount_of(world, effect, context);
    change_vital(world, context->user, VITAL_HP, MAX(amount, 0));
}

static void run_damage(World *world, const Effect *effect, const EffectContext *context) {
    const int64_t amount = amount_of(world, effect, context);
    change_vital(world, context->user, VITAL_HP, -MAX(amount, 0));
}

static void run_mana(World *world, const Effect *effect, const EffectContext *context) {
    change_vital(world, context->user, VITAL_MP, amount_of(world, effect, context));
}

static void run_moves(World *world, const Effect *effect, const EffectContext *context) {
    change_vital(world, context->user, VITAL_MV, amount_of(world, effect, context));
}

static void meet_need(World *world, Entity *user, Stat need, int64_t amount, const char *feeling) {
    const int32_t before = being_stat(world, user, need);
    being_set_stat(world, user, need, before - amount, MARK_NOW);
    const int32_t after = being_stat(world, user, need);
    if (after < before) {
        notify(user,
               after >= NEED_FELT ? "You are still %s."
               : after > 0        ? "You are less %s."
                                  : "You are not %s at all now.",
               feeling);
    } else if (amount >= NEED_LIMIT / 10) {
        notify(user, "You weren't %s.", feeling);
    }
}

static void run_satiate(World *world, const Effect *effect, const EffectContext *context) {
    meet_need(world, context->user, STAT_HUNGER, amount_of(world, effect, context), "hungry");
}

static void run_quench(World *world, const Effect *effect, const EffectContext *context) {
    meet_need(world, context->user, STAT_THIRST, amount_of(world, effect, context), "thirsty");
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
    Loot loot = {0};
    arrput(loot.items, effect->subject);
    carrying_receive_loot(world, context->user, &loot);
    arrfree(loot.items);
}

static void run_draw(World *world, const Effect *effect, const EffectContext *context) {
    Loot loot = pool_draw(world->content, effect->subject,
                          being_stat(world, context->user, STAT_LEVEL), &world->random);
    carrying_receive_loot(world, context->user, &loot);
    arrfree(loot.items);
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
        [EFFECT_HEAL] = "heals",
        [EFFECT_DAMAGE] = "hurts for",
        [EFFECT_MANA] = "changes mana by",
        [EFFECT_MOVES] = "changes moves by",
        [EFFECT_SATIATE] = "eases hunger by",
        [EFFECT_QUENCH] = "eases thirst by",
        [EFFECT_TEACH] = "teaches",
    };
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
