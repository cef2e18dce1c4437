#include "personality.h"

#include "content/kinds/item.h"
#include "features/thievery/steal.h"
#include "rules/beings/tick.h"
#include "rules/items/transfer.h"
#include "rules/rooms/movement.h"
#include "world/beings/being.h"
#include "world/beings/character.h"
#include "world/beings/traits.h"
#include "world/items/holding.h"
#include "world/items/item.h"
#include "world/message.h"
#include "world/perception.h"
#include "world/storage/component.h"
#include "world/world.h"

#include <sys/param.h>

enum {
    DEFAULT_STEP_SECONDS = 20,
    MOST_STEPS_CAUGHT_UP = 8, // enough to leave it anywhere near; more would not be noticed
    MOST_SCAVENGED = 10,
};

// The place in its route that a patroller last reached.
static const Component waypoint_component = {.table.size = sizeof(uint32_t)};

static bool is_own_master(const Entity *mobile) {
    return !mobile->being.owner && !mobile->being.possessor &&
           !(mobile->listed && traits_have(mobile, TRAIT_CHARMED) &&
             being_master(mobile->holder->room.world, mobile));
}

bool personality_has(const Entity *being, Habit habit) {
    const uint32_t habits =
        is_mobile(being) ? personality_of(being->definition)->habits & habit : 0;
    return habits & HABIT_PEACEFUL || (habits && is_own_master(being));
}

static bool roams(const Entity *mobile) {
    return is_own_master(mobile) && !personality_has(mobile, HABIT_STAY) &&
           (personality_of(mobile->definition)->wanders > 0 ||
            personality_has(mobile, HABIT_WANDER | HABIT_PATROL));
}

static bool has_strayed(const Entity *mobile) {
    const Entity *home = mobile->being.home;
    return home && mobile->holder != home && !entity_is_dormant(home) && !roams(mobile) &&
           is_own_master(mobile);
}

const Exit *personality_exit_to(const Entity *mobile, const Definition *room) {
    EACH (exit, as_room(mobile->holder->definition)->exits) {
        if (exit->to == room && movement_is_open(mobile, exit)) {
            return exit;
        }
    }
    return NULL;
}

// A route may pass through a room twice, so the search goes on from the last waypoint. A patroller
// that is off its route wanders until it comes upon it.
static const Exit *next_exit(World *world, Entity *mobile) {
    const References route = personality_of(mobile->definition)->route;
    uint32_t *waypoint = component_use(mobile, &waypoint_component);
    for (size_t i = 0; personality_has(mobile, HABIT_PATROL) && i < route.count; i++) {
        const size_t place = (*waypoint + i) % route.count;
        if (route.at[place] == mobile->holder->definition) {
            const Exit *exit = personality_exit_to(mobile, route.at[(place + 1) % route.count]);
            *waypoint = (uint32_t)place + (exit != NULL);
            return exit;
        }
    }
    return movement_any_exit(world, mobile);
}

static void step(World *world, Entity *mobile) {
    const Definition *home = has_strayed(mobile) ? mobile->being.home->definition : NULL;
    const Exit *exit = NULL;
    if (home) {
        exit = personality_exit_to(mobile, home);
    } else if (roams(mobile)) {
        exit = next_exit(world, mobile);
    }
    if (exit) {
        movement_walk(world, mobile, exit, MOVE_WALK);
    } else if (home) {
        movement_put(world, mobile, home, N_("$n slips away."), N_("$n arrives."));
    }
}

static bool scavenge(World *world, Entity *mobile) {
    if (!personality_has(mobile, HABIT_SCAVENGE) ||
        holding_items(mobile, COLLECTION_CARRIED).count >= MOST_SCAVENGED) {
        return false;
    }
    Transfer transfer = {.world = world, .actor = mobile};
    Entity *item = holding_items(mobile->holder, COLLECTION_CARRIED).first;
    while (item && (!can_see(mobile, item) ||
                    !transfer_try_move(&transfer, item, (Place){.holder = mobile}))) {
        item = item->next;
    }
    if (transfer_finish(&transfer) && item) {
        message_to_others(&(Message){N_("$n picks up $o."), .actor = mobile, .item = item});
    }
    return item != NULL;
}

