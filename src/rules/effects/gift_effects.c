// The effects that give something: items, money, experience or knowledge.
#include "rules/beings/experience.h"
#include "rules/beings/learning.h"
#include "rules/effects/effect.h"
#include "rules/items/carrying.h"
#include "world/beings/being.h"
#include "world/items/disguise.h"
#include "world/storage/report.h"
#include "world/time/cost.h"

// Gives and frees loot. What no player asked for is rationed, or a state could fill the world.
static void give_loot(const Effect *effect, const EffectContext *context, Loot *loot) {
    World *world = context->world;
    Entity *target = context->target;
    Rate *gifts = &cost_of_area(world, target->holder->definition->area)->gifts;
    const bool rationed = context->state || is_mobile(target);
    if (!rationed || cost_may_make(world, *gifts)) {
        cost_note_made(world, gifts, rationed ? arrlenu(loot->items) : 0);
        carrying_receive_loot(world, target, loot);
        report_premium(world, effect->subject, target, &loot->money);
    }
    loot_free(loot);
}

static void run_give(const Effect *effect, const EffectContext *context) {
    Loot loot = {0};
    for (int32_t i = 0; i < effect->count; i++) {
        loot_add(&loot, effect->subject);
    }
    give_loot(effect, context, &loot);
}

const EffectType effect_give = {
    {"give", offsetof(Effect, subject), VALUE_REFERENCE, .rules = FIELD_YIELDS, .refers = KIND_ITEM,
     .help = N_("Gives a new item.")},
    .run = run_give,
};

static void run_draw(const Effect *effect, const EffectContext *context) {
    Loot loot = pool_draw(context->world->content, effect->subject,
                          being_stat(context->world, context->target, STAT_LEVEL), context->random);
    give_loot(effect, context, &loot);
}

const EffectType effect_draw = {
    {"draw", offsetof(Effect, subject), VALUE_REFERENCE, .rules = FIELD_YIELDS, .refers = KIND_POOL,
     .help = N_("Gives what a pool yields.")},
    .run = run_draw,
};

static void run_money(const Effect *effect, const EffectContext *context) {
    carrying_receive_loot(context->world, context->target,
                          &(Loot){.money = money_spendable(effect->money)});
    const Entity *giver = context->item ? context->item : context->user;
    report_premium(context->world, context->program ? context->program : giver->definition,
                   context->target, effect->money);
}

const EffectType effect_money = {
    {MEMBER(Effect, money), VALUE_MONEY, .rules = FIELD_PAYS, .help = N_("Gives this money.")},
    .run = run_money,
};

static void run_experience(const Effect *effect, const EffectContext *context) {
    if (is_character(context->target)) {
        experience_earn(
            context->world, context->target,
            variables_evaluate(&context->variables, effect->amount, context->random, 0, INT32_MAX));
    }
}

const EffectType effect_experience = {
    {"experience", offsetof(Effect, amount), VALUE_FORMULA,
     .help = N_("Gives this much experience.")},
    .run = run_experience,
    .label = N_("gives experience of $1"),
};

void effect_run_teach(const Effect *effect, const EffectContext *context) {
    learning_grant(context->world, context->target, effect->subject);
}

bool effect_can_teach(const Effect *effect, const EffectContext *context) {
    return context->user != context->target ||
           learning_is_ready_for(context->world, context->target, effect->subject, 0);
}

const EffectType effect_teach = {
    {"teach", offsetof(Effect, subject), VALUE_REFERENCE, .refers = KIND_SKILL,
     .help = N_("Teaches a skill, to one who has its prerequisites.")},
    .run = effect_run_teach,
    .label = N_("teaches $1"),
    .can_begin = effect_can_teach,
};

static void run_identify(const Effect *effect, const EffectContext *context) {
    if (is_character(context->target) &&
        disguise_identify_held(context->world, context->target, effect_amount(effect, context)) ==
            0) {
        effect_tell_unneeded(context, N_("$n $(have|has) nothing that is unidentified."), NULL);
    }
}

const EffectType effect_identify = {
    {"identify", offsetof(Effect, amount), VALUE_FORMULA,
     .help = N_("Identifies this many kinds among the things that the target has.")},
    .run = run_identify,
    .label = N_("identifies things of up to this many kinds: $1"),
};
