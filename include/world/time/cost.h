// What each area costs the loop. Its programs, and the timers of all that is in it, are charged to
// it; and while it is over its share, those timers wait. docs/limits.md has the figures.
//
// Work costs the greater of its measured time and a price that is counted. A replay measures
// nothing, so that it goes the same way on any machine. A NULL area is all that is game-wide.
#pragma once

#include "base/rate.h"
#include "content/definition.h"
#include "timer.h"

// The counted prices of making an entity, and of writing one to the store.
enum { COST_OF_MAKING = 2, COST_OF_WRITING = 3 };

// Work that can wait leaves the rest to a later pass, once a pass has made this many entities.
enum { MADE_PER_PASS = 1000 };

// The rate at which an area can make things that no player has asked for.
enum { THINGS_AT_ONCE = 10000, THINGS_A_SECOND = 10 };

typedef struct AreaCost {
    Rate time;
    Rate waiting; // spreads out the timers that have been put off
    Rate things;  // those that its programs have made with no player's prompting
    Rate gifts;   // those that effects in it have given to mobiles, or at a state's tick
} AreaCost;

AreaCost *cost_of_area(World *world, const Definition *area);

// The processor time used so far; always 0 in a replay.
Microseconds cost_clock(const World *world);

// The processor time used so far, with the price of writing what this pass has marked.
Microseconds cost_so_far(const World *world);

void cost_charge(World *world, const Definition *area, Microseconds cost);

// Whether an area has had more than its share.
bool cost_is_over(World *world, const Definition *area);

// If the area is over its share, sets again for later the timer that has just come due.
bool cost_puts_off(World *world, const Definition *area);

// Whether waiting has not been enough to hold an area to its share.
bool cost_is_far_over(World *world, const Definition *area);

// Each takes an area's `things` or its `gifts`.
bool cost_may_make(const World *world, Rate made);
void cost_note_made(const World *world, Rate *made, size_t count);

// Whether this pass has made MADE_PER_PASS entities.
bool cost_pass_is_full(const World *world);
