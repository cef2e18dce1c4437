#include "rules/personality.h"

#include "content/skill.h"
#include "rules/ability.h"
#include "rules/activity.h"
#include "rules/fight.h"
#include "rules/movement.h"
#include "rules/tick.h"
#include "rules/transfer.h"
#include "world/being.h"
#include "world/character.h"
#include "world/holding.h"
#include "world/message.h"
#include "world/traits.h"

#include <sys/param.h>

enum {
    USUAL_PACE = 20,
    MOST_STEPS_CAUGHT_UP = 8, // enough to leave it anywhere near; more would not be noticed
    MOST_SCAVENGED = 10,
    FLEES_BELOW_PERCENT = 30,
};

bool personality_has(const Entity *being, Habit habit) {
    return being->kind == ENTITY_MOBILE && as_mobile(being->definition)->personality & habit;
}

static bool roams(const Entity *mobile) {
    return !personality_has(mobile, HABIT_STAY) &&
           (as_mobile(mobile->definition)->wanders > 0 ||
            personality_has(mobile, HABIT_WANDER | HABIT_PATROL));
}

static bool has_strayed(const Entity *mobile) {
    const Entity *home = mobile->being.home;
    return home && mobile->holder != home && !entity_is_dormant(home) && !roams(mobile);
}

// NULL if there is no way that the mobile can take straight there.
static const Exit *way_to(const Entity *mobile, const Definition *room) {
    EACH (exit, as_room(mobile->holder->definition)->exits) {
        if (exit->to == room && movement_is_open(mobile, exit)) {
            return exit;
        }
    }
    return NULL;
}

// A route may pass through a room twice, so the search goes on from where it last was. One that is
// off its route wanders until it comes upon it.
static const Exit *next_of_route(World *world, Entity *mobile) {
    const References route = as_mobile(mobile->definition)->route;
    for (size_t i = 0; personality_has(mobile, HABIT_PATROL) && i < route.count; i++) {
        const size_t place = (mobile->being.bearing.waypoint + i) % route.count;
        if (route.at[place] == mobile->holder->definition) {
            const Exit *exit = way_to(mobile, route.at[(place + 1) % route.count]);
            mobile->being.bearing.waypoint = (uint32_t)place + (exit != NULL);
            return exit;
        }
    }
    return movement_any_exit(world, mobile);
}

static void step(World *world, Entity *mobile) {
    const bool strayed = has_strayed(mobile);
    const Exit *exit = strayed         ? way_to(mobile, mobile->being.home->definition)
                       : roams(mobile) ? next_of_route(world, mobile)
                                       : NULL;
    if (exit) {
        movement_walk(world, mobile, exit, GAIT_WALK);
    } else if (strayed) {
        movement_put(world, mobile, mobile->being.home->definition, "$n slips away.",
                     "$n arrives.");
    }
}

static bool scavenge(World *world, Entity *mobile) {
    if (!personality_has(mobile, HABIT_SCAVENGE) ||
        holding_items(mobile, COLLECTION_CARRIED).count >= MOST_SCAVENGED) {
        return false;
    }
    Transfer transfer = {.world = world, .actor = mobile};
    Entity *item = holding_items(mobile->holder, COLLECTION_CARRIED).first;
    while (item && (entity_is_dormant(item) ||
                    !transfer_try_move(&transfer, item, (Place){.holder = mobile}))) {
        item = item->next;
    }
    if (transfer_finish(&transfer) && item) {
        message_to_others(&(Message){"$n picks up $o.", .actor = mobile, .item = item});
    }
    return item != NULL;
}

static bool is_free(const Entity *mobile) {
    return !mobile->being.bearing.foe && !traits_have(mobile, TRAIT_HELPLESS | TRAIT_ROOTED);
}

