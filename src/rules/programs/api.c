// How a program reaches the rows of the API. Every call into the game goes through `answer`, which
// is where it is noted, played back and traced.
#include "base/nearest.h"
#include "journal.h"
#include "world/world.h"

#include <string.h>

#define ABSENCE_LIMIT SECONDS(30 * 24 * 60 * 60)
enum { USUAL_GLOBALS = 16 };

// The registry has a table for each, from a row's name to its function; or to its address, for
// what is read without a call.
static const char *const tables[API_KIND_COUNT] = {"methods",   "properties", "functions",
                                                   "variables", "game",       "area"};

static int answer(lua_State *lua, const Api *row);

static int resume_call(lua_State *lua, int status, lua_KContext row) {
    (void)status;
    return answer(lua, api_rows()[row]);
}

static int yield_at(lua_State *lua, const Api *row) {
    lua_KContext place = 0;
    while (api_rows()[place] != row) {
        place++;
    }
    return lua_yieldk(lua, 0, place, resume_call);
}

// After a wait, a call that is about a player who has left the game waits for them to come back.
static EntityId player_to_await(lua_State *lua, const Api *row) {
    const Run *run = run_of(lua);
    EntityId absent = 0;
    if (run->has_waited && !run->gave_up && !row->of_absent && lua_isyieldable(lua)) {
        for (int index = lua_gettop(lua); index > 0 && !absent; index--) {
            absent = handle_absent_player(lua, index);
        }
    }
    return absent;
}

static int answer(lua_State *lua, const Api *row) {
    Run *run = run_of(lua);
    if (run->journal && run->journal->playing_back) {
        const int count = journal_play_back(lua);
        return count < 0 ? yield_at(lua, row) : count;
    }
    const EntityId absent = player_to_await(lua, row);
    if (absent) {
        run->pause = (Pause){run->world->now + ABSENCE_LIMIT, .awaited = absent};
        return yield_at(lua, row);
    }
    if (run->traced) {
        trace_call(lua, row);
    }
    const int count = row->call(lua);
    run->woken = false;
    if (run->pause.until) {
        return yield_at(lua, row);
    }
    if (run->traced) {
        trace_results(lua, count);
    }
    if (run->journal) {
        journal_note(lua, count);
    }
    return count;
}

static int call_row(lua_State *lua) {
    return answer(lua, lua_touserdata(lua, lua_upvalueindex(1)));
}

// Pushes what one of the tables has under the key that is being indexed, and returns its type.
static int look_up(lua_State *lua, ApiKind kind) {
    lua_getfield(lua, LUA_REGISTRYINDEX, tables[kind]);
    lua_pushvalue(lua, 2);
    return lua_rawget(lua, -2);
}

// Reads the row that look_up has just found.
static int read_row(lua_State *lua) {
    const Api *row = lua_touserdata(lua, -1);
    lua_settop(lua, 2);
    return answer(lua, row);
}

static int fail_for_name(lua_State *lua, const char *owner, ApiKind kind) {
    Nearest nearest = {.wanted = luaL_checkstring(lua, 2)};
    EACH_IN (row, api_rows()) {
        if (lua_rawlen(lua, 2) < sizeof nearest.hint &&
            ((*row)->kind == kind || (kind == API_METHOD && (*row)->kind == API_PROPERTY))) {
            nearest_offer(&nearest, (*row)->name);
        }
    }
    return luaL_error(lua, "%s has no '%s'%s", owner, nearest.wanted, nearest_hint(&nearest));
}

static int index_handle(lua_State *lua) {
    if (look_up(lua, API_METHOD) != LUA_TNIL) {
        return 1;
    }
    if (look_up(lua, API_PROPERTY) != LUA_TNIL) {
        return read_row(lua);
    }
    return fail_for_name(lua, read_kind_phrase(handle_any(lua, 1)), API_METHOD);
}

static int show_handle(lua_State *lua) {
    lua_pushstring(lua, handle_name(lua, 1));
    return 1;
}

static int index_scope(lua_State *lua) {
    const ApiKind kind = *(const ApiKind *)lua_touserdata(lua, 1);
    return look_up(lua, kind) != LUA_TNIL ? 1 : fail_for_name(lua, tables[kind], kind);
}

