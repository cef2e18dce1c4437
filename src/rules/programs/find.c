// How a program finds what is not at hand.
#include "base/text.h"
#include "internal.h"
#include "world/beings/character.h"
#include "world/items/holding.h"
#include "world/rooms/instance.h"
#include "world/rooms/room.h"

static const Definition *find_area(lua_State *lua) {
    const ProgramCall *call = run_of(lua)->call;
    const Definition *area = call->code->from->area;
    if (!area && call->event.room) {
        area = call->event.room->definition->area;
    }
    if (!area) {
        luaL_error(lua, "this program is in no area");
    }
    return area;
}

const Definition *find_scope(lua_State *lua) {
    return *(const ApiKind *)luaL_checkudata(lua, 1, SCOPE) == API_AREA ? find_area(lua) : NULL;
}

// In an instance, a room's id means its copy there.
static int find_room(lua_State *lua) {
    find_scope(lua);
    const Run *run = run_of(lua);
    const Definition *room = handle_find_definition(lua, 2, KIND_ROOM);
    const Entity *here = run->call->event.room;
    if (room && here && !here->destroyed) {
        room = instance_counterpart(run->world, here->definition, room);
    }
    handle_push(lua, room ? room_entity(run->world, room) : NULL);
    return 1;
}

static int resolve(lua_State *lua) {
    find_scope(lua);
    const Run *run = run_of(lua);
    const Kind kind = kind_named(luaL_checkstring(lua, 2));
    luaL_argcheck(lua, kind, 2, "there is no such kind");
    const Definition *found = handle_find_definition(lua, 3, kind);
    const char *id = arena_copy_text(&run_of(lua)->arena, buffer_text(&run->scratch));
    EACH_IN (area, content_all(run->world->content, KIND_AREA)) {
        if (!found && !definition_is_draft(*area)) {
            found = content_find(run->world->content, kind, *area, id);
        }
    }
    handle_push_key(lua, found);
    return 1;
}

static int find_entity(lua_State *lua) {
    find_scope(lua);
    Entity *entity = entity_find(run_of(lua)->world, (EntityId)luaL_checkinteger(lua, 2));
    const bool found = entity && (is_room(entity) || is_item(entity) || is_being(entity)) &&
                       handle_is_present(entity) && !holding_is_put_away(entity) &&
                       read_is_noticed(entity) && read_is_noticed(holding_keeper(entity));
    const bool may_find = found && (!code_confines(run_of(lua)->call->code) || !is_item(entity) ||
                                    !is_character(holding_keeper(entity)));
    handle_push(lua, may_find ? entity : NULL);
    return 1;
}

static void find_players(lua_State *lua, const Definition *area) {
    Run *run = run_of(lua);
    Entity **players = characters_in_game(run->world);
    EACH_IN (player, players) {
        if (read_is_noticed(*player) && (!area || (*player)->holder->definition->area == area)) {
            arrput(run->entities, *player);
        }
    }
    arrfree(players);
}

static int players(lua_State *lua) {
    find_players(lua, find_scope(lua));
    handle_push_list(lua);
    return 1;
}

static int player(lua_State *lua) {
    Run *run = run_of(lua);
    find_scope(lua);
    const char *name = luaL_checkstring(lua, 2);
    luaL_argcheck(lua, lua_rawlen(lua, 2) <= 200, 2, "too long");
    Entity *found = NULL;
    find_players(lua, NULL);
    EACH_IN (each, run->entities) {
        if (text_equal(entity_name(*each), name)) {
            found = *each;
        }
    }
    arrfree(run->entities);
    interpreter_check_time(lua);
    handle_push(lua, found);
    return 1;
}

// What a player has, or has put by, is found only through them.
static void add_instances(Run *run, const Definition *definition, const Definition *area,
                          size_t most) {
    Entity **all = definition ? entities_of(run->world, definition) : NULL;
    EACH_IN (each, all) {
        if (arrlenu(run->entities) < most && handle_is_present(*each) &&
            !holding_is_put_away(*each) && !is_character(holding_keeper(*each)) &&
            (!area || entity_room(*each)->definition->area == area)) {
            arrput(run->entities, *each);
        }
    }
    arrfree(all);
}

