#include "fight.h"

#include "ability.h"
#include "attack.h"
#include "blow.h"
#include "content/kinds/skill.h"
#include "features/feature.h"
#include "features/personalities/personality.h"
#include "rules/beings/group.h"
#include "rules/beings/posture.h"
#include "rules/effects/affect.h"
#include "rules/programs/event.h"
#include "rules/rooms/movement.h"
#include "world/beings/being.h"
#include "world/beings/character.h"
#include "world/beings/traits.h"
#include "world/message.h"

#include <assert.h>
#include <sys/param.h>

enum { SPEED_PER_BLOW = 100, MOST_BLOWS = 10, MOST_ATTACKERS = 30 };

static const StateField combatant_fields[] = {
    {NULL, offsetof(Combatant, round), .type = STATE_TIMER},
    {NULL, offsetof(Combatant, room_death), .type = STATE_TIMER},
    {NULL, offsetof(Combatant, queued_words), .type = STATE_TEXT},
    {NULL, offsetof(Combatant, grudges), STATE_INT64, .count = STATE_ARRAY},
};

static const Component combatant_component = {NULL, STATE_TABLE(Combatant, combatant_fields)};

Combatant *combatant_of(Entity *being) {
    return component_use(being, &combatant_component);
}

static Milliseconds round_length(const World *world) {
    return SECONDS(combat_rules(world->content)->round_seconds);
}

// Everyone's rounds fall together, so that a round is one commit and one prompt.
static Milliseconds next_round(const World *world) {
    return (world->now / round_length(world) + 1) * round_length(world);
}

void fight_delay(World *world, Entity *being, int32_t rounds) {
    if (rounds > 0) {
        combatant_of(being)->busy_until = next_round(world) + (rounds - 1) * round_length(world);
    }
}

bool fight_is_busy(const World *world, const Entity *being) {
    const Combatant *combatant = component_of(being, &combatant_component);
    return combatant->busy_until > world->now;
}

bool fight_is_ready(const World *world, const Entity *being) {
    if (fight_is_busy(world, being)) {
        return refuse(being, "You need a moment to recover.");
    }
    return true;
}

static bool is_safe(const Entity *being) {
    return as_room(being->holder->definition)->flags & ROOM_SAFE;
}

static const Entity *master_or_self(const World *world, const Entity *being) {
    const Entity *master = being_master(world, being);
    return master ? master : being;
}

const char *fight_objection(const World *world, const Entity *attacker, const Entity *target) {
    if (attacker == target) {
        return N_("You can't attack yourself.");
    }
    if (is_safe(attacker)) {
        return N_("This is a place of peace: nobody can fight here.");
    }
    if (is_safe(target)) {
        return N_("That is a place of peace.");
    }
    if (personality_has(target, HABIT_PEACEFUL) || entity_is_dormant(target) ||
        entity_is_dormant(attacker)) {
        return N_("You can't bring yourself to attack $N.");
    }
    const Entity *one = master_or_self(world, attacker);
    const Entity *other = master_or_self(world, target);
    if (one == other) {
        return N_("You and $N are on the same side.");
    }
    if (is_character(one) && is_character(other) && !combat_rules(world->content)->player_killing) {
        return is_character(target)
                   ? N_("Players can't attack each other in this game.")
                   : N_("Players can't attack each other's followers in this game.");
    }
    return NULL;
}

bool fight_may_attack(const World *world, const Entity *attacker, const Entity *target) {
    const char *why = attack_objection(world, attacker, target);
    if (why) {
        message_to(attacker, &(Message){why, .actor = attacker, .target = target});
    }
    return !why;
}

bool fight_programs_allow(World *world, Entity *attacker, Entity *target) {
    return attacker->being.foe == target->id || target->being.foe == attacker->id ||
           event_is_allowed(world,
                            &(Event){EVENT_ATTACK, attacker, target, .room = target->holder});
}

void fight_expose(World *world, Entity *being) {
    being->being.exposed_until = world->now + round_length(world);
    affects_end_traits(world, being, TRAITS_OF_STEALTH);
}

static void set_foe(World *world, Entity *being, const Entity *foe) {
    if (being->being.posture != POSTURE_STANDING) {
        posture_take(world, being, POSTURE_STANDING, NULL);
    }
    assert(being->holder == foe->holder);
    being->being.foe = foe->id;
    tactics_note_foe(being, foe);
    fight_expose(world, being);
    FEATURES_CALL(interrupted, world, being);
    fight_schedule_turn(world, being);
}

static void start_attack(World *world, Entity *attacker, Entity *target) {
    set_foe(world, attacker, target);
    if (target->being.foe != attacker->id) {
        event_happened(world, &(Event){EVENT_ATTACK, attacker, target, .room = target->holder});
    }
}

