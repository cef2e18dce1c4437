// The one Lua state that all programs run in, and its limits on the time and memory of a run.
#include "base/language.h"
#include "content/code/tokens.h"
#include "internal.h"

#include <stddef.h>
#include <string.h>

// A program is compiled once, and is handed each run's globals as its argument.
#define PREAMBLE "local _ENV = ...;"
#define COMPILED "compiled"
#define BUILTINS "builtins"

enum {
    MEMORY_LIMIT = 1024 * 1024,
    STEP_LIMIT = 100000,
    MICROSECOND_LIMIT = 50000, // for the few steps that take long, on long strings
    GRACE = 2000,
    ACT_LIMIT = 100,
    HOOK_EVERY = 100,
    LARGE_BLOCK = 16 * 1024, // one step can take milliseconds over a text or a table of this size
    HOOK_EVERY_IF_LARGE = 4,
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

static void count_steps(lua_State *lua, lua_Debug *where);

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
    // Setting the hook begins its count again, so doing it each time could put it off for ever.
    if (own && size > LARGE_BLOCK && run->thread &&
        lua_gethookcount(run->thread) != HOOK_EVERY_IF_LARGE) {
        lua_sethook(run->thread, count_steps, LUA_MASKCOUNT, HOOK_EVERY_IF_LARGE);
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

void interpreter_count_steps(lua_State *lua, size_t steps) {
    run_of(lua)->steps += (int)(steps < STEP_LIMIT ? steps : STEP_LIMIT + 1);
    check_limits(lua, 1);
}

World *run_begin_change(lua_State *lua) {
    Run *run = run_of(lua);
    if (!run->may_change) {
        luaL_error(lua, "a before_ program can only read, speak and forbid");
    }
    if (++run->acts > ACT_LIMIT) {
        luaL_error(lua, "it did too much; the limit is %d acts", ACT_LIMIT);
    }
    interpreter_check_time(lua);
    return run->world;
}

static void count_steps(lua_State *lua, lua_Debug *where) {
    (void)where;
    run_of(lua)->steps += lua_gethookcount(lua);
    check_limits(lua, 0);
}

static void start(Interpreter *interpreter) {
    interpreter->lua = lua_newstate(allocate, interpreter);
    *(Interpreter **)lua_getextraspace(interpreter->lua) = interpreter;
}

Interpreter *interpreter_new(lua_CFunction open) {
    Interpreter *interpreter = memory_allocate(sizeof *interpreter);
    start(interpreter);
    open(interpreter->lua);
    lua_settop(interpreter->lua, 0);
    return interpreter;
}

void interpreter_free(Interpreter *interpreter) {
    lua_close(interpreter->lua);
    free(interpreter);
}

static bool starts_line(const char *text, const Token *token) {
    return token->kind == TOKEN_WORD &&
           (token->text == text || token->text[-1] != '.' || token[-2].kind != TOKEN_NUMBER);
}

static void add_spread(const char *text, Buffer *out) {
    Token *tokens = tokens_of(text);
    const char *copied = text;
    EACH_IN (token, tokens) {
        if (starts_line(text, token)) {
            buffer_append(out, copied, (size_t)(token->text - copied));
            buffer_add_byte(out, '\n');
            copied = token->text;
        }
    }
    buffer_add(out, copied);
    arrfree(tokens);
}

long interpreter_true_line(const char *text, long spread_line) {
    Token *tokens = tokens_of(text);
    const Token *token = tokens + TOKEN_MARGIN;
    long line = 1;
    long spread = 1;
    for (const char *at = text; *at && spread < spread_line; at++) {
        for (; token->kind != TOKEN_END && token->text <= at; token++) {
            spread += starts_line(text, token);
        }
        if (*at == '\n' && spread < spread_line) {
            line++;
            spread++;
        }
    }
    arrfree(tokens);
    return line;
}

// Pushes a function, or else an error. It is cut off from the state's own globals.
static int compile(lua_State *lua, const char *name, const char *text, bool spread) {
    Buffer source = {0};
    buffer_add(&source, PREAMBLE);
    if (spread) {
        add_spread(text, &source);
    } else {
        buffer_add(&source, text);
    }
    const int status = luaL_loadbufferx(lua, source.bytes, source.length, name, "t");
    buffer_free(&source);
    if (status == LUA_OK) {
        lua_pushnil(lua);
        lua_setupvalue(lua, -2, 1);
    }
    return status;
}

void interpreter_push_code(lua_State *lua, const char *name, const char *text, bool spread) {
    Interpreter *interpreter = interpreter_of(lua);
    if (interpreter->compiled > COMPILED_LIMIT) {
        interpreter->compiled = 0;
        lua_pushnil(lua);
        lua_setfield(lua, LUA_REGISTRYINDEX, COMPILED);
    }
    const int top = lua_gettop(lua);
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, COMPILED);
    luaL_getsubtable(lua, -1, name);
    if (lua_getfield(lua, -1, text) != LUA_TFUNCTION) {
        lua_pop(lua, 1);
        if (compile(lua, name, text, spread) != LUA_OK) {
            lua_error(lua);
        }
        lua_pushvalue(lua, -1);
        lua_setfield(lua, -3, text);
        interpreter->compiled += strlen(text);
    }
    lua_replace(lua, top + 1);
    lua_settop(lua, top + 1);
}

lua_State *interpreter_new_thread(lua_State *lua) {
    lua_State *thread = lua_newthread(lua);
    lua_sethook(thread, count_steps, LUA_MASKCOUNT, HOOK_EVERY);
    run_of(lua)->thread = thread;
    return thread;
}

void interpreter_name_builtin(lua_State *lua, const char *prefix, const char *name) {
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, BUILTINS);
    lua_pushvalue(lua, -2);
    lua_pushfstring(lua, "%s.%s", prefix, name);
    lua_rawset(lua, -3);
    lua_pop(lua, 1);
}

