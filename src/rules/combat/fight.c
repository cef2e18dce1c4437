#include "rules/fight.h"

#include "content/shop.h"
#include "rules/ability.h"
#include "rules/affliction.h"
#include "rules/blow.h"
#include "rules/group.h"
#include "rules/movement.h"
#include "rules/personality.h"
#include "rules/posture.h"
#include "rules/trade.h"
#include "world/being.h"
#include "world/character.h"
#include "world/traits.h"

#include <sys/param.h>

enum { SPEED_PER_BLOW = 100, MOST_BLOWS = 10, MOST_MOBILES = 30 };

static Milliseconds round_length(const World *world) {
    return SECONDS(world->content->rules->combat.round_seconds);
}

// Everyone's rounds fall together, so that a round is one commit and one prompt.
static Milliseconds next_round(const World *world) {
    return (world->now / round_length(world) + 1) * round_length(world);
}

void fight_delay(World *world, Entity *being, int32_t rounds) {
    if (rounds > 0) {
        being->being.bearing.busy_until = next_round(world) + (rounds - 1) * round_length(world);
    }
}

bool fight_is_busy(const World *world, const Entity *being) {
    return being->being.bearing.busy_until > world->now;
}

bool fight_is_ready(const World *world, const Entity *being) {
    if (fight_is_busy(world, being)) {
        notify(being, "You need a moment to recover.");
        return false;
    }
    return true;
}

Entity *fight_foe(const World *world, const Entity *being) {
    return being->being.bearing.foe ? entity_find(world, being->being.bearing.foe) : NULL;
}

static bool is_safe(const Entity *being) {
    return as_room(being->holder->definition)->flags & ROOM_SAFE;
}

static bool minds_shop(const Entity *being) {
    const Definition *shop = as_room(being->holder->definition)->shop;
    return shop && being->definition && definition_is(being->definition, as_shop(shop)->keeper);
}

const char *fight_objection(const World *world, const Entity *attacker, const Entity *target) {
    if (attacker == target) {
        return "You can't attack yourself.";
    }
    if (is_safe(attacker) || is_safe(target)) {
        return is_safe(attacker) ? "This is a place of peace: nobody can fight here."
                                 : "That is a place of peace.";
    }
    if (personality_has(target, HABIT_PEACEFUL) || minds_shop(target) ||
        entity_is_dormant(target) || entity_is_dormant(attacker)) {
        return "You can't bring yourself to attack $N.";
    }
    const bool players = attacker->kind == ENTITY_CHARACTER && target->kind == ENTITY_CHARACTER;
    return players && !world->content->rules->combat.player_killing
               ? "Players can't attack each other in this game."
               : NULL;
}

bool fight_may_attack(const World *world, const Entity *attacker, const Entity *target) {
    const Message why = {fight_objection(world, attacker, target), .actor = attacker,
                         .target = target};
    if (why.template) {
        message_to(attacker, &why);
    }
    return !why.template;
}

static void face(World *world, Entity *being, const Entity *foe) {
    if (being->being.bearing.posture != POSTURE_STANDING) {
        posture_take(world, being, POSTURE_STANDING, NULL);
    }
    being->being.bearing.foe = foe->id;
    trade_end(world, being);
    fight_alert(world, being);
}

void fight_engage(World *world, Entity *attacker, Entity *target) {
    if (attacker->holder != target->holder || !attacker->listed || !target->listed) {
        return;
    }
    if (!attacker->being.bearing.foe) {
        face(world, attacker, target);
    }
    if (!target->being.bearing.foe) {
        face(world, target, attacker);
    }
}

static const Entity *attacker_of(const Entity *being) {
    EACH_HELD (other, being->holder->beings) {
        if (other->being.bearing.foe == being->id) {
            return other;
        }
    }
    return NULL;
}

void fight_leave(World *world, Entity *being) {
    Bearing *bearing = &being->being.bearing;
    bearing->intent = NULL;
    if (!bearing->foe) {
        return;
    }
    bearing->foe = 0;
    EACH_HELD (other, being->holder->beings) {
        if (other->being.bearing.foe == being->id) {
            const Entity *next = attacker_of(other);
            other->being.bearing.foe = next ? next->id : 0;
            other->being.bearing.quarry = being->id;
            if (!next) {
                other->being.bearing.intent = NULL;
            }
        }
    }
    if (being->kind == ENTITY_MOBILE) {
        personality_start(world, being, 0);
    }
}

