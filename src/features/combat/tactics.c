// What mobiles do about fights, by their habits: hunting, helping, fleeing and using skills.
#include "ability.h"
#include "content/kinds/mobile.h"
#include "content/kinds/skill.h"
#include "features/personalities/personality.h"
#include "fight.h"
#include "rules/rooms/movement.h"
#include "world/beings/being.h"
#include "world/beings/character.h"
#include "world/message.h"
#include "world/perception.h"

enum { FLEES_BELOW_PERCENT = 30, MOST_GRUDGES = 20 };

void tactics_wake_hunter(World *world, Entity *being) {
    if (personality_has(being, HABIT_HUNT) ||
        (personality_has(being, HABIT_REMEMBER) && combatant_of(being)->grudges)) {
        fight_schedule_turn(world, being);
    }
}

static bool has_grudge(Entity *mobile, const Entity *being) {
    EACH_IN (id, combatant_of(mobile)->grudges) {
        if (*id == being->id) {
            return true;
        }
    }
    return false;
}

void tactics_note_foe(Entity *mobile, const Entity *foe) {
    if (!personality_has(mobile, HABIT_REMEMBER) || !is_character(foe) || has_grudge(mobile, foe)) {
        return;
    }
    Combatant *combatant = combatant_of(mobile);
    if (arrlenu(combatant->grudges) == MOST_GRUDGES) {
        arrdel(combatant->grudges, 0);
    }
    arrput(combatant->grudges, foe->id);
}

void tactics_forgive(const Entity *player) {
    EACH_HELD (being, player->holder->beings) {
        if (personality_has(being, HABIT_REMEMBER)) {
            ARRAY_REMOVE(combatant_of(being)->grudges, player->id);
        }
    }
}

// `otherwise` is the answer for a mobile that has no `prey`.
static bool is_prey(World *world, Entity *mobile, Entity *other, bool otherwise) {
    const Formula *prey = personality_of(mobile->definition)->prey;
    if (!prey) {
        return otherwise;
    }
    const EffectContext context = effect_context(world, mobile, other, 0);
    return formula_exact(prey, context.variables.values, &world->random) != 0;
}

static bool is_outlaw(World *world, Entity *guard, Entity *being) {
    return is_prey(world, guard, being,
                   being_alignment(world, being) == ALIGNMENT_EVIL ||
                       personality_has(being, HABIT_HUNT));
}

bool tactics_sides_with(World *world, Entity *mobile, Entity *fighter) {
    const Definition *kin = personality_of(mobile->definition)->kin;
    Entity *foe = being_foe(world, fighter);
    if (being_master(world, mobile) == fighter) {
        return true;
    }
    if (personality_has(mobile, HABIT_GUARD) && foe && can_see(mobile, foe) &&
        is_outlaw(world, mobile, foe) && !is_outlaw(world, mobile, fighter)) {
        return true;
    }
    return personality_has(mobile, HABIT_HELP) && is_mobile(fighter) &&
           !being_master(world, fighter) &&
           definition_is(fighter->definition, kin ? kin : mobile->definition);
}

static bool is_losing(const World *world, const Entity *mobile) {
    const Gauge hp = being_gauge(world, mobile, VITAL_HP);
    return personality_has(mobile, HABIT_FLEE) &&
           (int64_t)hp.now * 100 < (int64_t)hp.most * FLEES_BELOW_PERCENT;
}

static bool remembers(Entity *mobile, Entity *player) {
    return personality_has(mobile, HABIT_REMEMBER) && has_grudge(mobile, player);
}

static bool wants_to_attack(World *world, Entity *mobile, Entity *player) {
    return remembers(mobile, player) ||
           (personality_has(mobile, HABIT_HUNT) && is_prey(world, mobile, player, true));
}

static void attack_on_sight(World *world, Entity *mobile, Entity *player) {
    if (!fight_attack_is_allowed(world, mobile, player)) {
        return;
    }
    if (remembers(mobile, player)) {
        message_to_room(mobile->holder, &(Message){N_("$n has not forgotten $N."), .actor = mobile,
                                                   .target = player});
    }
    fight_open_attack(world, mobile, player);
}

// Attacks a player in the room, unless their link is lost; or follows the last foe by one room.
static void hunt(World *world, Entity *mobile, const Entity *last_foe) {
    EACH_HELD (being, mobile->holder->beings) {
        if (being->being.character && being->being.character->listener && can_see(mobile, being) &&
            !attack_objection(world, mobile, being) && fight_attacker_slots(being) > 0 &&
            wants_to_attack(world, mobile, being)) {
            attack_on_sight(world, mobile, being);
            return;
        }
    }
    const bool open = last_foe && last_foe->listed && personality_has(mobile, HABIT_HUNT) &&
                      !personality_has(mobile, HABIT_STAY) && can_see(mobile, last_foe) &&
                      !attack_objection(world, mobile, last_foe);
    const Exit *exit = open ? personality_exit_to(mobile, last_foe->holder->definition) : NULL;
    if (exit) {
        movement_walk(world, mobile, exit, MOVE_WALK);
    }
}

static void use_skill(World *world, Entity *mobile) {
    EACH (tactic, as_mobile(mobile->definition)->skills) {
        if (as_skill(tactic->skill)->effects.count > 0 &&
            random_between(&world->random, 1, 100) <= tactic->chance &&
            ability_use(world, mobile, tactic->skill, (Aiming){0})) {
            return;
        }
    }
}

void tactics_react(World *world, Entity *mobile) {
    const Entity *last_foe = entity_find(world, combatant_of(mobile)->last_foe);
    combatant_of(mobile)->last_foe = 0;
    if (!mobile->being.foe) {
        if (personality_has(mobile, HABIT_HUNT | HABIT_REMEMBER) && !is_losing(world, mobile)) {
            hunt(world, mobile, last_foe);
        }
    } else if (is_losing(world, mobile) && !personality_has(mobile, HABIT_STAY)) {
        fight_flee(world, mobile);
    } else if (!fight_is_busy(world, mobile)) {
        use_skill(world, mobile);
    }
}
