// A count hook and a capped allocator do not hold Lua by themselves. Nothing here can catch an
// error (pcall, coroutines), run behind the hook's back (metatables, so no __gc or __len), or loop
// in C for longer than its input is (patterns, sort, move, and rep or insert with a huge count).
#include "base/text.h"
#include "run.h"

#include <lualib.h>
#include <string.h>
#include <time.h>

enum {
    MEMORY_LIMIT = 1024 * 1024,
    INSTRUCTION_LIMIT = 100000,
    MICROSECOND_LIMIT = 50000, // for the few instructions that take long, on long strings
    HOOK_EVERY = 100,
    LENGTH_LIMIT = 10000,
};

int64_t program_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

static void *allocate(void *context, void *block, size_t old_size, size_t size) {
    Run *run = context;
    old_size = block ? old_size : 0;
    if (size > old_size && size - old_size > MEMORY_LIMIT - run->memory) {
        return NULL;
    }
    run->memory = run->memory - old_size + size;
    if (size == 0) {
        free(block);
        return NULL;
    }
    return memory_resize(block, size);
}

// `level` is where on the stack the program itself is.
static void mind_limits(lua_State *lua, int level) {
    const Run *run = run_of(lua);
    if (run->instructions > INSTRUCTION_LIMIT ||
        program_clock() - run->started > MICROSECOND_LIMIT) {
        luaL_where(lua, level);
        lua_pushfstring(lua, "%sit ran too long; the limit is %d steps or %d ms",
                        lua_tostring(lua, -1), INSTRUCTION_LIMIT, MICROSECOND_LIMIT / 1000);
        lua_error(lua);
    }
}

void sandbox_mind_time(lua_State *lua) {
    mind_limits(lua, 1);
}

static void watch(lua_State *lua, lua_Debug *where) {
    (void)where;
    run_of(lua)->instructions += HOOK_EVERY;
    mind_limits(lua, 0);
}

lua_State *sandbox_new(Run *run) {
    lua_State *lua = lua_newstate(allocate, run);
    *(Run **)lua_getextraspace(lua) = run;
    run->started = program_clock();
    lua_sethook(lua, watch, LUA_MASKCOUNT, HOOK_EVERY);
    return lua;
}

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

void sandbox_open_library(lua_State *lua) {
    static const char *const base[] = {"assert", "error",    "ipairs",   "next", "pairs",
                                       "select", "tonumber", "tostring", "type", NULL};
    static const char *const string[] = {"byte", "char",    "find", "format", "len", "lower",
                                         "rep",  "reverse", "sub",  "upper",  NULL};
    static const char *const table[] = {"concat", "insert", "remove", "unpack", NULL};
    static const char *const math[] = {"abs", "ceil",   "floor", "huge",      "max",
                                       "min", "random", "sqrt",  "tointeger", NULL};
    open_part(lua, LUA_GNAME, luaopen_base, base, (const luaL_Reg[]){{0}});
    // Strings' methods are this same table.
    open_part(lua, LUA_STRLIBNAME, luaopen_string, string,
              (const luaL_Reg[]){{"find", find_plain}, {"rep", limited_rep}, {0}});
    open_part(
        lua, LUA_TABLIBNAME, luaopen_table, table,
        (const luaL_Reg[]){{"insert", limited_by_length}, {"remove", limited_by_length}, {0}});
    open_part(lua, LUA_MATHLIBNAME, luaopen_math, math, (const luaL_Reg[]){{"random", roll}, {0}});
}
