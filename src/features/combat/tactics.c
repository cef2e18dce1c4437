// What mobiles do about fights, by their habits: hunting, helping, fleeing and using skills.
#include "ability.h"
#include "content/kinds/mobile.h"
#include "content/kinds/skill.h"
#include "features/personalities/personality.h"
#include "fight.h"
#include "rules/rooms/movement.h"
#include "world/beings/being.h"
#include "world/beings/character.h"
#include "world/beings/traits.h"
#include "world/perception.h"

enum { FLEES_BELOW_PERCENT = 30 };

void tactics_wake_hunter(World *world, Entity *being) {
    if (personality_has(being, HABIT_HUNT)) {
        fight_schedule_turn(world, being);
    }
}

bool tactics_sides_with(const Entity *mobile, const Entity *fighter) {
    const Definition *kin = personality_of(mobile->definition)->kin;
    return personality_has(mobile, HABIT_HELP) && is_mobile(fighter) &&
           definition_is(fighter->definition, kin ? kin : mobile->definition);
}

static bool is_losing(const World *world, const Entity *mobile) {
    const Gauge hp = being_gauge(world, mobile, VITAL_HP);
    return personality_has(mobile, HABIT_FLEE) &&
           (int64_t)hp.now * 100 < (int64_t)hp.most * FLEES_BELOW_PERCENT;
}

// Attacks a player in the room, unless their link is lost; or follows the last foe by one room.
static void hunt(World *world, Entity *mobile, const Entity *last_foe) {
    EACH_HELD (being, mobile->holder->beings) {
        if (being->being.character && being->being.character->listener && can_see(mobile, being) &&
            !attack_objection(world, mobile, being) && fight_attacker_slots(being) > 0) {
            fight_attack(world, mobile, being);
            return;
        }
    }
    const bool open = last_foe && last_foe->listed && !personality_has(mobile, HABIT_STAY) &&
                      can_see(mobile, last_foe) && !attack_objection(world, mobile, last_foe);
    const Exit *exit = open ? personality_exit_to(mobile, last_foe->holder->definition) : NULL;
    if (exit) {
        movement_walk(world, mobile, exit, MOVE_WALK);
    }
}

static void use_skill(World *world, Entity *mobile) {
    EACH (tactic, as_mobile(mobile->definition)->skills) {
        if (as_skill(tactic->skill)->effects.count > 0 &&
            random_between(&world->random, 1, 100) <= tactic->chance &&
            ability_use(world, mobile, tactic->skill, NULL)) {
            return;
        }
    }
}

void tactics_react(World *world, Entity *mobile) {
    const Entity *last_foe = entity_find(world, combatant_of(mobile)->last_foe);
    combatant_of(mobile)->last_foe = 0;
    if (!mobile->being.foe) {
        if (personality_has(mobile, HABIT_HUNT) && !is_losing(world, mobile)) {
            hunt(world, mobile, last_foe);
        }
    } else if (is_losing(world, mobile) && !personality_has(mobile, HABIT_STAY)) {
        fight_flee(world, mobile);
    } else if (!fight_is_busy(world, mobile)) {
        use_skill(world, mobile);
    }
}
