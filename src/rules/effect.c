#include "rules/effect.h"

#include "rules/ability.h"
#include "rules/affliction.h"
#include "rules/blow.h"
#include "rules/carrying.h"
#include "rules/fight.h"
#include "rules/growth.h"
#include "rules/learning.h"
#include "rules/movement.h"
#include "rules/program.h"
#include "rules/quest.h"
#include "rules/tick.h"
#include "world/being.h"
#include "world/calendar.h"
#include "world/cost.h"
#include "world/disguise.h"
#include "world/instance.h"
#include "world/report.h"
#include "world/traits.h"

#include <inttypes.h>
#include <sys/param.h>

static int64_t amount_of(World *world, const Effect *effect, const EffectContext *context) {
    return formula_evaluate(effect->amount, context->variables.values, &world->random);
}

static void change_vital(World *world, const EffectContext *context, Vital vital, int64_t change) {
    Entity *user = context->target;
    const Gauge before = being_gauge(world, user, vital);
    being_set_vital(world, user, vital, before.now + change, MARK_NOW);
    const int32_t moved = being_gauge(world, user, vital).now - before.now;
    const char *label = vital == VITAL_HP && abs(moved) == 1 ? "hit point" : vital_labels[vital];
    if (moved > 0) {
        notify(user, "You %sregain %" PRId32 " %s.", vital == VITAL_HP ? "feel better, and " : "",
               moved, label);
    } else if (moved < 0 && context->state) {
        notify(user, "You are %s, and lose %" PRId32 " %s.", context->state, -moved, label);
    } else if (moved < 0) {
        notify(user, "You lose %" PRId32 " %s.", -moved, label);
    }
}

// What is done by the way, or bit by bit, does not keep saying that there was no need.
static void say_needless(const EffectContext *context, const char *template, const char *text) {
    if (context->is_chief) {
        message_to(context->user, &(Message){template, .actor = context->target, .text = text});
    }
}

static void run_heal(World *world, const Effect *effect, const EffectContext *context) {
    const int64_t amount = amount_of(world, effect, context);
    const bool hurt = context->target->being.vitals[VITAL_HP] != AS_DEFINED;
    if (!hurt && amount > 0) {
        say_needless(context, "$n $(have|has) no hurt for it to heal.", NULL);
    }
    change_vital(world, context, VITAL_HP, MAX(amount, 0));
    if (hurt && context->user != context->target) {
        notify(context->user, "%s is now %s.", entity_name(context->target),
               being_health(world, context->target));
    }
}

static void run_damage(World *world, const Effect *effect, const EffectContext *context) {
    const int64_t amount = amount_of(world, effect, context);
    if (context->target == context->user) {
        change_vital(world, context, VITAL_HP, -MAX(amount, 0));
    } else {
        blow_deal(world, context->user, context->target, effect->harm, MAX(amount, 0),
                  context->state);
    }
}

static void run_mana(World *world, const Effect *effect, const EffectContext *context) {
    change_vital(world, context, VITAL_MP, amount_of(world, effect, context));
}

static void run_moves(World *world, const Effect *effect, const EffectContext *context) {
    change_vital(world, context, VITAL_MV, amount_of(world, effect, context));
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
    meet_need(world, context->target, STAT_HUNGER, amount_of(world, effect, context), "hungry");
}

static void run_quench(World *world, const Effect *effect, const EffectContext *context) {
    meet_need(world, context->target, STAT_THIRST, amount_of(world, effect, context), "thirsty");
}

static Message message_of(const Effect *effect, const EffectContext *context) {
    return (Message){effect->text, .actor = context->user, .target = context->target,
                     .item = context->item};
}

static void run_message(World *world, const Effect *effect, const EffectContext *context) {
    (void)world;
    const Message message = message_of(effect, context);
    message_to(context->target, &message);
}

static void run_echo(World *world, const Effect *effect, const EffectContext *context) {
    (void)world;
    const Message message = message_of(effect, context);
    message_to_room(context->target->holder, &message);
}

static void run_teach(World *world, const Effect *effect, const EffectContext *context) {
    learning_grant(world, context->target, effect->subject);
}

