// The part of Lua's library that programs have.
//
// A count hook and a capped allocator do not hold Lua by themselves. Nothing here can catch an
// error (pcall, coroutines), run behind the hook's back (metatables, so no __gc or __len), or loop
// in C for longer than its input is (move, and rep or insert with a huge count). Patterns and
// sorting are our own, which count their steps.
#include "base/text.h"
#include "internal.h"

#include <lualib.h>
#include <string.h>

enum { LENGTH_LIMIT = 10000, USUAL_GLOBALS = 16 };

const char *const library_base[] = {"assert", "error",    "ipairs",   "next", "pairs",
                                    "select", "tonumber", "tostring", "type", NULL};
const char *const library_string[] = {"byte",  "char",  "find", "format",  "gmatch", "gsub",  "len",
                                      "lower", "match", "rep",  "reverse", "sub",    "upper", NULL};
const char *const library_table[] = {"concat", "insert", "remove", "sort", "unpack", NULL};
const char *const library_math[] = {"abs", "ceil", "floor", "fmod",      "huge",
                                    "max", "min",  "sqrt",  "tointeger", NULL};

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

// `string.find` searches for plain text, unless its fourth argument is false.
static int find_plain(lua_State *lua) {
    if (lua_isboolean(lua, 4) && !lua_toboolean(lua, 4)) {
        return pattern_find(lua);
    }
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
        } else if (lua_isfunction(lua, -1)) {
            interpreter_name_builtin(lua, name, lua_tostring(lua, -2));
        }
    }
    lua_pop(lua, 1);
}

// A program may change a library's table, so each run that reads one has a copy of its own.
void library_push_global(lua_State *lua, const char *name) {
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

static int index_string(lua_State *lua) {
    library_push_global(lua, LUA_STRLIBNAME);
    lua_pushvalue(lua, 2);
    lua_rawget(lua, -2);
    return 1;
}

void library_open(lua_State *lua) {
    open_part(lua, LUA_GNAME, luaopen_base, library_base,
              (const luaL_Reg[]){{"pairs", order_pairs}, {"next", order_next}, {0}});
    open_part(lua, LUA_STRLIBNAME, luaopen_string, library_string,
              (const luaL_Reg[]){{"find", find_plain},
                                 {"rep", limited_rep},
                                 {"match", pattern_match},
                                 {"gmatch", pattern_gmatch},
                                 {"gsub", pattern_gsub},
                                 {0}});
    open_part(lua, LUA_TABLIBNAME, luaopen_table, library_table,
              (const luaL_Reg[]){{"insert", limited_by_length},
                                 {"remove", limited_by_length},
                                 {"sort", order_sort},
                                 {0}});
    open_part(lua, LUA_MATHLIBNAME, luaopen_math, library_math, (const luaL_Reg[]){{0}});

    lua_pushliteral(lua, "");
    lua_getmetatable(lua, -1);
    lua_pushcfunction(lua, index_string);
    lua_setfield(lua, -2, "__index");
    lua_pop(lua, 2);
}
