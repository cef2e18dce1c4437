// The part of Lua's library that programs have.
//
// A count hook and a capped allocator do not hold Lua by themselves. Nothing here can catch an
// error (pcall, coroutines), run behind the hook's back (metatables, so no __gc or __len), or loop
// in C for longer than its input is (patterns, sort, move, and rep or insert with a huge count).
#include "base/text.h"
#include "rules/programs/run.h"
#include "world/world.h"

#include <lualib.h>
#include <string.h>

#define GLOBALS "globals"
enum { LENGTH_LIMIT = 10000, USUAL_GLOBALS = 16 };

static int call_original(lua_State *lua) {
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

static int limited_rep(lua_State *lua) {
    luaL_argcheck(lua, luaL_checkinteger(lua, 2) <= LENGTH_LIMIT, 2, "too many");
    return call_original(lua);
}

// A sparse table can have a length far beyond what is in it.
static int limited_by_length(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    luaL_argcheck(lua, lua_rawlen(lua, 1) <= LENGTH_LIMIT, 1, "too long");
    return call_original(lua);
}

static int find_plain(lua_State *lua) {
    size_t length = 0;
    size_t wanted = 0;
    const char *text = luaL_checklstring(lua, 1, &length);
    const char *part = luaL_checklstring(lua, 2, &wanted);
    const lua_Integer given = luaL_optinteger(lua, 3, 1);
    const lua_Integer from = given < 0 ? given + (lua_Integer)length + 1 : given;
    const size_t skipped = from > 1 ? (size_t)from - 1 : 0;
    const char *found =
        skipped <= length ? memmem(text + skipped, length - skipped, part, wanted) : NULL;
    if (!found) {
        lua_pushnil(lua);
        return 1;
    }
    lua_pushinteger(lua, found - text + 1);
    lua_pushinteger(lua, found - text + (lua_Integer)wanted);
    return 2;
}

static int roll(lua_State *lua) {
    Random *random = &run_of(lua)->world->random;
    if (lua_gettop(lua) == 0) {
        lua_pushnumber(lua, random_fraction(random));
        return 1;
    }
    const lua_Integer low = lua_gettop(lua) > 1 ? luaL_checkinteger(lua, 1) : 1;
    const lua_Integer high = luaL_checkinteger(lua, lua_gettop(lua) > 1 ? 2 : 1);
    luaL_argcheck(lua, low <= high && low >= -INT32_MAX && high <= INT32_MAX, 1,
                  "the range is empty or too wide");
    lua_pushinteger(lua, random_between(random, low, high));
    return 1;
}

// Opens a library and takes out all but the `kept`. Those in `replaced` get the
// original as their upvalue.
static void open_part(lua_State *lua, const char *name, lua_CFunction open, const char *const *kept,
                      const luaL_Reg *replaced) {
    luaL_requiref(lua, name, open, true);
    for (const luaL_Reg *each = replaced; each->name; each++) {
        lua_getfield(lua, -1, each->name);
        lua_pushcclosure(lua, each->func, 1);
        lua_setfield(lua, -2, each->name);
    }
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        if (text_index(kept, lua_tostring(lua, -2)) < 0) {
            lua_pushvalue(lua, -2);
            lua_pushnil(lua);
            lua_rawset(lua, -5);
        }
    }
    lua_pop(lua, 1);
}

// A program may change a library's table, so each run that reads one has a copy of its own.
static void push_own(lua_State *lua, const char *name) {
    if (lua_getglobal(lua, name) != LUA_TTABLE) {
        return;
    }
    const int original = lua_gettop(lua);
    interpreter_push_run_table(lua);
    if (lua_getfield(lua, -1, name) == LUA_TTABLE) {
        return;
    }
    lua_pop(lua, 1);
    lua_createtable(lua, 0, USUAL_GLOBALS);
    for (lua_pushnil(lua); lua_next(lua, original);) {
        lua_pushvalue(lua, -2);
        lua_insert(lua, -2);
        lua_rawset(lua, -4);
    }
    lua_pushvalue(lua, -1);
    lua_setfield(lua, -3, name);
}

static int index_globals(lua_State *lua) {
    if (lua_type(lua, 2) != LUA_TSTRING) {
        return 0;
    }
    push_own(lua, lua_tostring(lua, 2));
    return 1;
}

static int index_string(lua_State *lua) {
    push_own(lua, LUA_STRLIBNAME);
    lua_pushvalue(lua, 2);
    lua_rawget(lua, -2);
    return 1;
}

void library_open(lua_State *lua) {
    static const char *const base[] = {"assert", "error",    "ipairs",   "next", "pairs",
                                       "select", "tonumber", "tostring", "type", NULL};
    static const char *const string[] = {"byte", "char",    "find", "format", "len", "lower",
                                         "rep",  "reverse", "sub",  "upper",  NULL};
    static const char *const table[] = {"concat", "insert", "remove", "unpack", NULL};
    static const char *const math[] = {"abs", "ceil",   "floor", "huge",      "max",
                                       "min", "random", "sqrt",  "tointeger", NULL};
    open_part(lua, LUA_GNAME, luaopen_base, base, (const luaL_Reg[]){{0}});
    open_part(lua, LUA_STRLIBNAME, luaopen_string, string,
              (const luaL_Reg[]){{"find", find_plain}, {"rep", limited_rep}, {0}});
    open_part(
        lua, LUA_TABLIBNAME, luaopen_table, table,
        (const luaL_Reg[]){{"insert", limited_by_length}, {"remove", limited_by_length}, {0}});
    open_part(lua, LUA_MATHLIBNAME, luaopen_math, math, (const luaL_Reg[]){{"random", roll}, {0}});
    lua_pushliteral(lua, "");
    lua_getmetatable(lua, -1);
    lua_pushcfunction(lua, index_string);
    lua_setfield(lua, -2, "__index");
    luaL_newmetatable(lua, GLOBALS);
    lua_pushcfunction(lua, index_globals);
    lua_setfield(lua, -2, "__index");
    lua_pop(lua, 3);
}

void library_push_globals(lua_State *lua) {
    lua_createtable(lua, 0, USUAL_GLOBALS);
    luaL_setmetatable(lua, GLOBALS);
}