void fight_engage(World *world, Entity *attacker, Entity *target) {
    if (attacker->holder != target->holder || !attacker->listed || !target->listed) {
        return;
    }
    if (!attacker->being.foe) {
        start_attack(world, attacker, target);
    }
    if (!target->being.foe) {
        set_foe(world, target, attacker);
    }
}

static const Entity *attacker_of(const Entity *being) {
    EACH_HELD (other, being->holder->beings) {
        if (other->being.foe == being->id) {
            return other;
        }
    }
    return NULL;
}

void fight_leave(World *world, Entity *being) {
    combatant_of(being)->queued_skill = NULL;
    if (!being->being.foe) {
        return;
    }
    being->being.foe = 0;
    EACH_HELD (other, being->holder->beings) {
        if (other->being.foe == being->id) {
            const Entity *next = attacker_of(other);
            other->being.foe = next ? next->id : 0;
            combatant_of(other)->last_foe = being->id;
            if (!next) {
                combatant_of(other)->queued_skill = NULL;
            }
        }
    }
    if (is_mobile(being)) {
        personality_start(world, being, 0);
    }
}

static int extra_blows(World *world, Entity *attacker, Entity *target) {
    int blows = 0;
    EACH_IN (skill, content_all(world->content, KIND_SKILL)) {
        blows += blow_passive_works(world, attacker, target, *skill, as_skill(*skill)->extra_blow);
    }
    return blows;
}

static void strike_round(World *world, Entity *attacker, Entity *target) {
    Combatant *combatant = combatant_of(attacker);
    Variables variables;
    being_variables(world, attacker, &variables);
    const double speed =
        variables.values[STAT_SPEED] + SPEED_PER_BLOW * extra_blows(world, attacker, target);
    combatant->momentum += (int32_t)MIN(speed, SPEED_PER_BLOW * MOST_BLOWS);
    combatant->struck_at = world->now;
    const LocationMark both[] = {being_whereabouts(attacker), being_whereabouts(target)};
    for (; combatant->momentum >= SPEED_PER_BLOW; combatant->momentum -= SPEED_PER_BLOW) {
        if (being_has_stayed(both[0]) && being_has_stayed(both[1]) &&
            attacker->being.foe == target->id) {
            blow_strike(world, attacker, target, false, 100);
        }
    }
}

static bool would_assist(World *world, Entity *bystander, Entity *fighter) {
    if (bystander->being.foe || bystander->being.posture != POSTURE_STANDING) {
        return false;
    }
    const bool willing = is_mobile(bystander)
                             ? tactics_sides_with(world, bystander, fighter)
                             : character_prefers(bystander, TOGGLE_AUTOASSIST) &&
                                   group_leader(world, bystander) == group_leader(world, fighter);
    return willing && !traits_have(bystander, TRAIT_HELPLESS);
}

static void announce_help(const Entity *helper, const Entity *ally) {
    message_to_room(helper->holder,
                    &(Message){N_("$n come$(s) to help $N!"), .actor = helper, .target = ally});
}

int fight_attacker_slots(const Entity *being) {
    int slots = MOST_ATTACKERS;
    EACH_HELD (other, being->holder->beings) {
        slots -= is_mobile(other) && other->being.foe == being->id;
    }
    return slots;
}

// A program that forbids it is not asked again in every round.
static bool may_join_in(World *world, Entity *helper, Entity *foe) {
    if (attack_objection(world, helper, foe) ||
        combatant_of(helper)->stays_out_until > world->now) {
        return false;
    }
    const bool allowed = fight_programs_allow(world, helper, foe);
    if (!allowed) {
        combatant_of(helper)->stays_out_until = world->now + SECONDS(30);
    }
    return allowed;
}

static void call_for_help(World *world, Entity *fighter, Entity *foe) {
    int slots = fight_attacker_slots(foe);
    EACH_HELD (bystander, fighter->holder->beings) {
        const bool mobile = is_mobile(bystander);
        if ((!mobile || slots > 0) && would_assist(world, bystander, fighter) &&
            may_join_in(world, bystander, foe)) {
            announce_help(bystander, fighter);
            fight_engage(world, bystander, foe);
            slots -= mobile;
        }
    }
}

static void take_turn(World *world, void *subject) {
    Entity *being = subject;
    Entity *foe = being_foe(world, being);
    // A reload may have made the room safe, or taken either of them out of the game.
    if (foe && attack_objection(world, being, foe) &&
        (attack_objection(world, foe, being) || entity_is_dormant(being))) {
        fight_leave(world, being);
    } else if (foe) {
        call_for_help(world, being, foe);
    }
    if (!traits_have(being, TRAIT_HELPLESS)) {
        const LocationMark start = being_whereabouts(being);
        if (is_mobile(being)) {
            tactics_react(world, being);
        }
        ability_resume(world, being);
        foe = being_has_stayed(start) ? being_foe(world, being) : NULL;
        if (foe && !traits_have(being, TRAIT_HELPLESS)) {
            strike_round(world, being, foe);
        }
    }
    if (being->being.foe) {
        event_happened(
            world, &(Event){EVENT_FIGHT, being_foe(world, being), being, .room = being->holder});
    }
    if (being->being.foe || combatant_of(being)->queued_skill) {
        fight_schedule_turn(world, being);
    } else if (is_mobile(being)) {
        personality_start(world, being, 0);
    }
}

