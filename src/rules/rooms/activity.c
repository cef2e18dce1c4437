#include "rules/rooms/activity.h"

#include "features/feature.h"
#include "rules/effects/affect.h"
#include "rules/programs/event.h"
#include "rules/rooms/door.h"
#include "rules/rooms/spawn.h"
#include "world/items/holding.h"
#include "world/rooms/instance.h"
#include "world/rooms/room.h"
#include "world/time/cost.h"

// An area stays awake for this long beyond the tick that would renew it.
#define STAYS_AWAKE SECONDS(60)
enum { ROOMS_PER_PASS = 250 };

static void wake_room(World *world, const Definition *definition, Milliseconds slept) {
    const bool needed = definition->instance || as_room(definition)->spawns.count > 0 ||
                        thing_program(definition, EVENT_TIMER, false) ||
                        thing_program(definition, EVENT_RESET, false);
    Entity *room = needed ? room_entity(world, definition) : room_find(world, definition);
    if (!room) {
        return;
    }
    doors_wake(world, room);
    FEATURES_CALL(room_woke, world, room);
    spawn_update_room(world, room);
    event_start_timer(world, room);

    Entity **mobiles = NULL;
    EACH_HELD (being, room->beings) {
        if (is_mobile(being)) {
            arrput(mobiles, being);
        }
    }
    EACH_IN (mobile, mobiles) {
        affects_wake(world, *mobile);
        event_start_timer(world, *mobile);
        FEATURES_CALL(mobile_woke, world, *mobile, slept);
    }
    arrfree(mobiles);
}

static void wake_some_rooms(World *world, void *subject) {
    Activity *activity = subject;
    const Instance *instance = activity->instance;
    const References rooms = instance ? (References){NULL, arrlenu(instance->rooms)}
                                      : content_in_area(world->content, KIND_ROOM, activity->area);
    for (int i = 0;
         i < ROOMS_PER_PASS && activity->rooms_woken < rooms.count && !cost_pass_is_full(world);
         i++) {
        const size_t place = activity->rooms_woken++;
        wake_room(world, instance ? instance->rooms[place]->definition : rooms.at[place],
                  activity->slept);
    }
    if (activity->rooms_woken < rooms.count) {
        timer_set(world, &activity->timer, world->now + 1, wake_some_rooms, activity);
    }
}

static void wake(World *world, Activity *activity, Milliseconds slept) {
    activity->slept = slept;
    activity->rooms_woken = 0;
    event_start_scope_timer(world, activity->area);
    wake_some_rooms(world, activity);
}

static void keep_awake(World *world, const Definition *place) {
    Activity *activity = world_activity(world, place);
    const Milliseconds fell_asleep = activity->awake_until;
    activity->awake_until = world->now + world_tick_length(world) + STAYS_AWAKE;
    if (fell_asleep <= world->now) {
        // The first waking since a start skips nothing, so that all is as it was last seen.
        wake(world, activity, fell_asleep ? world->now - fell_asleep : 0);
    }
}

void activity_near(World *world, Entity *room) {
    const Definition *here = room->definition;
    keep_awake(world, here);
    instance_furnish(world, here);
    FEATURES_CALL(room_approached, world, room);
    EACH (exit, as_room(here)->exits) {
        if (definition_exists(exit->to) && !rooms_share_area(here, exit->to)) {
            keep_awake(world, exit->to);
        }
    }
    spawn_update_room(world, room);
}

void activity_refresh(World *world) {
    event_start_scope_timer(world, content_find(world->content, KIND_RULES, NULL, "game"));
    EACH_IN (area, content_all(world->content, KIND_AREA)) {
        if (activity_is_awake(world, *area)) {
            wake(world, world_activity(world, *area), 0);
        }
    }
}

void activity_take_up(World *world, const Definition *definition) {
    if (definition->kind == KIND_ROOM && definition_exists(definition) &&
        activity_is_awake(world, definition->area)) {
        wake_room(world, definition, 0);
    }
    if (definition->kind == KIND_AREA || definition->kind == KIND_RULES) {
        event_start_scope_timer(world, definition);
    }
    Entity **entities = entities_of(world, definition);
    EACH_IN (entity, entities) {
        event_start_timer(world, *entity);
        if (is_mobile(*entity)) {
            FEATURES_CALL(mobile_woke, world, *entity, 0);
        }
    }
    arrfree(entities);
}
