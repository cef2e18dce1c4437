#include "ability.h"

#include "content/kinds/skill.h"
#include "fight.h"
#include "rules/beings/group.h"
#include "rules/beings/skill.h"
#include "rules/effects/affect.h"
#include "rules/programs/event.h"
#include "world/beings/being.h"
#include "world/message.h"
#include "world/world.h"

bool ability_is_hostile(const Definition *skill) {
    return as_skill(skill)->aim == AIM_FOE || as_skill(skill)->aim == AIM_FOES;
}

static Entity *primary_target(const World *world, Entity *user, const Definition *skill,
                              Entity *named) {
    Entity *usual = ability_is_hostile(skill) ? being_foe(world, user) : user;
    return named ? named : usual;
}

bool ability_can_aim(World *world, Entity *user, const Definition *skill, Entity *named) {
    const Skill *defined = as_skill(skill);
    Entity *target = primary_target(world, user, skill, named);
    if (!target) {
        return refuse(user, "On whom? You aren't fighting anyone.");
    }
    if (target != user && (defined->aim == AIM_SELF || defined->aim == AIM_GROUP)) {
        return refuse(user,
                      defined->aim == AIM_SELF ? N_("$1 is only for yourself.")
                                               : N_("$1 is only for your whole group."),
                      defined->name);
    }
    if (defined->opening && (user->being.foe || target->being.foe)) {
        return refuse(user, "$1 only works before a fight has begun.", defined->name);
    }
    return (!ability_is_hostile(skill) || fight_may_attack(world, user, target)) &&
           effects_can_begin(&defined->effects,
                             &(EffectContext){world, .user = user, .target = target});
}

// Returns an array of the skill's targets, the primary first, for the caller to free.
static LocationMark *targets_of(World *world, Entity *user, const Definition *skill,
                                const Entity *primary) {
    const Aim aim = as_skill(skill)->aim;
    const Entity *leader = group_leader(world, user);
    LocationMark *targets = NULL;
    arrput(targets, being_whereabouts(primary));
    EACH_HELD (other, user->holder->beings) {
        Entity *ally = aim == AIM_GROUP ? other : aim == AIM_FOES ? being_foe(world, other) : NULL;
        if (ally && other != primary && group_leader(world, ally) == leader &&
            (aim == AIM_GROUP || !attack_objection(world, user, other))) {
            arrput(targets, being_whereabouts(other));
        }
    }
    return targets;
}

static void apply_to(World *world, const Definition *skill, Entity *target,
                     const EffectContext *cause, const Message *success) {
    const Skill *defined = as_skill(skill);
    EffectContext context = effect_context(
        world, cause->user, target, (int32_t)cause->variables.values[VARIABLE_EFFECTIVENESS]);
    context.item = cause->item;
    context.in_skill = true;
    context.in_blow = cause->in_blow;
    if (ability_is_hostile(skill)) {
        fight_engage(world, cause->user, target);
    }
    if (!variables_chance(&context.variables, defined->chance, &world->random)) {
        message_to_room(target->holder, &(Message){defined->failure, .actor = cause->user,
                                                   .target = target, .text = defined->name});
        return;
    }
    if (success) {
        message_to_room(target->holder, success);
    }
    effects_run(&defined->effects, &context);
}

// The events of a use: `cast`, and then `spell` if it is on another. Returns how many.
static size_t events_of(Entity *user, const Definition *skill, Entity *primary, Event events[2]) {
    events[0] = events[1] =
        (Event){EVENT_CAST, user, primary, .room = user->holder, .text = skill->key};
    events[1].kind = EVENT_SPELL;
    return primary == user ? 1 : 2;
}

// Applies a skill to each of its targets. Any `success` message is shown at the first.
static void apply(World *world, const Definition *skill, Entity *primary,
                  const EffectContext *cause, const Message *success) {
    const LocationMark user = being_whereabouts(cause->user);
    Event events[2];
    const size_t count = events_of(cause->user, skill, primary, events);
    EACH_OF (event, events, count) {
        event_happened(world, event);
    }
    LocationMark *targets = targets_of(world, cause->user, skill, primary);
    EACH_IN (target, targets) {
        if (being_has_stayed(*target) && (being_has_stayed(user) || !ability_is_hostile(skill))) {
            apply_to(world, skill, entity_find(world, target->being->id), cause,
                     target == targets ? success : NULL);
        }
    }
    arrfree(targets);
}

