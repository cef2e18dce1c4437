#include "rules/wander.h"

#include "content/mobile.h"
#include "rules/activity.h"
#include "rules/movement.h"
#include "world/room.h"

#include <sys/param.h>

// Enough to leave it anywhere near; more would not be noticed.
enum { MOST_STEPS_CAUGHT_UP = 8 };

static Milliseconds pace(const Entity *mobile) {
    return SECONDS(as_mobile(mobile->definition)->wanders);
}

static bool may_take(const Entity *room, const Exit *exit) {
    return definition_exists(exit->to) && exit->to->area == room->definition->area &&
           !(as_room(exit->to)->flags & ROOM_NO_MOBILES) &&
           room_door_state(room, exit) == DOOR_OPEN;
}

static void step(World *world, Entity *mobile) {
    const Exit *chosen = NULL;
    int64_t choices = 0;
    EACH (exit, as_room(mobile->holder->definition)->exits) {
        if (may_take(mobile->holder, exit) && random_between(&world->random, 0, choices++) == 0) {
            chosen = exit;
        }
    }
    if (chosen) {
        movement_walk(world, mobile, chosen, false);
    }
}

static void step_and_go_on(World *world, void *subject) {
    Entity *mobile = subject;
    if (pace(mobile) > 0 && activity_is_awake(world, mobile->holder->definition->area)) {
        step(world, mobile);
        wander_start(world, mobile, 0);
    }
}

void wander_start(World *world, Entity *mobile, Milliseconds missed) {
    const Milliseconds average = pace(mobile);
    if (average == 0 || timer_is_set(&mobile->timer)) {
        return;
    }
    // A random number of them, or between two rooms it would always be found where it was left.
    const int64_t most = MIN(missed / average, MOST_STEPS_CAUGHT_UP);
    for (int64_t steps = random_between(&world->random, most / 2, most); steps > 0; steps--) {
        step(world, mobile);
    }
    const Milliseconds wait = random_between(&world->random, average / 2, average * 3 / 2);
    timer_set(world, &mobile->timer, world->now + wait, step_and_go_on, mobile);
}
