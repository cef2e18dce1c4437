// What the files of the sandbox offer only one another.
#pragma once

#include "content/editing/edit.h"
#include "rules/programs/run.h"

#define HANDLE "entity"
#define GLOBALS "globals"
#define SCOPE "scope"
#define LIBRARY_CHUNK "library"
#define LOST "it could not be brought back to where it waited"

// Returns a JSON string's text; "" for any other value, or for NULL.
static inline const char *text_or_empty(const json_t *value) {
    return json_is_string(value) ? json_string_value(value) : "";
}

// interpreter.c
typedef struct Interpreter Interpreter;
Interpreter *interpreter_new(lua_CFunction open);
void interpreter_free(Interpreter *interpreter);
bool interpreter_compiles(const char *text, Error *error);

// Calls a function under a run's limits.
bool interpreter_call(Interpreter *interpreter, Run *run, lua_CFunction function, Error *error);

// Pushes code as a function that takes its globals. Its errors begin with `name`. Code that is
// `spread` has a line for each word, so that a line says just where a run has got to.
void interpreter_push_code(lua_State *lua, const char *name, const char *text, bool spread);

// The line of some code that a line of it has when spread.
long interpreter_true_line(const char *text, long spread_line);

// Pushes a new coroutine, under the same limits.
lua_State *interpreter_new_thread(lua_State *lua);

// Each keeps, or finds, a name for one of the sandbox's C functions or objects, which is the same
// in every process. The first takes the value that is on top of the stack.
void interpreter_name_builtin(lua_State *lua, const char *prefix, const char *name);
const char *interpreter_builtin_name(lua_State *lua, int index);

// library.c: what programs have of Lua's own, each NULL-ended.
extern const char *const library_base[], *const library_string[], *const library_table[],
                                                                      *const library_math[];

void library_open(lua_State *lua);

// Pushes one of Lua's own globals, or the run's copy if it is a table.
void library_push_global(lua_State *lua, const char *name);

// order.c
int order_pairs(lua_State *lua);
int order_next(lua_State *lua);
int order_sort(lua_State *lua);

// Pushes a list of a table's keys, in the order of `pairs`. False if a key has no place in it.
bool order_push_keys(lua_State *lua, int table);

// patterns.c
int pattern_find(lua_State *lua);
int pattern_match(lua_State *lua);
int pattern_gmatch(lua_State *lua);
int pattern_gsub(lua_State *lua);

// handle.c. There is one handle for each entity in a run, so that `==` and tables' keys work.
typedef struct Handle {
    EntityId id;
    Entity *entity;  // NULL if it is not in memory
    EntityId player; // who it is, or who had it when it was last seen; or 0
} Handle;

// Pushes a handle for an entity that may be gone, and was last called `name`.
void handle_push_remembered(lua_State *lua, EntityId id, EntityId player, const char *name);
const char *handle_name(lua_State *lua, int index);
bool handle_is_present(Entity *entity);

// Has all that the run has met committed with this pass, so that their ids can be stored.
void handles_commit(lua_State *lua);

// The player who has left the game, and whom a handle is or was with; or 0.
EntityId handle_absent_player(lua_State *lua, int index);

// api.c. The first is for interpreter_new; the second pushes a table of globals as a program
// begins.
int api_open(lua_State *lua);
void api_push_globals(lua_State *lua);

// fault.c. The first puts Lua's message in a builder's terms; the run may be NULL.
void fault_describe(const Run *run, const char *message, Error *error);
void fault_report(World *world, const ProgramCall *call, const char *message);

// Notes how a run has gone, while it is in the crash trace, and sets its program aside if due.
void fault_count(World *world, const ProgramCall *call, bool failed, bool overran);

// read.c. The first is for a property: it returns the entity, or raises an error if that has none.
Entity *read_owner(lua_State *lua, bool (*has_property)(const Entity *entity));
const char *read_kind_phrase(const Entity *entity);

// Whether programs can find an entity: it is not dormant, or staff who are invisible.
bool read_is_noticed(const Entity *entity);

// find.c: the area that the first argument is, or NULL if it is the game.
const Definition *find_scope(lua_State *lua);

// speech.c: tells an actor why not, unless they have just been told the same, as in "give all".
void speech_refuse(World *world, const Event *event, const char *why);

// variables.c
void variables_follow_rename(World *world, const KeySwap *swap);

// trace.c. The first is told of a program as a whole; the rest are only for a run that is traced.
void trace_event(World *world, const ProgramCall *call, const char *what);
bool trace_is_on(const World *world, const ProgramCall *call);
void trace_variables(lua_State *lua);
void trace_call(lua_State *lua, const Api *row);
void trace_results(lua_State *lua, int count);

// Each shows whoever typed `eval` a text, or the values that are on top of the stack.
void trace_tell_evaluator(const World *world, const ProgramCall *call, const char *text);
void trace_show_values(lua_State *lua, int count);

// sleeper.c. Whether the call's program is waiting for its `self`; whether one more can wait.
bool sleeper_is_waiting(World *world, const ProgramCall *call);
bool sleepers_have_room(World *world, const ProgramCall *call);

// Makes a sleeper of a call that has not begun, whose event has no texts, to run as soon as it can.
void sleeper_postpone(World *world, const ProgramCall *call);

// For a call that has a sleeper: the second sets up its run.
void sleeper_close_question(World *world, struct Sleeper *sleeper);
void sleeper_prepare(Run *run);

// Stores a run that has stopped to wait. False if it is ended instead.
bool sleeper_keep(const Run *run);

// sources.c. The first stores a text, and returns its digest for the caller to release.
json_t *sources_keep(World *world, const char *text);
const char *sources_text(const World *world, const char *digest);

// A sleeper's libraries, from its row and for it. The second adds to those that it had `earlier`.
Required *sources_read_required(const World *world, const json_t *libraries);
json_t *sources_write_required(World *world, const Required *required, json_t *earlier);

// Each drops the texts that no sleeper has.
void sources_sweep(World *world);
void sources_sweep_if_due(World *world);

// Whether a run's code, and that of its libraries, is still as their definitions have it.
bool sources_are_current(const Run *run);

// renames.c. These two read a key or a reference as it was meant when so many had been `seen`.
void renames_follow(const World *world, Kind kind, size_t seen, Buffer *key);
const Definition *renames_find(const World *world, Kind kind, const Definition *area,
                               const char *reference, size_t seen);
size_t renames_count(const World *world);
void renames_note(World *world, const KeySwap *swap);
void renames_forget(World *world);