static bool is_allowed(World *world, Entity *user, const Definition *skill, Entity *primary) {
    Event events[2];
    const size_t count = events_of(user, skill, primary, events);
    EACH_OF (event, events, count) {
        if (!event_is_allowed(world, event)) {
            return false;
        }
    }
    return !ability_is_hostile(skill) || fight_may_set_on(world, user, primary);
}

void ability_apply(World *world, const Definition *skill, Entity *named,
                   const EffectContext *cause) {
    Entity *primary = primary_target(world, cause->user, skill, named);
    if (primary && primary->listed &&
        !(ability_is_hostile(skill) && attack_objection(world, cause->user, primary)) &&
        is_allowed(world, cause->user, skill, primary)) {
        apply(world, skill, primary, cause, NULL);
    }
}

static void perform(World *world, Entity *user, const Definition *skill, Entity *primary,
                    int32_t potency) {
    const Skill *defined = as_skill(skill);
    const bool spell = skill_is_spell(skill);
    const EffectContext cause = effect_context(world, user, user, potency);
    apply(world, skill, primary, &cause,
          &(Message){defined->message, .actor = user, .target = primary,
                     .verb = spell ? "cast" : defined->verb,
                     .text = spell ? defined->name : entity_name(primary)});
}

bool ability_force(World *world, Entity *user, const Definition *skill, Entity *named,
                   int32_t potency) {
    Entity *primary = primary_target(world, user, skill, named);
    if (!ability_can_aim(world, user, skill, named) || !is_allowed(world, user, skill, primary)) {
        return false;
    }
    perform(world, user, skill, primary, potency);
    return true;
}

static bool is_affordable(World *world, const Entity *user, const Definition *skill) {
    for (Vital vital = 0; vital < VITAL_COUNT; vital++) {
        const int32_t cost = skill_cost(world, user, skill, vital);
        const int32_t now = being_gauge(world, user, vital).now;
        if (cost > now) {
            return refuse(user, "$1 takes $2 $3, and you have $4.", as_skill(skill)->name, cost,
                          vital_labels[vital], now);
        }
    }
    return true;
}

static bool can_use(World *world, Entity *user, const Definition *skill) {
    if (!skill_is_known(user, skill)) {
        return refuse(user, "You have yet to learn $1; see 'skills'.", as_skill(skill)->name);
    }
    if (user->being.posture != POSTURE_STANDING) {
        return refuse(user, "You have to stand up first.");
    }
    return affects_allow(user, TRAIT_HELPLESS) &&
           (!skill_is_spell(skill) || affects_allow(user, TRAIT_SILENCED)) &&
           is_affordable(world, user, skill);
}

bool ability_use(World *world, Entity *user, const Definition *skill, Entity *named) {
    if (!can_use(world, user, skill) || !ability_can_aim(world, user, skill, named)) {
        return false;
    }
    const Skill *defined = as_skill(skill);
    combatant_of(user)->queued_skill = NULL;
    if (fight_is_busy(world, user)) {
        combatant_of(user)->queued_skill = skill;
        combatant_of(user)->queued_target = named ? named->id : 0;
        fight_schedule_turn(world, user);
        return refuse(user, "You will use $1 as soon as you can.", defined->name);
    }
    Entity *primary = primary_target(world, user, skill, named);
    if (!is_allowed(world, user, skill, primary)) {
        return false;
    }
    for (Vital vital = 0; vital < VITAL_COUNT; vital++) {
        const int32_t cost = skill_cost(world, user, skill, vital);
        if (cost > 0) {
            being_set_vital(world, user, vital, being_gauge(world, user, vital).now - cost,
                            MARK_NOW);
        }
    }
    fight_delay(world, user, defined->lag);
    perform(world, user, skill, primary, skill_effectiveness(world, user, skill));
    return true;
}

void ability_resume(World *world, Entity *user) {
    Combatant *combatant = combatant_of(user);
    const Definition *skill = combatant->queued_skill;
    if (!skill || fight_is_busy(world, user)) {
        return;
    }
    combatant->queued_skill = NULL;
    Entity *named = entity_find(world, combatant->queued_target);
    if (combatant->queued_target && (!named || !named->listed || named->holder != user->holder)) {
        notify(user, "Your target is gone.");
    } else if (definition_exists(skill)) {
        ability_use(world, user, skill, named);
    }
}
