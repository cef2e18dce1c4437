// What a program can read of a room, and do to one.
#include "base/text.h"
#include "content/kinds/item.h"
#include "internal.h"
#include "rules/rooms/door.h"
#include "rules/rooms/spawn.h"
#include "world/items/holding.h"
#include "world/items/item.h"
#include "world/rooms/calendar.h"
#include "world/rooms/relink.h"
#include "world/rooms/room.h"
#include "world/storage/census.h"
#include "world/world.h"

#include <sys/param.h>

enum { CROWD_LIMIT = 1000, RELINK_LIMIT = 20, KEY_LIMIT = 30, TEXT_LIMIT = 1000 };

static int read_exits(lua_State *lua) {
    const Room *room = as_room(read_owner(lua, is_room)->definition);
    lua_newtable(lua);
    EACH (exit, room->exits) {
        lua_pushstring(lua, exit->key);
        lua_rawseti(lua, -2, exit - room->exits.at + 1);
    }
    return 1;
}

static int read_players(lua_State *lua) {
    EACH_HELD (being, read_owner(lua, is_room)->beings) {
        if (is_character(being) && read_is_noticed(being)) {
            arrput(run_of(lua)->entities, being);
        }
    }
    handle_push_list(lua);
    return 1;
}

static int read_weather(lua_State *lua) {
    const char *weather = calendar_weather_in(run_of(lua)->world, read_owner(lua, is_room));
    lua_pushstring(lua, *weather ? weather : NULL);
    return 1;
}

static int read_lit(lua_State *lua) {
    lua_pushboolean(lua, room_is_lit(read_owner(lua, is_room)));
    return 1;
}

static int read_refill(lua_State *lua) {
    const Milliseconds due = read_owner(lua, is_room)->room.refill_at;
    lua_pushinteger(lua, MAX(due - run_of(lua)->world->now, 0) / SECONDS(1));
    return 1;
}

// The second argument, with a direction in full.
static const char *exit_key(lua_State *lua) {
    const char *key = luaL_checkstring(lua, 2);
    luaL_argcheck(lua, lua_rawlen(lua, 2) <= KEY_LIMIT, 2, "an exit's name is up to 30 bytes");
    return direction_named(key) == DIRECTION_NONE ? key : directions[direction_named(key)].word;
}

static int read_exit(lua_State *lua) {
    const Entity *room = handle_room(lua, 1);
    const Exit *exit = room_exit(room->definition, exit_key(lua));
    if (!exit) {
        lua_pushnil(lua);
        return 1;
    }
    lua_newtable(lua);
    lua_pushboolean(lua, room_hides_exit(room, exit));
    lua_setfield(lua, -2, "hidden");
    lua_pushstring(lua, door_state_names[room_door_state(room, exit)]);
    lua_setfield(lua, -2, "state");
    handle_push_key(lua, exit->door_key);
    lua_setfield(lua, -2, "key");
    if (*exit->door) {
        handle_push_plain(lua, exit->door);
        lua_setfield(lua, -2, "door");
    }
    handle_push(lua,
                definition_exists(exit->to) ? room_entity(run_of(lua)->world, exit->to) : NULL);
    lua_setfield(lua, -2, "to");
    return 1;
}

// So that a timer cannot fill the world. What players have dropped does not stand in the way.
static void require_space(lua_State *lua, const Entity *room, const Definition *definition) {
    const Held held =
        definition->kind == KIND_MOBILE ? room->beings : holding_items(room, COLLECTION_CARRIED);
    size_t count = 0;
    EACH_HELD (entity, held) {
        count += entity->definition == definition;
    }
    if (count >= CROWD_LIMIT) {
        luaL_error(lua, "the room has %d of those already", CROWD_LIMIT);
    }
}

static int spawn(lua_State *lua) {
    World *world = run_begin_change(lua);
    Entity *room = handle_room(lua, 1);
    const Kind kind = kind_named(luaL_checkstring(lua, 2));
    luaL_argcheck(lua, kind == KIND_ITEM || kind == KIND_MOBILE, 2, "expected 'item' or 'mobile'");
    const Definition *definition = handle_definition(lua, 3, kind);
    require_space(lua, room, definition);
    rights_to_cross(lua, run_of(lua)->call->code->from, room->definition);
    rights_to_make(lua, definition);
    rights_note_made(lua, 1);
    handle_push(lua,
                census_allows(world, definition, 1) ? spawn_one(world, definition, room) : NULL);
    return 1;
}

static int door(lua_State *lua) {
    World *world = run_begin_change(lua);
    Entity *room = handle_room(lua, 1);
    const Exit *exit = room_exit(room->definition, exit_key(lua));
    luaL_argcheck(lua, exit && *exit->door, 2, "there is no door that way");
    const DoorState state = (DoorState)luaL_checkoption(lua, 3, NULL, door_state_names);
    rights_to_visit(lua, room);
    door_set(world, room, exit, state);
    return 0;
}

static int set_hidden(lua_State *lua, bool hidden) {
    World *world = run_begin_change(lua);
    Entity *entity = handle_present(lua, 1);
    if (is_item(entity)) {
        luaL_argcheck(lua, item_has_flag(entity, ITEM_HIDDEN), 1, "the item's flags lack 'hidden'");
        item_set_hidden(world, entity, hidden);
        return 0;
    }
    luaL_argcheck(lua, is_room(entity), 1, "a room or an item is needed");
    const Exit *exit = room_exit(entity->definition, exit_key(lua));
    luaL_argcheck(lua, exit && exit->hidden, 2, "there is no hidden exit that way");
    rights_to_visit(lua, entity);
    door_set_hidden(world, entity, exit, hidden);
    return 0;
}

static int reveal(lua_State *lua) {
    return set_hidden(lua, false);
}

