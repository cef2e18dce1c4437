// An event, and the call of a program that is waiting to run because of it. Neither outlasts its
// pass.
#pragma once

#include "content/kinds/program.h"
#include "entity.h"

// What does not apply is NULL.
typedef struct Event {
    EventKind kind;
    Entity *actor;
    Entity *target;
    Entity *item;
    Entity *room;
    const char *text;
    int32_t count;         // of the item; 0 is as 1
    const char *direction; // an exit's key
    const char *command;
    const char *word;   // that, as it was typed
    bool is_known;      // that is one of the game's own
    bool must_be_named; // and only for a program that has it among its `words`
    int64_t amount;
    const Money *money; // good only while the event is being raised
} Event;

// A run that has led to a call, and what led to that. It lasts for the pass.
typedef struct ProgramCause {
    const Code *code;
    const Entity *self;
    const struct ProgramCause *earlier;
} ProgramCause;

typedef struct ProgramCall {
    const Code *code;
    const char *trigger; // the program's key
    Entity *self;        // after a wait, this and the event's entities are NULL if they are gone
    Event event;
    int32_t potency;
    int depth;                 // how many programs have led to it
    struct Sleeper *sleeper;   // if it is to go on from a wait
    const char *line;          // if it is no program, but a line that one has `self` act
    bool single;               // it is left out if the same program of `self` waits, or led to it
    const ProgramCause *cause; // or NULL
    EntityId evaluator;        // the builder who is shown what it returns, for `eval`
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
    int depth;                 // that of any further call
    const ProgramCause *cause; // likewise
    ProgramCost *costs;        // an array
    const Entity *refused;     // who was last forbidden something, and in what words
    const char *refusal;
    const Entity *coerced; // who is acting a line outside the area of its program
    int lines_traced;
} ProgramQueue;
