// The effects that act only through a Venue, and so work on anything that has one.
#include "content/kinds/state.h"
#include "rules/effects/effect.h"

#include <sys/param.h>

static void run_heal(const Effect *effect, const EffectContext *context) {
    const int64_t amount = effect_amount(effect, context);
    context->venue->heal(context, MAX(amount, 0));
}

const EffectType effect_heal = {
    {"heal", offsetof(Effect, amount), VALUE_FORMULA, .help = N_("Restores this many hit points.")},
    .run = run_heal,
    .label = N_("heals $1"),
    .any_venue = true,
};

static void run_damage(const Effect *effect, const EffectContext *context) {
    const int64_t amount = effect_amount(effect, context);
    context->venue->damage(context, effect->damage_type, MAX(amount, 0));
}

const EffectType effect_damage = {
    {"damage", offsetof(Effect, amount), VALUE_FORMULA,
     .help = N_("Another takes this as the `base` of a blow that cannot miss. The user just loses "
                "this many hit points, and never the last.")},
    .run = run_damage,
    .label = N_("hurts for $1"),
    .any_venue = true,
};

static void run_message(const Effect *effect, const EffectContext *context) {
    context->venue->tell(context, effect->text, false);
}

const EffectType effect_message = {
    {"message", offsetof(Effect, text), VALUE_TEXT,
     .help = N_("A template, told to the target alone.")},
    .run = run_message,
    .any_venue = true,
    .is_words = true,
};

static void run_echo(const Effect *effect, const EffectContext *context) {
    context->venue->tell(context, effect->text, true);
}

const EffectType effect_echo = {
    {"echo", offsetof(Effect, text), VALUE_TEXT,
     .help = N_("A template, told to everyone in the room.")},
    .run = run_echo,
    .any_venue = true,
    .is_words = true,
};

static void run_state(const Effect *effect, const EffectContext *context) {
    context->venue->add_state(context, effect->subject,
                              (int32_t)context->variables.values[VARIABLE_EFFECTIVENESS]);
}

const EffectType effect_state = {
    {"state", offsetof(Effect, subject), VALUE_REFERENCE, .refers = KIND_STATE,
     .help = N_("Brings on a state, at this `E`.")},
    .run = run_state,
    .label = N_("leaves one $1 for $2 seconds"),
    .any_venue = true,
};

static void run_cure(const Effect *effect, const EffectContext *context) {
    if (!context->venue->end_state(context, effect->subject)) {
        effect_tell_unneeded(context, N_("$n $(were|was) not $t."),
                             as_state(effect->subject)->name);
    }
}

const EffectType effect_cure = {
    {"cure", offsetof(Effect, subject), VALUE_REFERENCE, .refers = KIND_STATE,
     .help = N_("Ends a state.")},
    .run = run_cure,
    .label = N_("stops one being $1"),
    .any_venue = true,
};

static void run_cleanse(const Effect *effect, const EffectContext *context) {
    if (effect->wanted && !context->venue->end_state(context, NULL)) {
        effect_tell_unneeded(context, N_("$n $(have|has) nothing to be cleansed of."), NULL);
    }
}

const EffectType effect_cleanse = {
    {"cleanse", offsetof(Effect, wanted), VALUE_FLAG,
     .help = N_("`true` ends every harmful state.")},
    .run = run_cleanse,
    .label = N_("ends harmful states"),
    .any_venue = true,
};

static void run_program(const Effect *effect, const EffectContext *context) {
    context->venue->queue_program(context, effect->code);
}

const EffectType effect_program = {
    {"program", offsetof(Effect, code), VALUE_CODE,
     .help = N_("Runs Lua, once the other effects are done.")},
    .run = run_program,
    .any_venue = true,
};
