// An event, and the call of a program that is waiting to run because of it. Neither outlasts its
// pass.
#pragma once

#include "entity.h"

// What does not apply is NULL.
typedef struct Event {
    EventKind kind;
    Entity *actor;
    Entity *target;
    Entity *item;
    Entity *room;
    const char *text;
    int32_t count; // of the item; 0 is as 1
} Event;

typedef struct ProgramCall {
    const Code *code;
    const char *trigger;
    Entity *self;
    Event event;
    int32_t potency;
    int depth; // how many programs have led to it
} ProgramCall;

// What one area's programs have cost, for the command or the timer that is being run.
typedef struct ProgramCost {
    const Definition *area;
    Microseconds cost;
    Microseconds slowest; // of one run
} ProgramCost;

// What programs have done so far in a pass.
typedef struct ProgramQueue {
    ProgramCall *calls; // an array
    size_t calls_run;
    int depth;             // that of any further call
    ProgramCost *costs;    // an array
    const Entity *refused; // who was last forbidden something, and in what words
    const char *refusal;
} ProgramQueue;
