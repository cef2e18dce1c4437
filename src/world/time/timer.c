#include "world/time/timer.h"

#include "world/world.h"

#include <assert.h>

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
static void sift(World *world, Timer *timer, size_t slot) {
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
    sift(world, timer, arrlenu(world->timers));
}

void timer_cancel(World *world, Timer *timer) {
    if (!timer_is_set(timer)) {
        return;
    }
    assert(at(world, timer->slot) == timer);
    Timer *last = arrpop(world->timers);
    if (last != timer) {
        sift(world, last, timer->slot);
    }
    timer->slot = 0;
}

bool timer_is_set(const Timer *timer) {
    return timer->slot != 0;
}

Milliseconds timers_next(const World *world) {
    return arrlenu(world->timers) > 0 ? at(world, 1)->due : NEVER;
}
