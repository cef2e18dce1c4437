// Entities and definitions, as the arguments and results of calls.
#include "base/styled.h"
#include "base/text.h"
#include "internal.h"
#include "world/items/holding.h"
#include "world/world.h"

// Pushes the run's handle for an id, and returns it if it is new.
static Handle *push_for_id(lua_State *lua, EntityId id) {
    Handle *handle = NULL;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, run_of(lua)->handles);
    if (lua_rawgeti(lua, -1, (lua_Integer)id) == LUA_TNIL) {
        lua_pop(lua, 1);
        handle = lua_newuserdatauv(lua, sizeof *handle, 1);
        *handle = (Handle){.id = id};
        luaL_setmetatable(lua, HANDLE);
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, -3, (lua_Integer)id);
    }
    lua_remove(lua, -2);
    return handle;
}

void handle_push(lua_State *lua, Entity *entity) {
    if (!entity) {
        lua_pushnil(lua);
        return;
    }
    push_for_id(lua, entity->id);
    Handle *handle = lua_touserdata(lua, -1);
    const Entity *keeper = entity->listed ? holding_keeper(entity) : entity;
    handle->entity = entity;
    handle->player = is_character(keeper) ? keeper->id : 0;
}

void handle_push_remembered(lua_State *lua, EntityId id, EntityId player, const char *name) {
    Handle *handle = push_for_id(lua, id);
    if (handle) {
        handle->entity = entity_find(run_of(lua)->world, id);
        lua_pushstring(lua, name);
        lua_setiuservalue(lua, -2, 1);
    }
    ((Handle *)lua_touserdata(lua, -1))->player = player;
}

void handle_push_list(lua_State *lua) {
    Run *run = run_of(lua);
    lua_createtable(lua, (int)arrlenu(run->entities), 0);
    EACH_IN (entity, run->entities) {
        handle_push(lua, *entity);
        lua_rawseti(lua, -2, entity - run->entities + 1);
    }
    arrfree(run->entities);
    interpreter_check_time(lua);
}

int handle_push_plain(lua_State *lua, const char *styled) {
    Buffer *scratch = &run_of(lua)->scratch;
    buffer_truncate(scratch, 0);
    styled_add_plain(scratch, styled);
    lua_pushstring(lua, buffer_text(scratch));
    return 1;
}

int handle_push_key(lua_State *lua, const Definition *definition) {
    lua_pushstring(lua, definition ? definition->key : NULL);
    return 1;
}

const char *handle_name(lua_State *lua, int index) {
    index = lua_absindex(lua, index);
    if (lua_getiuservalue(lua, index, 1) == LUA_TNIL) {
        lua_pop(lua, 1);
        handle_push_plain(lua, entity_name(((const Handle *)lua_touserdata(lua, index))->entity));
        lua_pushvalue(lua, -1);
        lua_setiuservalue(lua, index, 1);
    }
    const char *name = lua_tostring(lua, -1);
    lua_pop(lua, 1);
    return name;
}

void handles_commit(lua_State *lua) {
    const Run *run = run_of(lua);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, run->handles);
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        Entity *entity = ((const Handle *)lua_touserdata(lua, -1))->entity;
        if (entity && entity->mark == MARK_LAZY) {
            entity_mark(run->world, entity, MARK_NOW);
        }
    }
    lua_pop(lua, 1);
}

bool handle_is_present(Entity *entity) {
    const Entity *room = entity ? entity_room(entity) : NULL;
    return room && !entity_is_dormant(room) && !entity_is_dormant(entity);
}

EntityId handle_absent_player(lua_State *lua, int index) {
    const Handle *handle = luaL_testudata(lua, index, HANDLE);
    if (!handle || !handle->player || handle_is_present(handle->entity)) {
        return 0;
    }
    const Entity *player = entity_find(run_of(lua)->world, handle->player);
    return player && player->listed ? 0 : handle->player;
}

Entity *handle_any(lua_State *lua, int index) {
    return ((const Handle *)luaL_checkudata(lua, index, HANDLE))->entity;
}

// An entity that went while the program waited ends the program without counting as a fault.
static Entity *fail_as_gone(lua_State *lua, int index) {
    Run *run = run_of(lua);
    const Entity *entity = handle_any(lua, index);
    run->ends_quietly = run->has_waited;
    luaL_error(lua, "%s is no longer in the game",
               entity && entity->definition ? entity->definition->key : handle_name(lua, index));
    return NULL;
}

Entity *handle_known(lua_State *lua, int index) {
    Entity *entity = handle_any(lua, index);
    return entity ? entity : fail_as_gone(lua, index);
}

Entity *handle_present(lua_State *lua, int index) {
    Entity *entity = handle_any(lua, index);
    return handle_is_present(entity) ? entity : fail_as_gone(lua, index);
}

Entity *handle_being(lua_State *lua, int index) {
    Entity *entity = handle_present(lua, index);
    luaL_argcheck(lua, is_being(entity), index, "a player or a mobile is needed");
    return entity;
}

Entity *handle_room(lua_State *lua, int index) {
    Entity *entity = handle_present(lua, index);
    luaL_argcheck(lua, is_room(entity), index, "a room is needed");
    return entity;
}

Entity *handle_optional(lua_State *lua, int index) {
    return lua_isnoneornil(lua, index) ? NULL : handle_any(lua, index);
}

const Definition *handle_find_definition(lua_State *lua, int index, Kind kind) {
    Run *run = run_of(lua);
    const char *id = luaL_checkstring(lua, index);
    luaL_argcheck(lua, lua_rawlen(lua, index) < 200, index, "an id is shorter than that");
    const Definition *home = run->call->code->from;
    buffer_truncate(&run->scratch, 0);
    text_add_lower(&run->scratch, id);
    const Definition *found =
        renames_find(run->world, kind, home->area, buffer_text(&run->scratch), run->renames_seen);
    return definition_is_draft(found) && !definition_is_draft(home) && kind != KIND_ROOM ? NULL
                                                                                         : found;
}

const Definition *handle_definition(lua_State *lua, int index, Kind kind) {
    const Definition *found = handle_find_definition(lua, index, kind);
    if (!found) {
        Error error;
        const Run *run = run_of(lua);
        if (content_find(run->world->content, kind, run->call->code->from->area,
                         buffer_text(&run->scratch))) {
            luaL_error(lua, "%s is in a draft area", buffer_text(&run->scratch));
        }
        content_explain_missing(run->world->content, kind, run->call->code->from->area,
                                buffer_text(&run->scratch), &error);
        luaL_error(lua, "%s", error.text);
    }
    return found;
}

const Money *handle_money(lua_State *lua, int index) {
    Run *run = run_of(lua);
    Money *money = arena_allocate(&run->arena, sizeof *money);
    Error error;
    luaL_argcheck(lua,
                  money_parse(run->world->content, luaL_checkstring(lua, index), money, &error),
                  index, error.text);
    return money;
}