static int index_globals(lua_State *lua) {
    if (lua_type(lua, 2) != LUA_TSTRING) {
        return 0;
    }
    if (look_up(lua, API_FUNCTION) != LUA_TNIL) {
        return 1;
    }
    if (look_up(lua, API_VARIABLE) != LUA_TNIL) {
        return read_row(lua);
    }
    library_push_global(lua, lua_tostring(lua, 2));
    return 1;
}

// Makes the global `game` or `area`.
static void open_scope(lua_State *lua, ApiKind kind) {
    *(ApiKind *)lua_newuserdatauv(lua, sizeof kind, 0) = kind;
    luaL_setmetatable(lua, SCOPE);
    interpreter_name_builtin(lua, SCOPE, tables[kind]);
    lua_setglobal(lua, tables[kind]);
}

static void open_row(lua_State *lua, const Api *row) {
    const char *dot = strchr(row->name, '.');
    if (dot) {
        lua_getglobal(lua, lua_pushlstring(lua, row->name, (size_t)(dot - row->name)));
    } else {
        lua_getfield(lua, LUA_REGISTRYINDEX, tables[row->kind]);
    }
    lua_pushlightuserdata(lua,
                          (void *)(uintptr_t)row); // NOLINT(performance-no-int-to-ptr): only read
    if (row->parameters) {
        lua_pushcclosure(lua, row->is_plain ? row->call : call_row, 1);
        interpreter_name_builtin(lua, tables[row->kind], row->name);
    }
    lua_setfield(lua, -2, dot ? dot + 1 : row->name);
    lua_settop(lua, 0);
}

static void open_metatable(lua_State *lua, const char *name, lua_CFunction index) {
    luaL_newmetatable(lua, name);
    lua_pushcfunction(lua, index);
    lua_setfield(lua, -2, "__index");
}

int api_open(lua_State *lua) {
    library_open(lua);
    open_metatable(lua, GLOBALS, index_globals);
    open_metatable(lua, SCOPE, index_scope);
    open_metatable(lua, HANDLE, index_handle);
    lua_pushcfunction(lua, show_handle);
    lua_setfield(lua, -2, "__tostring");
    for (ApiKind kind = 0; kind < API_KIND_COUNT; kind++) {
        luaL_getsubtable(lua, LUA_REGISTRYINDEX, tables[kind]);
    }
    open_scope(lua, API_GAME);
    open_scope(lua, API_AREA);
    EACH_IN (row, api_rows()) {
        if ((*row)->call) {
            open_row(lua, *row);
        }
    }
    return 0;
}

static void push_event(lua_State *lua, const ProgramCall *call) {
    const Event *event = &call->event;
    const struct {
        const char *name;
        Entity *entity;
        const char *text;
    } globals[] = {{"self", .entity = call->self},
                   {"actor", .entity = event->actor},
                   {"target", .entity = event->target},
                   {"item", .entity = event->item},
                   {"room", .entity = event->room},
                   {"text", .text = event->text},
                   {"direction", .text = event->direction},
                   {"command", .text = event->command},
                   {"word", .text = event->word}};
    lua_createtable(lua, 0, USUAL_GLOBALS);
    EACH_OF (global, globals, COUNT_OF(globals)) {
        if (global->entity) {
            handle_push(lua, global->entity);
            lua_setfield(lua, -2, global->name);
        } else if (global->text) {
            lua_pushstring(lua, global->text);
            lua_setfield(lua, -2, global->name);
        }
    }
    lua_pushinteger(lua, call->potency);
    lua_setfield(lua, -2, "E");
    if (event->amount != 0 || event->money) {
        lua_pushinteger(lua, event->amount);
        lua_setfield(lua, -2, "amount");
    }
    luaL_setmetatable(lua, GLOBALS);
}

void api_push_globals(lua_State *lua) {
    const Run *run = run_of(lua);
    if (!run->journal || !run->journal->playing_back) {
        push_event(lua, run->call);
    } else if (journal_play_back(lua) != 1) {
        luaL_error(lua, LOST);
    }
    if (run->journal && !run->journal->playing_back) {
        journal_note(lua, 1);
    }
    if (run->call->code->may_wait || run->traced) {
        interpreter_push_run_table(lua);
        lua_pushvalue(lua, -2);
        lua_setfield(lua, -2, GLOBALS);
        lua_pop(lua, 1);
    }
}
