// One run of one program, as the parts of the sandbox share it.
//
// Lua raises an error by jumping out of whatever C function it has called. So such a function
// checks its arguments before it begins a rule, and keeps any memory in the Run, which outlives the
// jump.
#pragma once

#include "rules/program.h"

#include <lauxlib.h>

typedef struct Run {
    World *world;
    const Cue *cue;
    bool may_change;
    bool forbids;
    size_t memory;
    int64_t started; // by program_clock
    int instructions;
    int acts;
    size_t output;
    Buffer scratch;
    Arena arena;
} Run;

static inline Run *run_of(lua_State *lua) {
    return *(Run **)lua_getextraspace(lua);
}

// This thread's processor time, in microseconds.
int64_t program_clock(void);

// The `E` of a program: that of its effect, or of its item.
int32_t program_potency(const Cue *cue);

// sandbox.c: an interpreter with the limits on memory and time, and then its harmless library. The
// second may raise an error.
lua_State *sandbox_new(Run *run);
void sandbox_open_library(lua_State *lua);

// Raises an error if the time is up. A function whose work grows with the world calls this.
void sandbox_mind_time(lua_State *lua);

// handle.c: entities as programs see them. A handle is only a pointer, as no run outlasts its pass;
// what is checked is whether the entity is still in the game.
void handle_open(lua_State *lua);
void handle_push(lua_State *lua, Entity *entity); // nil for NULL
Entity *handle_any(lua_State *lua, int index);
Entity *handle_present(lua_State *lua, int index);
Entity *handle_being(lua_State *lua, int index);

// The definition that an argument names, in the program's own area.
const Definition *handle_definition(lua_State *lua, int index, Kind kind);

// The methods of handles that speak, and those that change the world.
extern const luaL_Reg speech_methods[], act_methods[];

// speech.c: an argument as a line of literal text, counted against the limit on output.
const char *speech_text(lua_State *lua, int index);
