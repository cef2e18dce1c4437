// Firing the timers that are due, and charging their time to an area.
#include "world/rooms/instance.h"
#include "world/time/cost.h"

#include <sys/param.h>

// A command can wait for two passes, and committing what timers do takes longer than doing it.
enum { TIMERS_PER_PASS = 500, MICROSECONDS_PER_PASS = 1000 };

// Entities of one definition go by one name, as what is wrong with one is likely so with all.
static bool enter_trace(World *world, const Alarm *alarm) {
    const Entity *entity = alarm->of_entity ? alarm->subject : NULL;
    if (entity && entity->kind == ENTITY_DOOR) {
        entity = entity->holder;
    }
    const Definition *definition = entity ? entity->definition : NULL;
    if (definition && definition->instance && !room_is_lasting(definition)) {
        definition = definition->instance->entity->definition;
    }
    if (definition) {
        return crash_trace_enter(world, TRACE_TIMER, "the timer '%s' of %s %s", alarm->name,
                                 definition->kind->name, definition->key);
    }
    return crash_trace_enter(world, TRACE_TIMER, "the timer '%s' of %s", alarm->name,
                             entity ? entity_name(entity) : "the game");
}

static void fire(World *world, const Alarm *alarm) {
    // The area of an entity's room pays; a player's timers and the game's own are free.
    Entity *entity = alarm->of_entity ? alarm->subject : NULL;
    const Entity *room = entity && !is_character(entity) ? entity_room(entity) : NULL;
    const Definition *area = room ? room->definition->area : NULL;
    if (room && cost_puts_off(world, area)) {
        return;
    }
    const Microseconds began = cost_clock(world);
    const size_t made = world->made_in_pass;
    if (enter_trace(world, alarm)) {
        alarm->fire(world, alarm->subject);
    }
    crash_trace_leave(world, TRACE_TIMER);
    if (room) {
        const Microseconds taken = cost_clock(world) - began;
        const Microseconds count = (Microseconds)(world->made_in_pass - made);
        cost_charge(world, area, MAX(taken, count * COST_OF_MAKING) + count * COST_OF_WRITING);
    }
}

void timers_run(World *world, void (*after_each)(World *world)) {
    const Microseconds began = timers_next(world) <= world->now ? cost_clock(world) : 0;
    for (int fired = 0; fired < TIMERS_PER_PASS && timers_next(world) <= world->now; fired++) {
        world->firing = world->alarms[0];
        timer_cancel(world, world->firing.timer);
        fire(world, &world->firing);
        after_each(world);
        if (cost_pass_is_full(world) || cost_clock(world) - began > MICROSECONDS_PER_PASS) {
            break;
        }
    }
}
