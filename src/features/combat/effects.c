// The effects that belong to fights and spells.
#include "ability.h"
#include "blow.h"
#include "content/kinds/skill.h"
#include "fight.h"
#include "world/message.h"

static bool can_cast(const Effect *effect, const EffectContext *context) {
    return !context->in_action ||
           (ability_can_aim(context->world, context->user, effect->subject, context->named) &&
            fight_is_ready(context->world, context->user));
}

// A weapon's spell is for its victim only if it is a hostile one.
static void run_cast(const Effect *effect, const EffectContext *context) {
    if (context->in_action) {
        fight_delay(context->world, context->user, as_skill(effect->subject)->lag);
    }
    if (!context->in_skill) {
        const bool aimed = !context->in_blow || ability_is_hostile(effect->subject);
        ability_apply(context->world, effect->subject, aimed ? context->named : NULL, context);
    }
}

const EffectType effect_cast = {
    {"cast", offsetof(Effect, subject), VALUE_REFERENCE, .refers = KIND_SKILL,
     .help =
         N_("Runs a spell's effects at this `E`, for no mana. It does nothing inside a skill.")},
    .run = run_cast,
    .label = N_("casts $1"),
    .can_begin = can_cast,
    .casts = true,
};

static void run_strike(const Effect *effect, const EffectContext *context) {
    if (!context->in_blow) {
        blow_strike(context->world, context->user, context->target, true,
                    variables_evaluate(&context->variables, effect->amount, context->random, 0,
                                       STAT_LIMIT));
    }
}

const EffectType effect_strike = {
    {"strike", offsetof(Effect, amount), VALUE_FORMULA,
     .help =
         N_("A blow with the user's weapon that cannot miss, at this percentage of its damage.")},
    .run = run_strike,
    .label = N_("strikes at $1%"),
};

static bool can_rescue(const Effect *effect, const EffectContext *context) {
    (void)effect;
    return fight_may_rescue(context->world, context->user, context->target);
}

static void run_rescue(const Effect *effect, const EffectContext *context) {
    if (effect->wanted) {
        fight_rescue(context->world, context->user, context->target);
    }
}

const EffectType effect_rescue = {
    {"rescue", offsetof(Effect, wanted), VALUE_FLAG,
     .help = N_("`true` turns the target's foes on the user.")},
    .run = run_rescue,
    .can_begin = can_rescue,
};

static void run_calm(const Effect *effect, const EffectContext *context) {
    if (effect->wanted && context->target->being.foe) {
        message_to_room(context->target->holder,
                        &(Message){N_("$n stop$(s) fighting."), .actor = context->target});
        fight_leave(context->world, context->target);
    }
}

const EffectType effect_calm = {
    {"calm", offsetof(Effect, wanted), VALUE_FLAG,
     .help = N_("`true` takes the target out of its fight.")},
    .run = run_calm,
};
