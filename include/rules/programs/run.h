// One run of one program, as the parts of the sandbox share it.
//
// Lua raises an error by jumping out of whatever C function it has called. So such a function
// checks its arguments before it begins a rule, and keeps any memory in the Run, which outlives the
// jump.
#pragma once

#include "content/kinds/effect.h"
#include "world/event.h"

#include <lauxlib.h>

typedef struct Run {
    World *world;
    const ProgramCall *call;
    bool may_change;
    bool forbids;
    bool ran_out;    // of steps, time or memory
    uint64_t number; // among the interpreter's runs
    int table;       // a reference to that of interpreter_push_run_table
    size_t memory;
    Microseconds started;  // by clock_processor
    double stopwatch;      // the same moment, by clock_stopwatch
    Microseconds deadline; // 0 until it is past its time
    int steps;
    int acts;
    size_t made; // entities
    size_t output;
    Buffer scratch;
    Arena arena;
} Run;

// The `E` of a program: that of its effect, or of its item.
int32_t program_potency(const ProgramCall *call);

// interpreter.c
typedef struct Interpreter Interpreter;
Interpreter *interpreter_new(void);
void interpreter_free(Interpreter *interpreter);
bool interpreter_compiles(const char *text, Error *error);

// Calls a function under a run's limits. The rest of these are for it and for what it calls.
bool interpreter_call(Interpreter *interpreter, Run *run, lua_CFunction function, Error *error);
Run *run_of(lua_State *lua);

// Pushes a program as a function that takes its globals.
void interpreter_push_code(lua_State *lua, const char *text);

// Pushes a table that lasts as long as the run, and that the program cannot reach.
void interpreter_push_run_table(lua_State *lua);

// Raises an error if the time is up. A function whose work grows with the world calls this.
void interpreter_check_time(lua_State *lua);

// library.c: the second pushes a new table of globals, through which the library can be read.
void library_open(lua_State *lua);
void library_push_globals(lua_State *lua);

// fault.c. The first puts Lua's message in a builder's terms.
void fault_describe(const char *message, Error *error);
void fault_report(World *world, const ProgramCall *call, const char *message);

// Notes how a run has gone, while it is in the crash trace, and sets its program aside if due.
void fault_count(World *world, const ProgramCall *call, bool failed, bool overran);

// rights.c: each raises an error if the program may not. What is taken from is an item or a purse's
// owner. Whatever is then made must be noted.
void rights_to_take(lua_State *lua, Entity *from);
void rights_to_apply(lua_State *lua, const Effect *effect, const Entity *target);
void rights_to_make(lua_State *lua, const Definition *definition);
void rights_note_made(lua_State *lua, size_t count);

// handle.c: entities as programs see them. A handle is only a pointer, as no run outlasts its pass;
// what is checked is whether the entity is still in the game.
void handle_open(lua_State *lua);
void handle_push(lua_State *lua, Entity *entity); // nil for NULL
Entity *handle_any(lua_State *lua, int index);
Entity *handle_present(lua_State *lua, int index);
Entity *handle_being(lua_State *lua, int index);

// The definition that an argument names, in the program's own area.
const Definition *handle_definition(lua_State *lua, int index, Kind kind);

// For a method that changes the world: raises an error if the run may not, and counts the act.
World *run_begin_change(lua_State *lua);

// The methods that take an id; the kernel's descriptor lists them.
int handle_knows(lua_State *lua);
int handle_affected(lua_State *lua);

// The methods of handles that speak, and those that change the world.
extern const luaL_Reg speech_methods[], act_methods[];

// speech.c: an argument as a line of literal text, counted against the limit on output.
const char *speech_text(lua_State *lua, int index);