static void idle(World *world, void *subject) {
    Entity *mobile = subject;
    if (!activity_is_awake(world, mobile->holder->definition)) {
        return;
    }
    tick_catch_up(world, mobile);
    if (is_free(mobile) && !scavenge(world, mobile)) {
        step(world, mobile);
    }
    personality_start(world, mobile, 0);
}

void personality_start(World *world, Entity *mobile, Milliseconds missed) {
    if (!mobile->listed || entity_is_dormant(mobile) || timer_is_set(&mobile->timer)) {
        return;
    }
    const bool recovering = tick_catch_up(world, mobile);
    if (!recovering && !roams(mobile) && !has_strayed(mobile) &&
        !personality_has(mobile, HABIT_SCAVENGE)) {
        return;
    }
    const int32_t wanders = as_mobile(mobile->definition)->wanders;
    const Milliseconds pace = SECONDS(wanders > 0 ? wanders : USUAL_PACE);
    // A random number of them, or between two rooms it would always be found where it was left.
    const int64_t most = MIN(missed / pace, MOST_STEPS_CAUGHT_UP);
    for (int64_t steps = random_between(&world->random, most / 2, most);
         steps > 0 && is_free(mobile); steps--) {
        step(world, mobile);
    }
    const Milliseconds wait = random_between(&world->random, pace / 2, pace * 3 / 2);
    timer_set(world, &mobile->timer, world->now + wait, idle, mobile);
}

void personality_notice(World *world, const Entity *room) {
    EACH_HELD (being, room->beings) {
        if (personality_has(being, HABIT_HUNT)) {
            fight_alert(world, being);
        }
    }
}

bool personality_sides_with(const Entity *mobile, const Entity *fighter) {
    const Definition *kin = as_mobile(mobile->definition)->kin;
    return personality_has(mobile, HABIT_HELP) && fighter->kind == ENTITY_MOBILE &&
           definition_is(fighter->definition, kin ? kin : mobile->definition);
}

static bool is_losing(const World *world, const Entity *mobile) {
    const Gauge hp = being_gauge(world, mobile, VITAL_HP);
    return personality_has(mobile, HABIT_FLEE) &&
           (int64_t)hp.now * 100 < (int64_t)hp.most * FLEES_BELOW_PERCENT;
}

// It goes after its quarry by one room, and leaves alone those whose link is lost.
static void hunt(World *world, Entity *mobile, const Entity *quarry) {
    EACH_HELD (being, mobile->holder->beings) {
        if (being->being.character && being->being.character->listener &&
            !character_hides_from(being, mobile) && !fight_objection(world, mobile, being) &&
            fight_openings(being) > 0) {
            fight_attack(world, mobile, being);
            return;
        }
    }
    const bool open = quarry && quarry->listed && !personality_has(mobile, HABIT_STAY) &&
                      !fight_objection(world, mobile, quarry);
    const Exit *exit = open ? way_to(mobile, quarry->holder->definition) : NULL;
    if (exit) {
        movement_walk(world, mobile, exit, GAIT_WALK);
    }
}

static void use_tactic(World *world, Entity *mobile) {
    EACH (tactic, as_mobile(mobile->definition)->skills) {
        if (as_skill(tactic->skill)->effects.count > 0 &&
            random_between(&world->random, 1, 100) <= tactic->chance &&
            ability_use(world, mobile, tactic->skill, NULL)) {
            return;
        }
    }
}

void personality_react(World *world, Entity *mobile) {
    const Entity *quarry = entity_find(world, mobile->being.bearing.quarry);
    mobile->being.bearing.quarry = 0;
    if (!mobile->being.bearing.foe) {
        if (personality_has(mobile, HABIT_HUNT) && !is_losing(world, mobile) &&
            traits_can_see(mobile)) {
            hunt(world, mobile, quarry);
        }
    } else if (is_losing(world, mobile) && !personality_has(mobile, HABIT_STAY)) {
        fight_flee(world, mobile);
    } else if (!fight_is_busy(world, mobile)) {
        use_tactic(world, mobile);
    }
}
