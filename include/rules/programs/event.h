// Where the rules tell programs and features what is happening.
#pragma once

#include "world/event.h"

// Runs the programs that come before an act, which can change nothing. False if one forbids it, and
// then the actor has been told.
bool event_is_allowed(World *world, const Event *event);

// Tells the features, and queues the programs that come after.
void event_happened(World *world, const Event *event);

// How many programs it would set off, before and after.
size_t event_count_programs(const Event *event);

// Starts an entity's `timer` program, if it has one that is not going.
void event_start_timer(World *world, Entity *entity);