static void strike_round(World *world, Entity *attacker, Entity *target) {
    Bearing *bearing = &attacker->being.bearing;
    Variables variables;
    being_variables(world, attacker, &variables);
    bearing->momentum += (int32_t)MIN(variables.values[STAT_SPEED], SPEED_PER_BLOW * MOST_BLOWS);
    bearing->struck_at = world->now;
    const Sighting both[] = {being_sighting(attacker), being_sighting(target)};
    for (; bearing->momentum >= SPEED_PER_BLOW; bearing->momentum -= SPEED_PER_BLOW) {
        if (being_has_stayed(both[0]) && being_has_stayed(both[1]) && bearing->foe == target->id) {
            blow_try(world, attacker, target);
        }
    }
}

static bool would_assist(World *world, Entity *bystander, Entity *fighter) {
    if (bystander->being.bearing.foe || bystander->being.bearing.posture != POSTURE_STANDING) {
        return false;
    }
    const bool willing = bystander->kind == ENTITY_MOBILE
                             ? personality_sides_with(bystander, fighter)
                             : character_prefers(bystander, TOGGLE_AUTOASSIST) &&
                                   group_leader(world, bystander) == group_leader(world, fighter);
    return willing && !traits_have(bystander, TRAIT_HELPLESS);
}

static void announce_help(const Entity *helper, const Entity *ally) {
    message_to_room(helper->holder,
                    &(Message){"$n come$(s) to help $N!", .actor = helper, .target = ally});
}

int fight_openings(const Entity *being) {
    int openings = MOST_MOBILES;
    EACH_HELD (other, being->holder->beings) {
        openings -= other->kind == ENTITY_MOBILE && other->being.bearing.foe == being->id;
    }
    return openings;
}

static void rally(World *world, Entity *fighter, Entity *foe) {
    int openings = fight_openings(foe);
    EACH_HELD (bystander, fighter->holder->beings) {
        const bool mobile = bystander->kind == ENTITY_MOBILE;
        if ((!mobile || openings > 0) && would_assist(world, bystander, fighter) &&
            !fight_objection(world, bystander, foe)) {
            announce_help(bystander, fighter);
            fight_engage(world, bystander, foe);
            openings -= mobile;
        }
    }
}

static void act(World *world, Entity *being) {
    const Sighting start = being_sighting(being);
    if (being->kind == ENTITY_MOBILE) {
        personality_react(world, being);
    }
    ability_resume(world, being);
    Entity *foe = being_has_stayed(start) ? fight_foe(world, being) : NULL;
    if (foe && !traits_have(being, TRAIT_HELPLESS)) {
        strike_round(world, being, foe);
    }
}

static void take_turn(World *world, void *subject) {
    Entity *being = subject;
    Entity *foe = fight_foe(world, being);
    // A reload may have made the room safe, or taken either of them out of the game.
    if (foe && fight_objection(world, being, foe) &&
        (fight_objection(world, foe, being) || entity_is_dormant(being))) {
        fight_leave(world, being);
    } else if (foe) {
        rally(world, being, foe);
    }
    if (!traits_have(being, TRAIT_HELPLESS)) {
        act(world, being);
    }
    if (being->being.bearing.foe || being->being.bearing.intent) {
        fight_alert(world, being);
    } else if (being->kind == ENTITY_MOBILE) {
        personality_start(world, being, 0);
    }
}

void fight_alert(World *world, Entity *being) {
    if (being->listed && !timer_is_set(&being->being.round)) {
        timer_set(world, &being->being.round, next_round(world), take_turn, being);
    }
}

