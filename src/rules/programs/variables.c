// What programs keep: on an entity, on an area, or on the game.
#include "base/text.h"
#include "rules/programs/program.h"
#include "value.h"
#include "world/world.h"

#include <math.h>
#include <string.h>

enum {
    ON_AN_ENTITY = 500,
    ON_A_SCOPE = 1000,
    NAME_LIMIT = 64,
    TEXT_LIMIT = 1000,
    TABLE_LIMIT = 8192
};

// An area's are under "area:name", and the game's under ":name".
const Register variables_register = {"variables", true};

// The variables of whatever a call is made on.
typedef struct VariableStore {
    Entity *entity; // NULL for an area or the game
    json_t *entries;
    const char *prefix; // of its keys among those
} VariableStore;

static VariableStore store_of(lua_State *lua, bool to_change) {
    if (!luaL_testudata(lua, 1, SCOPE)) {
        Entity *entity = to_change ? handle_present(lua, 1) : handle_known(lua, 1);
        return (VariableStore){entity, entity->variables, ""};
    }
    const Definition *area = find_scope(lua);
    return (VariableStore){NULL, registry_entries(run_of(lua)->world, &variables_register),
                           lua_pushfstring(lua, "%s:", area ? area->id : "")};
}

static const char *key_of(lua_State *lua, const VariableStore *store) {
    return lua_pushfstring(lua, "%s%s", store->prefix, luaL_checkstring(lua, 2));
}

static int get(lua_State *lua) {
    lua_settop(lua, 2);
    const VariableStore store = store_of(lua, false);
    const json_t *value = json_object_get(store.entries, key_of(lua, &store));
    value_decode(lua, value, json_is_array(value) ? decoder_begin(lua) : 0, 0);
    return 1;
}

// Pushes a list of the names, in no order.
static void push_names(lua_State *lua, const VariableStore *store) {
    const char *key = NULL;
    const json_t *value = NULL;
    lua_newtable(lua);
    json_object_foreach(store->entries, key, value) {
        if (strncmp(key, store->prefix, strlen(store->prefix)) == 0) {
            lua_pushstring(lua, key + strlen(store->prefix));
            lua_rawseti(lua, -2, (lua_Integer)lua_rawlen(lua, -2) + 1);
        }
    }
    interpreter_check_time(lua);
}

static int names(lua_State *lua) {
    const VariableStore store = store_of(lua, false);
    lua_pushcfunction(lua, order_sort);
    push_names(lua, &store);
    lua_pushvalue(lua, -1);
    lua_insert(lua, -3);
    lua_call(lua, 1, 0);
    return 1;
}

// Returns the third argument as JSON, for the caller to release; NULL for nil.
static json_t *encode(lua_State *lua) {
    Run *run = run_of(lua);
    const int type = lua_type(lua, 3);
    luaL_argcheck(lua, type != LUA_TNUMBER || isfinite(lua_tonumber(lua, 3)), 3,
                  "a number must be finite");
    luaL_argcheck(lua,
                  type != LUA_TSTRING ||
                      (lua_rawlen(lua, 3) <= TEXT_LIMIT && text_is_valid(lua_tostring(lua, 3))),
                  3, "a text is up to 1,000 bytes of UTF-8");
    json_decref(run->json);
    run->json = json_array();
    Encoder encoder = {lua, .budget = TABLE_LIMIT};
    encoder_begin(&encoder);
    if (!value_encode(&encoder, 3, run->json)) {
        luaL_argerror(lua, 3,
                      encoder.refusal
                          ? encoder.refusal
                          : "a table is up to 8 kB, with 8 bytes more for each key and value");
    }
    if (type >= LUA_TTABLE) {
        handles_commit(lua);
    }
    return type == LUA_TNIL ? NULL : json_incref(json_array_get(run->json, 0));
}

static int set(lua_State *lua) {
    World *world = run_begin_change(lua);
    lua_settop(lua, 3);
    const VariableStore store = store_of(lua, true);
    const char *key = key_of(lua, &store);
    luaL_argcheck(lua, lua_rawlen(lua, 2) <= NAME_LIMIT && text_is_valid(key), 2,
                  "a name is up to 64 bytes of UTF-8");
    const size_t most = store.entity ? ON_AN_ENTITY : ON_A_SCOPE;
    if (!lua_isnil(lua, 3) && !json_object_get(store.entries, key) &&
        json_object_size(store.entries) >= most) {
        push_names(lua, &store);
        if (lua_rawlen(lua, -1) >= most) {
            return luaL_error(lua, "it has %d variables already", (int)most);
        }
    }
    if (store.entity) {
        entity_set_variable(world, store.entity, key, encode(lua));
    } else {
        registry_put(world, &variables_register, key, encode(lua));
    }
    return 0;
}

void variables_follow_rename(World *world, const KeySwap *swap) {
    json_t *entries =
        swap->kind == KIND_AREA ? json_copy(registry_entries(world, &variables_register)) : NULL;
    Buffer moved = {0};
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(entries, key, value) {
        // A key is spelt as that of anything else in the area.
        const char *other = key_swap_apply(swap, KIND_ROOM, key, &moved);
        if (strcmp(other, key) != 0) {
            registry_put(world, &variables_register, other, json_incref(value));
            registry_put(world, &variables_register, key,
                         json_incref(json_object_get(entries, other)));
        }
    }
    buffer_free(&moved);
    json_decref(entries);
}

#define VARIABLE_ROWS(kind)                                                             \
    {"get",          kind,  get,                                                        \
     "name: string", "any", .help = "One of its [variables](programs.md#variables)."},  \
        {"set", kind, set, "name: string, value: any",                                  \
         .help = "Keeps a variable with it, across restarts; nil removes that."},       \
    {                                                                                   \
        "variables", kind, names, "", "string[]", .help = "The names of its variables." \
    }

const Api variables_api[] = {
    VARIABLE_ROWS(API_METHOD), VARIABLE_ROWS(API_GAME), VARIABLE_ROWS(API_AREA), {0}};