static int conceal(lua_State *lua) {
    return set_hidden(lua, true);
}

// Checks a call that changes an exit, and returns a Relink that has only its key.
static Relink begin_relink(lua_State *lua) {
    Run *run = run_of(lua);
    run_begin_change(lua);
    Entity *room = handle_room(lua, 1);
    rights_to_alter(lua, room);
    luaL_argcheck(lua, !room->definition->instance, 1,
                  "the exits of an instance cannot be changed");
    const char *key = exit_key(lua);
    luaL_argcheck(lua, definition_id_is_valid(key), 2,
                  "a direction, or a word in lower case, is needed");
    if (relink_count(room, key) >= RELINK_LIMIT) {
        luaL_error(lua, "programs have changed %d of its exits already", RELINK_LIMIT);
    }
    return (Relink){.exit = arena_copy_text(&run->arena, key)};
}

// Pushes one of the options, and returns whether it is given.
static bool push_option(lua_State *lua, const char *name) {
    return lua_getfield(lua, 4, name) != LUA_TNIL;
}

static char *option_text(lua_State *lua, const char *name, const char *present) {
    Run *run = run_of(lua);
    if (!push_option(lua, name)) {
        return arena_copy_text(&run->arena, present);
    }
    luaL_argcheck(lua,
                  !lua_toboolean(lua, -1) ||
                      (lua_isstring(lua, -1) && lua_rawlen(lua, -1) <= TEXT_LIMIT),
                  4, "`door` and `description` are false, or up to 1,000 bytes");
    buffer_truncate(&run->scratch, 0);
    text_add_printable(&run->scratch, lua_toboolean(lua, -1) ? lua_tostring(lua, -1) : "");
    return arena_copy_text(&run->arena, buffer_text(&run->scratch));
}

static void read_options(lua_State *lua, const Exit *present, Relink *relink) {
    relink->door = option_text(lua, "door", present ? present->door : "");
    relink->description = option_text(lua, "description", present ? present->description : "");
    relink->hidden =
        push_option(lua, "hidden") ? lua_toboolean(lua, -1) : present && present->hidden;
    relink->key = present ? present->door_key : NULL;
    if (push_option(lua, "key")) {
        relink->key =
            lua_toboolean(lua, -1) ? handle_definition(lua, lua_gettop(lua), KIND_ITEM) : NULL;
    }
    relink->state = present && *present->door ? present->state : DOOR_CLOSED;
    if (push_option(lua, "state")) {
        const int state =
            text_index(door_state_names, lua_isstring(lua, -1) ? lua_tostring(lua, -1) : "");
        luaL_argcheck(lua, state >= 0 && *relink->door, 4,
                      "`state` is a door's: open, closed or locked");
        relink->state = (DoorState)state;
    }
}

static int link_exit(lua_State *lua) {
    Relink relink = begin_relink(lua);
    Entity *room = handle_room(lua, 1);
    relink.to = lua_isstring(lua, 3) ? handle_definition(lua, 3, KIND_ROOM)
                                     : handle_room(lua, 3)->definition;
    luaL_argcheck(lua, !relink.to->instance, 3, "no exit can be made into an instance");
    if (lua_isnoneornil(lua, 4)) {
        lua_settop(lua, 3);
        lua_newtable(lua);
    }
    luaL_checktype(lua, 4, LUA_TTABLE);
    read_options(lua, room_exit(room->definition, relink.exit), &relink);
    relink_set(run_of(lua)->world, room, &relink);
    return 0;
}

static int unlink_exit(lua_State *lua) {
    const Relink relink = begin_relink(lua);
    relink_set(run_of(lua)->world, handle_room(lua, 1), &relink);
    return 0;
}

static int restore_exit(lua_State *lua) {
    const Relink relink = begin_relink(lua);
    relink_clear(run_of(lua)->world, handle_room(lua, 1), relink.exit);
    return 0;
}

const Api room_api[] = {
    {"exits", API_PROPERTY, read_exits, .returns = "string[]",
     .help = "The names of a room's, hidden or not."},
    {"players", API_PROPERTY, read_players, .returns = "Entity[]", .help = "Those in a room."},
    {"weather", API_PROPERTY, read_weather, .returns = "string?",
     .help = "That of a room; nil indoors."},
    {"lit", API_PROPERTY, read_lit, .returns = "boolean", .help = "Whether one can see in a room."},
    {"refills_in", API_PROPERTY, read_refill, .returns = "integer",
     .help = "The seconds until a room is restocked; 0 if nothing is missing."},
    {"exit", API_METHOD, read_exit, "exit: string",
     "{to: Entity?, door: string?, state: string, key: string?, hidden: boolean}?",
     .help = "One of a room's exits, as it now is."},
    {"spawn", API_METHOD, spawn, "kind: string, id: string", "Entity",
     .help = "Makes an `item` or a `mobile` in a room; nil if its `max_in_world` forbids."},
    {"door", API_METHOD, door, "exit: string, state: string",
     .help = "Has both sides of a door `open`, `closed` or `locked`."},
    {"reveal", API_METHOD, reveal, "exit?: string",
     .help = "Shows a room's exit, or an item, that starts [hidden](senses.md#items-and-exits)."},
    {"conceal", API_METHOD, conceal, "exit?: string", .help = "Hides it again."},
    {"link", API_METHOD, link_exit, "exit: string, to: Entity|string, options?: table",
     .help = "Makes or changes one side of an exit, across restarts. The options are `door`, "
             "`key`, `state`, `hidden` and `description`; false takes one away."},
    {"unlink", API_METHOD, unlink_exit, "exit: string", .help = "Takes an exit away, likewise."},
    {"restore", API_METHOD, restore_exit, "exit: string",
     .help = "Puts an exit back as it is written."},
    {0},
};
