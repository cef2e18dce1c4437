// The one Lua state that all programs run in, and its limits on the time and memory of a run.
#include "rules/programs/run.h"

#include <stddef.h>
#include <string.h>

// A program is compiled once, and is handed each run's globals as its argument.
#define PREAMBLE "local _ENV = ...;"
#define COMPILED "compiled"

enum {
    MEMORY_LIMIT = 1024 * 1024,
    STEP_LIMIT = 100000,
    MICROSECOND_LIMIT = 50000, // for the few steps that take long, on long strings
    GRACE = 2000,
    HOOK_EVERY = 100,
    COMPILED_LIMIT = 8 * 1024 * 1024, // bytes of source, past which all is compiled afresh
};

struct Interpreter {
    lua_State *lua;
    Run *run; // NULL between runs
    uint64_t runs;
    size_t compiled;
};

// What comes before each block of memory, so that a run answers only for its own.
typedef union Tag {
    uint64_t run;
    max_align_t alignment;
} Tag;

static Interpreter *interpreter_of(lua_State *lua) {
    return *(Interpreter **)lua_getextraspace(lua);
}

Run *run_of(lua_State *lua) {
    return interpreter_of(lua)->run;
}

static void *allocate(void *context, void *block, size_t old_size, size_t size) {
    Run *run = ((const Interpreter *)context)->run;
    Tag *tag = block ? (Tag *)block - 1 : NULL;
    const bool own = run && (!tag || tag->run == run->number);
    if (own) {
        const size_t others = run->memory - (tag ? old_size : 0);
        if (size > MEMORY_LIMIT - others) {
            return NULL;
        }
        run->memory = others + size;
    }
    if (size == 0) {
        free(tag);
        return NULL;
    }
    tag = memory_resize(tag, sizeof *tag + size);
    tag->run = own ? run->number : 0;
    return tag + 1;
}

// The processor's clock is slow to read, and cannot be further on than the stopwatch. As the
// machine itself may have held a run up, one that is found to be over has a little longer.
static bool is_out_of_time(Run *run) {
    if ((clock_stopwatch() - run->stopwatch) * 1e6 <= MICROSECOND_LIMIT) {
        return false;
    }
    const Microseconds now = clock_processor();
    if (run->deadline == 0 && now - run->started > MICROSECOND_LIMIT) {
        run->deadline = now + GRACE;
    }
    return run->deadline != 0 && now > run->deadline;
}

// `level` is where on the stack the program itself is.
static void check_limits(lua_State *lua, int level) {
    Run *run = run_of(lua);
    if (run->steps > STEP_LIMIT || is_out_of_time(run)) {
        run->ran_out = true;
        luaL_where(lua, level);
        lua_pushfstring(lua, "%sit ran too long; the limit is %d steps or %d ms",
                        lua_tostring(lua, -1), STEP_LIMIT, MICROSECOND_LIMIT / 1000);
        lua_error(lua);
    }
}

void interpreter_check_time(lua_State *lua) {
    check_limits(lua, 1);
}

static void count_steps(lua_State *lua, lua_Debug *where) {
    (void)where;
    run_of(lua)->steps += HOOK_EVERY;
    check_limits(lua, 0);
}

static void start(Interpreter *interpreter) {
    interpreter->lua = lua_newstate(allocate, interpreter);
    *(Interpreter **)lua_getextraspace(interpreter->lua) = interpreter;
}

Interpreter *interpreter_new(void) {
    Interpreter *interpreter = memory_allocate(sizeof *interpreter);
    start(interpreter);
    library_open(interpreter->lua);
    handle_open(interpreter->lua);
    return interpreter;
}

void interpreter_free(Interpreter *interpreter) {
    lua_close(interpreter->lua);
    free(interpreter);
}

// Pushes a function, or else an error.
static int compile(lua_State *lua, const char *text) {
    Buffer source = {0};
    buffer_printf(&source, PREAMBLE "%s", text);
    const int status = luaL_loadbufferx(lua, source.bytes, source.length, "=line", "t");
    buffer_free(&source);
    return status;
}

void interpreter_push_code(lua_State *lua, const char *text) {
    Interpreter *interpreter = interpreter_of(lua);
    if (interpreter->compiled > COMPILED_LIMIT) {
        interpreter->compiled = 0;
        lua_pushnil(lua);
        lua_setfield(lua, LUA_REGISTRYINDEX, COMPILED);
    }
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, COMPILED);
    if (lua_getfield(lua, -1, text) == LUA_TFUNCTION) {
        return;
    }
    lua_pop(lua, 1);
    if (compile(lua, text) != LUA_OK) {
        lua_error(lua);
    }
    lua_pushvalue(lua, -1);
    lua_setfield(lua, -3, text);
    interpreter->compiled += strlen(text);
}

void interpreter_push_run_table(lua_State *lua) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, run_of(lua)->table);
}

// Whether Lua's status is a success. If not, the error is set from the top of the stack.
static bool succeeded(lua_State *lua, int status, Error *error) {
    if (status == LUA_OK) {
        return true;
    }
    if (status == LUA_ERRMEM) {
        return error_set(error, "it took more than the limit of 1 MB of memory");
    }
    if (lua_type(lua, -1) != LUA_TSTRING) {
        return error_set(error, "it raised an error that is not a text");
    }
    return error_set(error, "%s", lua_tostring(lua, -1));
}

// What a program does can have a guard asked, so one run may be inside another.
bool interpreter_call(Interpreter *interpreter, Run *run, lua_CFunction function, Error *error) {
    lua_State *lua = interpreter->lua;
    Run *outer = interpreter->run;
    const int top = lua_gettop(lua);
    interpreter->run = NULL;
    lua_createtable(lua, 0, 4);
    run->table = luaL_ref(lua, LUA_REGISTRYINDEX);
    run->number = ++interpreter->runs;
    run->stopwatch = clock_stopwatch();
    lua_sethook(lua, count_steps, LUA_MASKCOUNT, HOOK_EVERY);
    lua_pushcfunction(lua, function);
    interpreter->run = run;
    const int status = lua_pcall(lua, 0, 0, 0);
    interpreter->run = NULL;
    const bool done = succeeded(lua, status, error);
    run->ran_out = run->ran_out || status == LUA_ERRMEM;
    lua_settop(lua, top);
    luaL_unref(lua, LUA_REGISTRYINDEX, run->table);
    interpreter->run = outer;
    return done;
}

bool interpreter_compiles(const char *text, Error *error) {
    Run run = {.number = 1};
    Interpreter interpreter = {0};
    start(&interpreter);
    interpreter.run = &run;
    const bool compiles = succeeded(interpreter.lua, compile(interpreter.lua, text), error);
    lua_close(interpreter.lua);
    return compiles;
}