static void run_reveal(World *world, const Effect *effect, const EffectContext *context) {
    run_teach(world, effect, context);
}

static void run_unlock(World *world, const Effect *effect, const EffectContext *context) {
    run_teach(world, effect, context);
}

// Frees the loot. What comes with no player's asking is rationed, or a state could fill the world.
static void give_loot(World *world, const Effect *effect, const EffectContext *context,
                      Loot *loot) {
    Entity *target = context->target;
    Rate *gifts = &cost_of_area(world, target->holder->definition->area)->gifts;
    const bool rationed = context->state || target->kind == ENTITY_MOBILE;
    if (!rationed || cost_may_make(world, *gifts)) {
        cost_note_made(world, gifts, rationed ? arrlenu(loot->items) : 0);
        carrying_receive_loot(world, target, loot);
        report_premium(world, effect->subject, target, &loot->money);
    }
    loot_free(loot);
}

static void run_give(World *world, const Effect *effect, const EffectContext *context) {
    Loot loot = {0};
    for (int32_t i = 0; i < effect->count; i++) {
        loot_add(&loot, effect->subject);
    }
    give_loot(world, effect, context, &loot);
}

static void run_draw(World *world, const Effect *effect, const EffectContext *context) {
    Loot loot = pool_draw(world->content, effect->subject,
                          being_stat(world, context->target, STAT_LEVEL), &world->random);
    give_loot(world, effect, context, &loot);
}

static void run_teleport(World *world, const Effect *effect, const EffectContext *context) {
    movement_teleport(
        world, context->target,
        instance_counterpart(world, context->target->holder->definition, effect->subject));
}

static void run_state(World *world, const Effect *effect, const EffectContext *context) {
    if (context->user == context->target || !as_state(effect->subject)->harmful ||
        !fight_objection(world, context->user, context->target)) {
        affliction_begin(world, context->target, effect->subject,
                         (int32_t)context->variables.values[VARIABLE_EFFECTIVENESS], context->user);
    }
}

static void run_cure(World *world, const Effect *effect, const EffectContext *context) {
    if (!affliction_end(world, context->target, effect->subject)) {
        say_needless(context, "$n $(were|was) not $t.", as_state(effect->subject)->name);
    }
}

static void run_cleanse(World *world, const Effect *effect, const EffectContext *context) {
    if (effect->wanted && !afflictions_end(world, context->target, AFFLICTIONS_HARMFUL)) {
        say_needless(context, "$n $(have|has) nothing to be cleansed of.", NULL);
    }
}

// A weapon's spell is for its victim only if it is a hostile one.
static void run_cast(World *world, const Effect *effect, const EffectContext *context) {
    if (!context->in_skill) {
        const bool aimed = !context->in_blow || ability_is_hostile(effect->subject);
        ability_apply(world, effect->subject, aimed ? context->named : NULL, context);
    }
}

static void run_strike(World *world, const Effect *effect, const EffectContext *context) {
    if (!context->in_blow) {
        blow_land(
            world, context->user, context->target,
            variables_evaluate(&context->variables, effect->amount, &world->random, 0, STAT_LIMIT));
    }
}

static void run_rescue(World *world, const Effect *effect, const EffectContext *context) {
    if (effect->wanted) {
        fight_rescue(world, context->user, context->target);
    }
}

static void run_calm(World *world, const Effect *effect, const EffectContext *context) {
    if (effect->wanted && context->target->being.bearing.foe) {
        message_to_room(context->target->holder,
                        &(Message){"$n stop$(s) fighting.", .actor = context->target});
        fight_leave(world, context->target);
    }
}

static void run_rout(World *world, const Effect *effect, const EffectContext *context) {
    const bool free =
        effect->wanted && !traits_have(context->target, TRAIT_HELPLESS | TRAIT_ROOTED);
    const Exit *exit = free ? movement_any_exit(world, context->target) : NULL;
    if (exit) {
        movement_bolt(world, context->target, exit);
    }
}

static void run_recall(World *world, const Effect *effect, const EffectContext *context) {
    if (effect->wanted && movement_may_recall(world, context->target)) {
        movement_teleport(world, context->target, world_start_room(world));
    }
}

