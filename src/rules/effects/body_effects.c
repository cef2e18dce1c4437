// What effects do to a being's body: its hit points, mana, moves, needs and states.
#include "content/kinds/state.h"
#include "features/feature.h"
#include "rules/beings/tick.h"
#include "rules/effects/affect.h"
#include "rules/programs/program.h"
#include "world/beings/being.h"
#include "world/message.h"

static void change_vital(const EffectContext *context, Vital vital, int64_t change) {
    World *world = context->world;
    Entity *target = context->target;
    const Gauge before = being_gauge(world, target, vital);
    being_set_vital(world, target, vital, before.now + change, MARK_NOW);
    const int32_t moved = being_gauge(world, target, vital).now - before.now;
    const char *label =
        vital == VITAL_HP && abs(moved) == 1 ? N_("hit point") : vital_labels[vital];
    if (moved > 0) {
        notify(target,
               vital == VITAL_HP ? N_("You feel better, and regain $1 $2.")
                                 : N_("You regain $1 $2."),
               moved, label);
    } else if (moved < 0 && context->state) {
        notify(target, "You are $1, and lose $2 $3.", context->state, -moved, label);
    } else if (moved < 0) {
        notify(target, "You lose $1 $2.", -moved, label);
    }
}

static void heal(const EffectContext *context, int64_t amount) {
    const bool hurt = context->target->being.vitals[VITAL_HP] != AS_DEFINED;
    if (!hurt && amount > 0) {
        effect_tell_unneeded(context, N_("$n $(have|has) no hurt for it to heal."), NULL);
    }
    change_vital(context, VITAL_HP, amount);
    if (hurt && context->user != context->target) {
        notify(context->user, "$1 is now $2.", arg_name(context->target),
               being_health(context->world, context->target));
    }
}

static void damage(const EffectContext *context, DamageType damage_type, int64_t amount) {
    if (context->target == context->user) {
        change_vital(context, VITAL_HP, -amount);
    } else {
        FEATURES_CALL(damage, context->world, context->user, context->target, damage_type, amount,
                      context->state);
    }
}

static void add_state(const EffectContext *context, const Definition *state, int32_t potency) {
    if (context->user == context->target || !as_state(state)->harmful ||
        !attack_objection(context->world, context->user, context->target)) {
        affect_begin(context->world, context->target, state, potency, context->user);
    }
}

static bool end_state(const EffectContext *context, const Definition *state) {
    if (!state) {
        return affects_end(context->world, context->target, AFFECTS_HARMFUL);
    }
    return affect_remove(context->world, context->target, state);
}

static void tell(const EffectContext *context, const char *template, bool to_all) {
    const Message message = {template, .actor = context->user, .target = context->target,
                             .item = context->aim.item ? context->aim.item : context->item,
                             .text = context->aim.words};
    if (to_all) {
        message_to_room(context->target->holder, &message);
    } else {
        message_to(context->target, &message);
    }
}

static void queue_program(const EffectContext *context, const Code *code) {
    Entity *user = context->user;
    Entity *target = context->aim.being ? context->aim.being : context->target;
    Entity *self = context->item ? context->item : user;
    const Event event = {EVENT_USE,
                         user,
                         target,
                         context->aim.item ? context->aim.item : context->item,
                         .room = user->holder,
                         .text = context->aim.words};
    const int32_t potency = (int32_t)context->variables.values[VARIABLE_EFFECTIVENESS];
    program_queue(context->world, (ProgramCall){code, "effect's", self, event, .potency = potency});
}

const Venue world_venue = {heal, damage, add_state, end_state, tell, queue_program};

static void run_mana(const Effect *effect, const EffectContext *context) {
    change_vital(context, VITAL_MP, effect_amount(effect, context));
}

const EffectType effect_mana = {
    {"mana", offsetof(Effect, amount), VALUE_FORMULA,
     .help = N_("Restores mana or, if negative, drains it.")},
    .run = run_mana,
    .label = N_("changes mana by $1"),
};

static void run_moves(const Effect *effect, const EffectContext *context) {
    change_vital(context, VITAL_MV, effect_amount(effect, context));
}

const EffectType effect_moves = {
    {"moves", offsetof(Effect, amount), VALUE_FORMULA, .help = N_("Likewise for moves.")},
    .run = run_moves,
    .label = N_("changes moves by $1"),
};

static void meet_need(const EffectContext *context, Stat need, int64_t amount,
                      const char *feeling) {
    World *world = context->world;
    Entity *target = context->target;
    const int32_t before = being_stat(world, target, need);
    being_set_stat(world, target, need, before - amount, MARK_NOW);
    const int32_t after = being_stat(world, target, need);
    if (after < before) {
        notify(target,
               after >= NEED_FELT ? N_("You are still $1.")
               : after > 0        ? N_("You are less $1.")
                                  : N_("You are not $1 at all now."),
               feeling);
    } else if (amount >= NEED_LIMIT / 10) {
        notify(target, "You weren't $1.", feeling);
    }
}

static void run_satiate(const Effect *effect, const EffectContext *context) {
    meet_need(context, STAT_HUNGER, effect_amount(effect, context), N_("hungry"));
}

const EffectType effect_satiate = {
    {"satiate", offsetof(Effect, amount), VALUE_FORMULA,
     .help = N_("Takes this off hunger, of 100.")},
    .run = run_satiate,
    .label = N_("eases hunger by $1"),
};

static void run_quench(const Effect *effect, const EffectContext *context) {
    meet_need(context, STAT_THIRST, effect_amount(effect, context), N_("thirsty"));
}

const EffectType effect_quench = {
    {"quench", offsetof(Effect, amount), VALUE_FORMULA,
     .help = N_("Takes this off thirst, of 100.")},
    .run = run_quench,
    .label = N_("eases thirst by $1"),
};
