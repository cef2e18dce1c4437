#include "world/time/timer.h"

#include "world/world.h"

#include <assert.h>

static bool earlier(const Alarm *one, const Alarm *other) {
    return one->due != other->due ? one->due < other->due : one->order < other->order;
}

static Alarm *at(const World *world, size_t slot) {
    return &world->alarms[slot - 1];
}

static void put(World *world, const Alarm *alarm, size_t slot) {
    *at(world, slot) = *alarm;
    alarm->timer->slot = slot;
}

// Puts `alarm` in the heap, whose `slot` is empty, moving it up or down to where it belongs.
static void sift(World *world, const Alarm *alarm, size_t slot) {
    for (; slot > 1 && earlier(alarm, at(world, slot / 2)); slot /= 2) {
        put(world, at(world, slot / 2), slot);
    }
    const size_t count = arrlenu(world->alarms);
    for (size_t child = slot * 2; child <= count; slot = child, child *= 2) {
        child += child < count && earlier(at(world, child + 1), at(world, child));
        if (!earlier(at(world, child), alarm)) {
            break;
        }
        put(world, at(world, child), slot);
    }
    put(world, alarm, slot);
}

void timer_set_alarm(World *world, Alarm alarm) {
    timer_cancel(world, alarm.timer);
    alarm.timer->due = alarm.due;
    alarm.order = world->timers_set++;
    arrput(world->alarms, alarm);
    sift(world, &alarm, arrlenu(world->alarms));
}

void timer_cancel(World *world, Timer *timer) {
    if (!timer_is_set(timer)) {
        return;
    }
    assert(at(world, timer->slot)->timer == timer);
    const Alarm last = arrpop(world->alarms);
    if (last.timer != timer) {
        sift(world, &last, timer->slot);
    }
    timer->slot = 0;
}

bool timer_is_set(const Timer *timer) {
    return timer->slot != 0;
}

Milliseconds timers_next(const World *world) {
    return arrlenu(world->alarms) > 0 ? at(world, 1)->due : NEVER;
}