static void run_experience(World *world, const Effect *effect, const EffectContext *context) {
    if (context->target->kind == ENTITY_CHARACTER) {
        growth_earn(
            world, context->target,
            variables_evaluate(&context->variables, effect->amount, &world->random, 0, INT32_MAX));
    }
}

static void run_money(World *world, const Effect *effect, const EffectContext *context) {
    carrying_receive_loot(world, context->target, &(Loot){.money = money_spendable(effect->money)});
    const Entity *giver = context->item ? context->item : context->user;
    report_premium(world, context->program ? context->program : giver->definition, context->target,
                   effect->money);
}

static void run_quest(World *world, const Effect *effect, const EffectContext *context) {
    if (context->target->kind == ENTITY_CHARACTER &&
        quest_is_open(world, context->target, effect->subject)) {
        quest_begin(world, context->target, effect->subject);
    }
}

static void run_program(World *world, const Effect *effect, const EffectContext *context) {
    Entity *target = context->named ? context->named : context->target;
    program_queue(
        world, (ProgramCall){
                   effect->code,
                   "effect's",
                   context->item ? context->item : context->user,
                   {EVENT_USE, context->user, target, context->item, .room = context->user->holder},
                   .potency = (int32_t)context->variables.values[VARIABLE_EFFECTIVENESS]});
}

static void run_identify(World *world, const Effect *effect, const EffectContext *context) {
    if (context->target->kind == ENTITY_CHARACTER &&
        disguise_see_through_held(world, context->target, amount_of(world, effect, context)) == 0) {
        say_needless(context, "$n $(have|has) nothing that is unidentified.", NULL);
    }
}

static void run_sound(World *world, const Effect *effect, const EffectContext *context) {
    (void)world;
    message_sound(context->target->holder, effect->text);
}

typedef void EffectRunner(World *world, const Effect *effect, const EffectContext *context);

static EffectRunner *const runners[] = {
#define X(name, field, member, type, refers, help) [EFFECT_##name] = run_##field,
    EFFECTS(X)
#undef X
};

EffectContext effect_context(const World *world, Entity *user, Entity *target, int32_t potency) {
    EffectContext context = {.user = user, .target = target};
    being_variables(world, user, &context.variables);
    being_target_variables(world, target, &context.variables);
    context.variables.values[VARIABLE_EFFECTIVENESS] = potency;
    return context;
}

void effects_run(World *world, const Effects *effects, const EffectContext *context) {
    const Sighting target = being_sighting(context->target);
    const bool in_draft = definition_is_draft(context->user->holder->definition);
    EACH (effect, *effects) {
        EffectContext own = *context;
        own.is_chief = effect == effects->at && !context->state && !context->in_blow;
        own.target = effect->on_user ? context->user : context->target;
        const bool there =
            (own.target == context->user ? own.target->listed : being_has_stayed(target)) &&
            (!in_draft || definition_is_draft(own.target->holder->definition));
        if (there &&
            effect_is_possible(effect, effect->weather.count > 0
                                           ? calendar_weather_in(world, own.target->holder)
                                           : "") &&
            (!effect->chance || variables_chance(&own.variables, effect->chance, &world->random))) {
            runners[effect->which](world, effect, &own);
        }
    }
}

bool effects_can_begin(World *world, const Effects *effects, const Entity *user,
                       const Entity *target) {
    EACH (effect, *effects) {
        switch (effect->which) {
        case EFFECT_MESSAGE:
        case EFFECT_ECHO:
        case EFFECT_SOUND:
            continue;
        case EFFECT_RESCUE:
            return fight_may_rescue(world, user, target);
        case EFFECT_RECALL:
            return user != target || movement_may_recall(world, target);
        case EFFECT_TEACH:
        case EFFECT_UNLOCK:
            return user != target || learning_is_ready_for(world, target, effect->subject, 0);
        default:
            return true;
        }
    }
    return true;
}

const Definition *effects_spell(const Effects *effects) {
    EACH (effect, *effects) {
        if (effect->which == EFFECT_CAST && definition_exists(effect->subject)) {
            return effect->subject;
        }
    }
    return NULL;
}
