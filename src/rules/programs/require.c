// `require`. A library runs once in each program that asks for it, with that program's globals.
#include "journal.h"
#include "world/world.h"

#include <string.h>

enum { LIBRARY_LIMIT = 20 };

// A program that has waited goes on with the text that it first had.
static const Required *find_library(lua_State *lua) {
    Run *run = run_of(lua);
    const char *name = lua_tostring(lua, 1);
    EACH_IN (required, run->required) {
        if (strcmp(required->name, name) == 0) {
            return required;
        }
    }
    const Definition *library = handle_definition(lua, 1, KIND_LIBRARY);
    const Code *code = ((const Library *)library->data)->code;
    luaL_argcheck(lua,
                  !library->area || !code_confines(run->call->code) ||
                      library->area == code_confines(run->call->code),
                  1, "a program can require only its own area's libraries and the game's");
    luaL_argcheck(lua, code && arrlenu(run->required) < LIBRARY_LIMIT, 1,
                  "a program can require no more than 20 libraries");
    arrput(run->required,
           ((Required){arena_copy_text(&run->arena, name), library->key, code->text}));
    return &arrlast(run->required);
}

// The stack has the name, that of the library's chunk, and what it has returned.
static int keep_result(lua_State *lua, int status, lua_KContext context) {
    (void)status;
    (void)context;
    if (!lua_toboolean(lua, 3)) {
        lua_pushboolean(lua, true);
        lua_replace(lua, 3);
    }
    interpreter_push_run_table(lua);
    lua_pushvalue(lua, 3);
    lua_setfield(lua, -2, lua_tostring(lua, 2));
    lua_settop(lua, 3);
    return 1;
}

static int require(lua_State *lua) {
    luaL_checkstring(lua, 1);
    lua_settop(lua, 1);
    const Required *library = find_library(lua);
    const char *chunk =
        lua_pushfstring(lua, "=" LIBRARY_CHUNK "%d", (int)(library - run_of(lua)->required));
    interpreter_push_run_table(lua);
    if (lua_getfield(lua, -1, chunk) != LUA_TNIL) {
        luaL_argcheck(lua, lua_toboolean(lua, -1), 1,
                      "libraries cannot require each other in a circle");
        return 1;
    }
    lua_pushboolean(lua, false);
    lua_setfield(lua, 3, chunk);
    interpreter_push_code(lua, chunk, library->text, true);
    lua_getfield(lua, 3, GLOBALS);
    lua_rotate(lua, 3, 2);
    lua_settop(lua, 4);
    lua_callk(lua, 1, 1, 0, keep_result);
    return keep_result(lua, LUA_OK, 0);
}

const Api require_api[] = {
    {"require", API_FUNCTION, require, "library: string", "any",
     "What one of the area's or the game's `libraries` returns.", .is_plain = true},
    {0},
};