// An item that has an owner is never litter, and nor is a fixed one of a listed type.
static bool is_litter(const Entity *mobile, const Entity *item) {
    const References types = personality_of(mobile->definition)->litter;
    if (item->item.owner || !can_see(mobile, item)) {
        return false;
    }
    return types.count == 0
               ? item->item.remains != NULL
               : definition_is_any(item->definition, types) && !item_has_flag(item, ITEM_FIXED);
}

static bool tidy(World *world, Entity *mobile) {
    if (!personality_has(mobile, HABIT_TIDY)) {
        return false;
    }
    Entity *item = holding_items(mobile->holder, COLLECTION_CARRIED).first;
    while (item && !is_litter(mobile, item)) {
        item = item->next;
    }
    if (!item) {
        return false;
    }
    Transfer transfer = {.world = world, .actor = mobile};
    transfer_destroy(&transfer, item);
    if (transfer_finish(&transfer)) {
        message_to_others(&(Message){N_("$n clears away $o."), .actor = mobile, .item = item});
    }
    return true;
}

static bool pick_pocket(World *world, Entity *mobile) {
    enum { ONE_TRY_IN = 3, MOST_PERCENT = 10 };
    if (!personality_has(mobile, HABIT_STEAL)) {
        return false;
    }
    EACH_HELD (victim, mobile->holder->beings) {
        if (is_character(victim) && victim->being.character->listener && can_see(mobile, victim) &&
            random_between(&world->random, 1, ONE_TRY_IN) == 1 &&
            steal_money(world, mobile, victim,
                        (int32_t)random_between(&world->random, 1, MOST_PERCENT))) {
            message_to(victim,
                       &(Message){N_("$n brushes against you, and your purse feels lighter."),
                                  .actor = mobile});
            return true;
        }
    }
    return false;
}

static bool can_move(const Entity *mobile) {
    return !mobile->being.foe && !traits_have(mobile, TRAIT_HELPLESS | TRAIT_ROOTED);
}

static void idle(World *world, void *subject) {
    Entity *mobile = subject;
    if (!activity_is_awake(world, mobile->holder->definition)) {
        return;
    }
    tick_catch_up(world, mobile);
    if (can_move(mobile) && !tidy(world, mobile) && !scavenge(world, mobile) &&
        !pick_pocket(world, mobile)) {
        step(world, mobile);
    }
    personality_start(world, mobile, 0);
}

void personality_start(World *world, Entity *mobile, Milliseconds slept) {
    if (!mobile->listed || entity_is_dormant(mobile) || timer_is_set(&mobile->timer)) {
        return;
    }
    const bool recovering = tick_catch_up(world, mobile);
    if (!recovering && !roams(mobile) && !has_strayed(mobile) &&
        !personality_has(mobile, HABIT_SCAVENGE | HABIT_TIDY | HABIT_STEAL) &&
        (mobile->being.owner || is_own_master(mobile))) {
        return;
    }
    const int32_t wanders = personality_of(mobile->definition)->wanders;
    const Milliseconds pace = SECONDS(wanders > 0 ? wanders : DEFAULT_STEP_SECONDS);
    // The count is random, or a mobile with two rooms would always be found where it was left.
    const int64_t most = MIN(slept / pace, MOST_STEPS_CAUGHT_UP);
    for (int64_t steps = random_between(&world->random, most / 2, most);
         steps > 0 && can_move(mobile); steps--) {
        step(world, mobile);
    }
    const Milliseconds wait = random_between(&world->random, pace / 2, pace * 3 / 2);
    timer_set(world, &mobile->timer, world->now + wait, idle, mobile);
}
