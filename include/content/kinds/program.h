// Builders' programs, and the events that set them off. docs/programs.md has the rules.
#pragma once

#include "base/array.h"
#include "kind.h"

#include <stdint.h>

// Name and word. Those before SPEECH also have a "before_" trigger, whose program can forbid the
// act.
#define FORBIDDABLE_EVENTS(X) \
    X(USE, "use")             \
    X(GET, "get")             \
    X(DROP, "drop") X(GIVE, "give") X(ENTER, "enter") X(LEAVE, "leave") X(CRAFT, "craft")
#define EVENTS(X) FORBIDDABLE_EVENTS(X) X(SPEECH, "speech") X(DEATH, "death") X(TIMER, "timer")

typedef enum EventKind {
#define X(name, word) EVENT_##name,
    EVENTS(X)
#undef X
        EVENT_COUNT,
} EventKind;

// NULL-ended: one for each event, and then at EVENT_COUNT plus the event, those that come before.
extern const char *const trigger_names[];

typedef struct Code {
    const char *text;
    const struct Definition *from; // where it is written: its ids are read in that area
} Code;

typedef struct Program {
    const char *key; // its trigger
    const Code *code;
    int32_t every;
} Program;

typedef LIST(Program) Programs;

struct lua_State;

// A method of the entities that programs see; rules/programs/run.h has what one can call.
typedef struct Method {
    const char *name;
    int (*call)(struct lua_State *lua);
    Kind takes; // the kind whose id is its first argument, so that this follows a rename; or NULL
} Method;