static void push_instances(lua_State *lua, size_t most) {
    const Definition *area = find_scope(lua);
    const Definition *mobile = handle_find_definition(lua, 2, KIND_MOBILE);
    const Definition *item =
        mobile ? handle_find_definition(lua, 2, KIND_ITEM) : handle_definition(lua, 2, KIND_ITEM);
    add_instances(run_of(lua), mobile, area, most);
    add_instances(run_of(lua), item, area, most);
    handle_push_list(lua);
}

static int contents(lua_State *lua) {
    push_instances(lua, SIZE_MAX);
    return 1;
}

static int find_first(lua_State *lua) {
    push_instances(lua, 1);
    lua_rawgeti(lua, -1, 1);
    return 1;
}

static bool is_called(const Definition *definition, const char *words) {
    const Thing *thing = as_thing(definition);
    bool called = text_has_word(thing->name, words);
    EACH (keyword, thing->keywords) {
        called = called || text_equal(*keyword, words);
    }
    return called;
}

static int named(lua_State *lua) {
    Run *run = run_of(lua);
    const Definition *area = find_scope(lua);
    const char *words = luaL_checkstring(lua, 2);
    const Kind kinds[] = {KIND_MOBILE, KIND_ROOM};
    player(lua);
    EACH_OF (kind, kinds, lua_isnil(lua, -1) && *words ? COUNT_OF(kinds) : 0) {
        const Definition **all = content_all(run->world->content, *kind);
        const References among = area ? content_in_area(run->world->content, *kind, area)
                                      : (References){all, arrlenu(all)};
        EACH (each, among) {
            interpreter_count_steps(lua, 1);
            if (run->entities || !is_called(*each, words)) {
                continue;
            }
            if (*kind == KIND_ROOM) {
                arrput(run->entities, room_entity(run->world, *each));
            } else {
                add_instances(run, *each, NULL, 1);
            }
        }
    }
    if (run->entities) {
        handle_push_list(lua);
        lua_rawgeti(lua, -1, 1);
    }
    return 1;
}

static int rooms(lua_State *lua) {
    Run *run = run_of(lua);
    const References all = content_in_area(run->world->content, KIND_ROOM, find_area(lua));
    lua_createtable(lua, (int)all.count, 0);
    EACH (room, all) {
        handle_push_key(lua, *room);
        lua_rawseti(lua, -2, room - all.at + 1);
    }
    interpreter_count_steps(lua, all.count);
    return 1;
}

const Api find_api[] = {
    {"room", API_GAME, find_room, "id: string", "Entity?",
     "A room, or nil if there is none of that id.", .takes = KIND_ROOM},
    {"resolve", API_GAME, resolve, "kind: string, id: string", "string?",
     .help = "The whole id of a definition of that kind and id, in this area or else in any."},
    {"entity", API_GAME, find_entity, "number: integer", "Entity?",
     .help = "What has that `number`, if it is in the game."},
    {"player", API_GAME, player, "name: string", "Entity?", .help = "A player who is in the game."},
    {"players", API_GAME, players, "", "Entity[]", .help = "All who are."},
    {"contents", API_GAME, contents, "id: string", "Entity[]",
     .help = "The mobiles or items of just that id, but for what players have."},
    {"find", API_GAME, find_first, "id: string", "Entity?", .help = "The first of those."},
    {"named", API_GAME, named, "words: string", "Entity?",
     .help = "A player of that name; or else a mobile, or else a room, that has those words in its "
             "name."},
    {"rooms", API_AREA, rooms, "", "string[]", .help = "The ids of its rooms."},
    {"players", API_AREA, players, "", "Entity[]", .help = "The players who are in it."},
    {"contents", API_AREA, contents, "id: string", "Entity[]",
     .help = "As the game's, of what is in it."},
    {"find", API_AREA, find_first, "id: string", "Entity?", .help = "Likewise."},
    {"named", API_AREA, named, "words: string", "Entity?",
     .help = "As the game's, of the mobiles and rooms that it defines."},
    {0},
};