void fight_schedule_turn(World *world, Entity *being) {
    if (being->listed && !timer_is_set(&combatant_of(being)->round)) {
        timer_set(world, &combatant_of(being)->round, next_round(world), take_turn, being);
    }
}

bool fight_attack_is_allowed(World *world, Entity *attacker, Entity *target) {
    if (attacker->being.foe == target->id) {
        return refuse(attacker, "You are doing your best!");
    }
    return fight_may_attack(world, attacker, target) &&
           fight_programs_allow(world, attacker, target);
}

void fight_open_attack(World *world, Entity *attacker, Entity *target) {
    const Entity *foe = being_foe(world, attacker);
    start_attack(world, attacker, target);
    fight_expose(world, target);
    message_to_room(attacker->holder,
                    &(Message){foe ? N_("$n turn$(s) on $N!") : N_("$n attack$(s) $N!"),
                               .actor = attacker, .target = target});
    fight_engage(world, attacker, target);
    if (!foe && world->now >= combatant_of(attacker)->struck_at + round_length(world)) {
        // With the lag, one cannot strike and flee before the other has had a turn.
        if (!fight_is_busy(world, attacker)) {
            fight_delay(world, attacker, 1);
        }
        strike_round(world, attacker, target);
    }
}

bool fight_attack(World *world, Entity *attacker, Entity *target) {
    if (!fight_attack_is_allowed(world, attacker, target)) {
        return false;
    }
    fight_open_attack(world, attacker, target);
    return true;
}

void fight_assist(World *world, Entity *helper, const Entity *ally) {
    Entity *foe = being_foe(world, ally);
    if (!foe) {
        notify(helper, "$1 isn't fighting anyone.", arg_name(ally));
    } else if (ally == helper || foe == helper) {
        notify(helper, "You are in that fight already.");
    } else if (fight_attack_is_allowed(world, helper, foe)) {
        announce_help(helper, ally);
        fight_open_attack(world, helper, foe);
    }
}

static bool can_rescue_from(const World *world, const Entity *rescuer, const Entity *ally,
                            const Entity *attacker) {
    return attacker->being.foe == ally->id && !attack_objection(world, rescuer, attacker);
}

bool fight_may_rescue(World *world, Entity *rescuer, const Entity *ally) {
    if (ally == rescuer) {
        return refuse(rescuer, "Name whom you mean to rescue. To save yourself, 'flee'.");
    }
    bool forbidden = false;
    EACH_HELD (attacker, ally->holder->beings) {
        if (can_rescue_from(world, rescuer, ally, attacker)) {
            if (fight_programs_allow(world, rescuer, attacker)) {
                return true;
            }
            forbidden = true;
        }
    }
    if (!forbidden) {
        notify(rescuer, "$1 isn't under attack from anyone whom you can fight.", arg_name(ally));
    }
    return false;
}

void fight_rescue(World *world, Entity *rescuer, Entity *ally) {
    EACH_HELD (attacker, ally->holder->beings) {
        if (rescuer != ally && rescuer->holder == ally->holder &&
            can_rescue_from(world, rescuer, ally, attacker) &&
            fight_programs_allow(world, rescuer, attacker)) {
            attacker->being.foe = rescuer->id;
            fight_engage(world, rescuer, attacker);
        }
    }
    if (!attacker_of(ally)) {
        fight_leave(world, ally);
    }
}

bool fight_flee(World *world, Entity *being) {
    Entity *foe = being_foe(world, being);
    if (!foe) {
        return refuse(being, "You aren't fighting anyone.");
    }
    if (!affects_allow(being, TRAIT_HELPLESS) || !affects_allow(being, TRAIT_ROOTED) ||
        !fight_is_ready(world, being)) {
        return false;
    }
    const Exit *exit = movement_retreat(world, being);
    if (!exit) {
        return refuse(being, "There is no way out!");
    }
    const EffectContext contest = effect_context(world, being, foe, 0);
    if (!variables_chance(&contest.variables, combat_rules(world->content)->escape,
                          &world->random)) {
        fight_delay(world, being, 1);
        message_to_room(
            being->holder,
            &(Message){N_("$n $(try|tries) to flee, but can't get away!"), .actor = being});
        return false;
    }
    movement_flee(world, being, exit);
    return !being->being.foe;
}
