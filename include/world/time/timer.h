// The one queue of things that happen later.
//
// A Timer is a member of its subject, which cancels it before it is freed; so the queue never holds
// a stale pointer. A zeroed Timer is not set.
#pragma once

#include "base/clock.h"

#include <stdbool.h>
#include <stddef.h>

struct Entity;
typedef struct World World;
typedef void TimerCallback(World *world, void *subject);

typedef struct Timer {
    Milliseconds due;
    size_t slot; // its Alarm's place in the queue, counting from 1
} Timer;

// What a timer is set to do. That is kept in the queue, as most timers are never set.
typedef struct Alarm {
    Timer *timer;
    Milliseconds due;
    uint64_t order; // alarms that are due together fire in the order that they were set
    TimerCallback *fire;
    void *subject;
    const char *name; // of `fire`, for the crash trace
    bool of_entity;   // the subject is one
} Alarm;

// Sets the timer to fire once, replacing whatever it was set to.
#define timer_set(world, which, when, callback, owner)                                  \
    timer_set_alarm(world, (Alarm){which, when, .fire = (callback), .subject = (owner), \
                                   .name = #callback,                                   \
                                   .of_entity = _Generic((owner), struct Entity *       \
                                                         : true, default                \
                                                         : false)})
void timer_set_alarm(World *world, Alarm alarm);
void timer_cancel(World *world, Timer *timer);
bool timer_is_set(const Timer *timer);

// When the next timer is due; NEVER if none is set.
Milliseconds timers_next(const World *world);

// Fires due timers, up to a budget that keeps a pass short. An entity's may wait; see cost.h.
void timers_run(World *world, void (*after_each)(World *world));