const char *interpreter_builtin_name(lua_State *lua, int index) {
    index = lua_absindex(lua, index);
    lua_getfield(lua, LUA_REGISTRYINDEX, BUILTINS);
    lua_pushvalue(lua, index);
    lua_rawget(lua, -2);
    const char *name = lua_tostring(lua, -1);
    lua_pop(lua, 2);
    return name;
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
    lua_createtable(lua, 0, 4);
    run->handles = luaL_ref(lua, LUA_REGISTRYINDEX);
    run->number = ++interpreter->runs;
    run->thread = lua;
    run->stopwatch = clock_stopwatch();
    const int outer_count = outer ? lua_gethookcount(lua) : HOOK_EVERY;
    lua_sethook(lua, count_steps, LUA_MASKCOUNT, HOOK_EVERY);
    lua_pushcfunction(lua, function);
    interpreter->run = run;
    Language *former = language_use(NULL);
    const int status = lua_pcall(lua, 0, 0, 0);
    language_use(former);
    interpreter->run = NULL;
    const bool done = succeeded(lua, status, error);
    run->ran_out = run->ran_out || status == LUA_ERRMEM;
    lua_settop(lua, top);
    luaL_unref(lua, LUA_REGISTRYINDEX, run->table);
    luaL_unref(lua, LUA_REGISTRYINDEX, run->handles);
    lua_sethook(lua, count_steps, LUA_MASKCOUNT, outer_count);
    interpreter->run = outer;
    return done;
}

bool interpreter_compiles(const char *text, Error *error) {
    Run run = {.number = 1};
    Interpreter interpreter = {0};
    start(&interpreter);
    interpreter.run = &run;
    const bool compiles =
        succeeded(interpreter.lua, compile(interpreter.lua, "=line", text, false), error);
    lua_close(interpreter.lua);
    return compiles;
}