bool fight_attack(World *world, Entity *attacker, Entity *target) {
    const Entity *foe = fight_foe(world, attacker);
    if (foe == target) {
        return notify(attacker, "You are doing your best!");
    }
    if (!fight_may_attack(world, attacker, target)) {
        return false;
    }
    face(world, attacker, target);
    message_to_room(attacker->holder, &(Message){foe ? "$n turn$(s) on $N!" : "$n attack$(s) $N!",
                                                 .actor = attacker, .target = target});
    fight_engage(world, attacker, target);
    if (!foe && world->now >= attacker->being.bearing.struck_at + round_length(world)) {
        // With the lag, one cannot strike and flee before the other has had a turn.
        fight_delay(world, attacker, !fight_is_busy(world, attacker));
        strike_round(world, attacker, target);
    }
    return true;
}

bool fight_assist(World *world, Entity *helper, const Entity *ally) {
    Entity *foe = fight_foe(world, ally);
    if (!foe || ally == helper || foe == helper) {
        return notify(helper, foe ? "You are in that fight already." : "%s isn't fighting anyone.",
                      entity_name(ally));
    }
    if (!fight_objection(world, helper, foe) && fight_foe(world, helper) != foe) {
        announce_help(helper, ally);
    }
    return fight_attack(world, helper, foe);
}

static bool can_draw_off(const World *world, const Entity *rescuer, const Entity *ally,
                         const Entity *attacker) {
    return attacker->being.bearing.foe == ally->id && !fight_objection(world, rescuer, attacker);
}

bool fight_may_rescue(const World *world, const Entity *rescuer, const Entity *ally) {
    if (ally == rescuer) {
        return notify(rescuer, "Name whom you mean to rescue. To save yourself, 'flee'.");
    }
    EACH_HELD (attacker, ally->holder->beings) {
        if (can_draw_off(world, rescuer, ally, attacker)) {
            return true;
        }
    }
    return notify(rescuer, "%s isn't under attack from anyone whom you can fight.",
                  entity_name(ally));
}

void fight_rescue(World *world, Entity *rescuer, Entity *ally) {
    EACH_HELD (attacker, ally->holder->beings) {
        if (rescuer != ally && rescuer->holder == ally->holder &&
            can_draw_off(world, rescuer, ally, attacker)) {
            attacker->being.bearing.foe = rescuer->id;
            fight_engage(world, rescuer, attacker);
        }
    }
    if (!attacker_of(ally)) {
        fight_leave(world, ally);
    }
}

bool fight_flee(World *world, Entity *being) {
    Entity *foe = fight_foe(world, being);
    if (!foe) {
        return notify(being, "You aren't fighting anyone.");
    }
    if (!affliction_allows(being, TRAIT_HELPLESS) || !affliction_allows(being, TRAIT_ROOTED) ||
        !fight_is_ready(world, being)) {
        return false;
    }
    const Exit *exit = movement_retreat(world, being);
    if (!exit) {
        return notify(being, "There is no way out!");
    }
    const EffectContext contest = effect_context(world, being, foe, 0);
    if (!variables_chance(&contest.variables, world->content->rules->combat.escape,
                          &world->random)) {
        fight_delay(world, being, 1);
        message_to_room(being->holder,
                        &(Message){"$n $(try|tries) to flee, but can't get away!", .actor = being});
        return false;
    }
    movement_bolt(world, being, exit);
    return !being->being.bearing.foe;
}

bool fight_shoot(World *world, Entity *archer, Entity *target, const Exit *exit) {
    const Exit *back = room_way_back(archer->holder->definition, exit);
    if (!fight_may_attack(world, archer, target) || !fight_is_ready(world, archer)) {
        return false;
    }
    if (target->kind != ENTITY_MOBILE || target->being.bearing.foe || !back ||
        personality_has(target, HABIT_STAY) || traits_have(target, TRAIT_ROOTED) ||
        !movement_is_open(target, back)) {
        return notify(archer, "You have no clear shot at %s from here.", entity_name(target));
    }
    const Sighting aimed = being_sighting(target);
    message_to_room(archer->holder, &(Message){"$n shoot$(s) $t at $N!", .actor = archer,
                                               .target = target, .text = exit->key});
    fight_delay(world, archer, 1);
    archer->being.bearing.struck_at = world->now;
    blow_try(world, archer, target);
    if (being_has_stayed(aimed) && !traits_have(target, TRAIT_HELPLESS) &&
        movement_walk(world, target, back, GAIT_WALK)) {
        fight_engage(world, target, archer);
    }
    return true;
}
