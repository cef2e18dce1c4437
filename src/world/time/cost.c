#include "world/time/cost.h"

#include "world/world.h"

enum {
    SHARES = 10,        // an area has one part in so many of the loop's time
    BURST = 5 * SHARES, // in milliseconds of debt, as is the next
    FAR_OVER = 100 * SHARES,
    BETWEEN_WAITERS = 50 // microseconds
};

AreaCost *cost_of_area(World *world, const Definition *area) {
    AreaCost *cost = id_table_get(&world->costs, (uintptr_t)area);
    if (!cost) {
        cost = memory_allocate(sizeof *cost);
        id_table_put(&world->costs, (uintptr_t)area, cost);
    }
    return cost;
}

Microseconds cost_clock(const World *world) {
    return world->measures_time ? clock_processor() : 0;
}

Microseconds cost_so_far(const World *world) {
    return cost_clock(world) + (Microseconds)arrlenu(world->marked) * COST_OF_WRITING;
}

void cost_charge(World *world, const Definition *area, Microseconds cost) {
    rate_charge(&cost_of_area(world, area)->time, world->now, cost * SHARES);
}

bool cost_puts_off(World *world, const Definition *area) {
    AreaCost *cost = cost_of_area(world, area);
    const Milliseconds wait = rate_debt(cost->time, world->now) - BURST;
    if (wait <= 0) {
        return false;
    }
    rate_charge(&cost->waiting, world->now + wait, BETWEEN_WAITERS);
    Alarm later = world->firing;
    later.due = world->now + rate_debt(cost->waiting, world->now);
    timer_set_alarm(world, later);
    return true;
}

bool cost_is_over(World *world, const Definition *area) {
    return rate_debt(cost_of_area(world, area)->time, world->now) > BURST;
}

bool cost_is_far_over(World *world, const Definition *area) {
    return rate_debt(cost_of_area(world, area)->time, world->now) > FAR_OVER;
}

bool cost_may_make(const World *world, Rate made) {
    return rate_debt(made, world->now) < SECONDS(THINGS_AT_ONCE) / THINGS_A_SECOND;
}

void cost_note_made(const World *world, Rate *made, size_t count) {
    rate_charge(made, world->now, MICROSECONDS(SECONDS(count)) / THINGS_A_SECOND);
}

bool cost_pass_is_full(const World *world) {
    return world->made_in_pass >= MADE_PER_PASS;
}
