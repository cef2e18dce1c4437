// One run of one program, as the parts of the sandbox share it. A program that waits has a run for
// each time that it wakes; see journal.h.
//
// Lua raises an error by jumping out of whatever C function it has called. So such a function
// checks its arguments before it begins a rule, and keeps any memory in the Run, which outlives the
// jump.
#pragma once

#include "content/kinds/effect.h"
#include "world/event.h"

#include <lauxlib.h>

// Why a run has stopped short.
typedef struct Pause {
    Milliseconds until; // 0 if it has not
    EntityId awaited;   // a player who has left the game, or 0
    EntityId asked;     // a player whose next line it wants, or 0
    const char *question;
} Pause;

// A library that a run has required.
typedef struct Required {
    const char *name; // as the program gave it
    const char *key;
    const char *text;
} Required;

typedef struct Run {
    World *world;
    const ProgramCall *call;
    bool may_change;
    bool forbids;
    bool passes;
    bool ran_out;      // of steps, time or memory
    uint64_t number;   // among the interpreter's runs
    int table;         // a reference to that of interpreter_push_run_table
    int handles;       // and one to its handles, by id
    lua_State *thread; // that it is running in
    size_t memory;
    Microseconds started;  // by clock_processor
    double stopwatch;      // the same moment, by clock_stopwatch
    Microseconds deadline; // 0 until it is past its time
    int steps;             // since it began or woke
    int steps_again;       // in getting back to where it waited
    int acts;
    size_t made; // entities
    size_t output;
    Required *required;     // an array
    const Entity **reached; // an array of the players that it has acted on, wherever that put them

    struct Journal *journal; // NULL if it cannot wait
    Pause pause;
    size_t renames_seen; // when it began; SIZE_MAX if that was just now
    int acts_abroad;     // since it began; see rights_count_abroad
    bool woken;          // the call that is being made is the wait that has just ended
    bool has_waited;
    bool gave_up;      // on a player who has not come back
    bool stopped;      // by `stop`
    bool ends_quietly; // its error is no fault of its own

    Buffer scratch;
    Arena arena;
    json_t *json;      // scratch
    Entity **entities; // an array, for handle_push_list

    json_t *traced; // its variables as they were last shown; NULL if nobody is tracing it
    const char *traced_call;
    Buffer trace_line;
} Run;

// interpreter.c
Run *run_of(lua_State *lua);

// Pushes a table that lasts as long as the program, and that it cannot reach.
void interpreter_push_run_table(lua_State *lua);

// Raises an error if the time is up. A function whose work grows with the world calls this.
void interpreter_check_time(lua_State *lua);

// Counts work that is done in C as so many steps, and raises an error if they are too many.
void interpreter_count_steps(lua_State *lua, size_t steps);

// For a call that changes the world: raises an error if the run may not, and counts the act.
World *run_begin_change(lua_State *lua);

// rights.c. Whether a program may move, hurt and rob a being as it likes.
bool rights_have_power(const Run *run, const Entity *being);

// Each raises an error if the program may not. To reach a being is to do anything to it but give to
// it; what is taken from is an item or a purse's owner. Whatever is made must then be noted.
void rights_to_reach(lua_State *lua, const Entity *being);
void rights_to_visit(lua_State *lua, const Entity *room);
void rights_to_take(lua_State *lua, Entity *from);
void rights_to_move(lua_State *lua, const Entity *being);

void rights_to_alter(lua_State *lua, Entity *entity);
void rights_to_cross(lua_State *lua, const Definition *from, const Definition *to);
void rights_to_apply(lua_State *lua, const Effect *effect, const Entity *target);
void rights_to_make(lua_State *lua, const Definition *definition);
void rights_note_made(lua_State *lua, size_t count);

// Counts something that a program which waits does to a player who is out of its power, so that it
// cannot hound them for ever.
void rights_count_abroad(lua_State *lua);

// handle.c: entities as programs see them. The first two give NULL for what is no longer in memory,
// and the third raises an error for that; the rest do for whatever has left the game.
Entity *handle_any(lua_State *lua, int index);
Entity *handle_optional(lua_State *lua, int index); // NULL for nil too
Entity *handle_known(lua_State *lua, int index);
Entity *handle_present(lua_State *lua, int index);
Entity *handle_being(lua_State *lua, int index);
Entity *handle_room(lua_State *lua, int index);

// The first pushes nil for NULL. The second pushes a table of the run's `entities`, and frees
// those.
void handle_push(lua_State *lua, Entity *entity);
void handle_push_list(lua_State *lua);

// The definition that an argument names, in the program's own area. The first gives NULL for none.
const Definition *handle_find_definition(lua_State *lua, int index, Kind kind);
const Definition *handle_definition(lua_State *lua, int index, Kind kind);

// The money that an argument says.
const Money *handle_money(lua_State *lua, int index);

// Each pushes one text, and returns 1: a styled one without its styles; a key, or nil for NULL.
int handle_push_plain(lua_State *lua, const char *styled);
int handle_push_key(lua_State *lua, const Definition *definition);

// act.c: the effect that the second and third arguments say.
Effect act_read_effect(lua_State *lua);

// speech.c: an argument as a line of literal text, counted against the limit on output.
const char *speech_text(lua_State *lua, int index);

// The kernel's tables.
extern const Api event_api[], wait_api[], require_api[], trace_api[], read_api[], read_being_api[],
    room_api[], find_api[], variables_api[], speech_api[], act_api[], naming_api[];
