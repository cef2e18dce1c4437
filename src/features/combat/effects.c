// The effects that belong to fights and spells.
#include "ability.h"
#include "blow.h"
#include "content/kinds/item.h"
#include "content/kinds/skill.h"
#include "fight.h"
#include "rules/items/equipment.h"
#include "rules/items/transfer.h"
#include "world/items/item.h"
#include "world/message.h"

#include <sys/param.h>

static bool can_cast(const Effect *effect, const EffectContext *context) {
    return !context->in_action ||
           (ability_can_aim(context->world, context->user, effect->subject, context->aim) &&
            fight_is_ready(context->world, context->user));
}

// A weapon's spell is for its victim only if it is a hostile one.
static void run_cast(const Effect *effect, const EffectContext *context) {
    if (context->in_action) {
        fight_delay(context->world, context->user, as_skill(effect->subject)->lag);
    }
    if (!context->in_skill) {
        const bool aimed = !context->in_blow || ability_is_hostile(effect->subject);
        ability_apply(context->world, effect->subject, aimed ? context->aim : (Aiming){0}, context);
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

static bool can_disarm(const Effect *effect, const EffectContext *context) {
    (void)effect;
    if (!equipment_weapon(context->world, context->target)) {
        return refuse(context->user, "$1 has no weapon to lose.", arg_name(context->target));
    }
    return true;
}

static void run_disarm(const Effect *effect, const EffectContext *context) {
    Entity *target = context->target;
    Entity *weapon = equipment_weapon(context->world, target);
    if (!effect->wanted || !weapon || attack_objection(context->world, context->user, target)) {
        return;
    }
    Transfer transfer = {.world = context->world};
    transfer_move(
        &transfer, weapon,
        (Place){.holder = is_character(target) || target->being.owner ? target : target->holder});
    const bool lost = !item_has_flag(weapon, ITEM_NO_REMOVE) && transfer_apply(&transfer);
    transfer_free(&transfer);
    message_to_room(target->holder, &(Message){lost ? N_("$n lose$(s) $r grip on $o!")
                                                    : N_("$n keep$(s) hold of $o."),
                                               .actor = target, .item = weapon});
}

const EffectType effect_disarm = {
    {"disarm", offsetof(Effect, wanted), VALUE_FLAG,
     .help = N_("`true` knocks a mobile's weapon to the floor. A player or a pet only has to wield "
                "theirs again.")},
    .run = run_disarm,
    .label = N_("disarms"),
    .can_begin = can_disarm,
};

static void run_delay(const Effect *effect, const EffectContext *context) {
    enum { MOST_ROUNDS = 100 };
    const Milliseconds before = combatant_of(context->target)->busy_until;
    if (context->user == context->target ||
        !attack_objection(context->world, context->user, context->target)) {
        // The target's turn in this round may be still to come, so one more round is added.
        fight_delay(context->world, context->target,
                    1 + variables_evaluate(&context->variables, effect->amount, context->random, 0,
                                           MOST_ROUNDS));
        combatant_of(context->target)->busy_until =
            MAX(before, combatant_of(context->target)->busy_until);
    }
}

const EffectType effect_delay = {
    {"delay", offsetof(Effect, amount), VALUE_FORMULA,
     .help =
         N_("For this many rounds the target can only strike: not flee, cast or use a technique.")},
    .run = run_delay,
    .label = N_("puts one off balance for this many rounds: $1"),
};

static void run_provoke(const Effect *effect, const EffectContext *context) {
    Entity *target = context->target;
    if (effect->wanted && is_mobile(target) && !target->being.foe &&
        target->holder == context->user->holder &&
        !attack_objection(context->world, target, context->user)) {
        message_to_room(target->holder, &(Message){N_("$n attack$(s) $N!"), .actor = target,
                                                   .target = context->user});
        fight_engage(context->world, target, context->user);
    }
}

const EffectType effect_provoke = {
    {"provoke", offsetof(Effect, wanted), VALUE_FLAG,
     .help = N_("`true` has the target attack the user, if it is a mobile.")},
    .run = run_provoke,
};
