// Where the rules tell programs and features what is happening.
#pragma once

#include "world/event.h"

// Runs the programs that come before an act, which can change nothing. False if one forbids it, and
// then the actor has been told.
bool event_is_allowed(World *world, const Event *event);

// Tells the features, and queues the programs that come after.
void event_happened(World *world, const Event *event);

// Offers a typed line to the `command` programs, in turn. True once one has not passed.
bool event_is_taken(World *world, const Event *event);

// An array of the words that those round an actor listen for, with "" for one that takes any.
const char **event_command_words(World *world, Entity *actor);

// How many programs it would set off, before and after.
size_t event_count_programs(World *world, const Event *event);

// Raises `act` for a mobile that is sent a message.
struct Message;
void event_witness(const Entity *onlooker, const struct Message *message);

// Fills in the call of a program, and returns whether its chance has come up.
bool event_call(World *world, const Program *program, Entity *self, const Event *event,
                ProgramCall *call);

// Each starts the timers that are not going, as they stop while nobody is near: those of an entity
// and of all its items; the `timer` programs of an area or the rules.
void event_start_timer(World *world, Entity *entity);
void event_start_scope_timer(World *world, const Definition *scope);
void event_free_timers(World *world);

// Queues the `hour` programs of all that is awake.
void event_strike_hour(World *world);
