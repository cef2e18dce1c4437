#include "world/timer.h"

#include "world/cost.h"
#include "world/instance.h"

#include <sys/param.h>

enum { TIMERS_PER_PASS = 500, MICROSECONDS_PER_PASS = 5000 };

static bool earlier(const Timer *one, const Timer *other) {
    return one->due != other->due ? one->due < other->due : one->order < other->order;
}

static Timer *at(const World *world, size_t slot) {
    return world->timers[slot - 1];
}

static void put(World *world, Timer *timer, size_t slot) {
    world->timers[slot - 1] = timer;
    timer->slot = slot;
}

// Puts `timer` in the heap, whose `slot` is empty, moving it up or down to where it belongs.
static void settle(World *world, Timer *timer, size_t slot) {
    for (; slot > 1 && earlier(timer, at(world, slot / 2)); slot /= 2) {
        put(world, at(world, slot / 2), slot);
    }
    const size_t count = arrlenu(world->timers);
    for (size_t child = slot * 2; child <= count; slot = child, child *= 2) {
        child += child < count && earlier(at(world, child + 1), at(world, child));
        if (!earlier(at(world, child), timer)) {
            break;
        }
        put(world, at(world, child), slot);
    }
    put(world, timer, slot);
}

void timer_set_as(World *world, Timer *timer, Timer setting) {
    timer_cancel(world, timer);
    *timer = setting;
    timer->order = world->timers_set++;
    arrput(world->timers, timer);
    settle(world, timer, arrlenu(world->timers));
}

void timer_cancel(World *world, Timer *timer) {
    if (!timer_is_set(timer)) {
        return;
    }
    Timer *last = arrpop(world->timers);
    if (last != timer) {
        settle(world, last, timer->slot);
    }
    timer->slot = 0;
}

bool timer_is_set(const Timer *timer) {
    return timer->slot != 0;
}

Milliseconds timers_next(const World *world) {
    return arrlenu(world->timers) > 0 ? at(world, 1)->due : NEVER;
}

// Entities of one definition go by one name, as what is wrong with one is likely so with all.
static bool enter_trail(World *world, const Timer *timer) {
    const Entity *entity = timer->of_entity ? timer->subject : NULL;
    const Definition *definition = !entity                       ? NULL
                                   : entity->kind == ENTITY_DOOR ? entity->holder->definition
                                                                 : entity->definition;
    if (definition && definition->instance) {
        definition = definition->instance->entity->definition;
    }
    return definition ? trail_enter(world, TRACK_TIMER, "the timer '%s' of %s %s", timer->name,
                                    kind_info(definition->kind)->name, definition->key)
                      : trail_enter(world, TRACK_TIMER, "the timer '%s' of %s", timer->name,
                                    entity ? entity_name(entity) : "the game");
}

// The room whose area pays for a timer; NULL if it is a player's or the game's own.
static const Entity *payer_of(const Timer *timer) {
    Entity *entity = timer->of_entity ? timer->subject : NULL;
    if (!entity || entity->kind == ENTITY_CHARACTER) {
        return NULL;
    }
    return entity_room(entity);
}

static void fire(World *world, Timer *timer) {
    const Entity *room = payer_of(timer);
    const Definition *area = room ? room->definition->area : NULL;
    if (room && cost_puts_off(world, area, timer)) {
        return;
    }
    const Microseconds began = cost_clock(world);
    const size_t made = world->made_in_pass;
    if (enter_trail(world, timer)) {
        timer->fire(world, timer->subject);
    }
    trail_leave(world, TRACK_TIMER);
    if (room) {
        const Microseconds taken = cost_clock(world) - began;
        const Microseconds count = (Microseconds)(world->made_in_pass - made);
        cost_charge(world, area, MAX(taken, count * COST_OF_MAKING) + count * COST_OF_WRITING);
    }
}

void timers_run(World *world, void (*after_each)(World *world)) {
    const Microseconds began = timers_next(world) <= world->now ? cost_clock(world) : 0;
    for (int fired = 0; fired < TIMERS_PER_PASS && timers_next(world) <= world->now; fired++) {
        Timer *timer = at(world, 1);
        timer_cancel(world, timer);
        fire(world, timer);
        after_each(world);
        if (cost_pass_is_full(world) || cost_clock(world) - began > MICROSECONDS_PER_PASS) {
            break;
        }
    }
}
