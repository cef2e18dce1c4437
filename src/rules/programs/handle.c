// What a program can read.
#include "base/styled.h"
#include "base/text.h"
#include "features/feature.h"
#include "rules/beings/skill.h"
#include "rules/programs/run.h"
#include "world/beings/being.h"
#include "world/beings/character.h"
#include "world/beings/traits.h"
#include "world/items/holding.h"
#include "world/items/item.h"

#include "world/perception.h"
#include <string.h>

#define HANDLE "entity"

// There is one handle for each entity, so that `==` and tables' keys work.
void handle_push(lua_State *lua, Entity *entity) {
    if (!entity) {
        lua_pushnil(lua);
        return;
    }
    interpreter_push_run_table(lua);
    if (lua_rawgetp(lua, -1, entity) == LUA_TNIL) {
        lua_pop(lua, 1);
        *(Entity **)lua_newuserdatauv(lua, sizeof(Entity *), 0) = entity;
        luaL_setmetatable(lua, HANDLE);
        lua_pushvalue(lua, -1);
        lua_rawsetp(lua, -3, entity);
    }
    lua_remove(lua, -2);
}

Entity *handle_any(lua_State *lua, int index) {
    return *(Entity **)luaL_checkudata(lua, index, HANDLE);
}

static bool is_present(Entity *entity) {
    const Entity *room = entity_room(entity);
    return room && !entity_is_dormant(room) && !entity_is_dormant(entity);
}

Entity *handle_present(lua_State *lua, int index) {
    Entity *entity = handle_any(lua, index);
    if (!is_present(entity)) {
        luaL_error(lua, "%s is no longer in the game",
                   entity->definition ? entity->definition->key : entity_name(entity));
    }
    return entity;
}

Entity *handle_being(lua_State *lua, int index) {
    Entity *entity = handle_present(lua, index);
    luaL_argcheck(lua, is_being(entity), index, "a player or a mobile is needed");
    return entity;
}

static const Definition *find(lua_State *lua, int index, Kind kind) {
    Run *run = run_of(lua);
    const char *id = luaL_checkstring(lua, index);
    const Definition *home = run->call->code->from;
    buffer_truncate(&run->scratch, 0);
    text_add_lower(&run->scratch, lua_rawlen(lua, index) < 200 ? id : "");
    const Definition *found =
        content_find(run->world->content, kind, home->area, buffer_text(&run->scratch));
    return definition_is_draft(found) && !definition_is_draft(home) && kind != KIND_ROOM ? NULL
                                                                                         : found;
}

const Definition *handle_definition(lua_State *lua, int index, Kind kind) {
    const Definition *found = find(lua, index, kind);
    if (!found) {
        Error error;
        const Run *run = run_of(lua);
        content_explain_missing(run->world->content, kind, run->call->code->from->area,
                                buffer_text(&run->scratch), &error);
        luaL_error(lua, "%s", error.text);
    }
    return found;
}

// What an id names among the definitions of one kind, and among their types.
typedef struct Named {
    Kind kind; // NULL until it has been looked up
    const Definition *definition;
    const Definition *type;
} Named;

// An id is looked for among the items, the mobiles, the rooms and their types.
static bool is_named(lua_State *lua, const Entity *entity, int index, Named *named) {
    if (!entity->definition) {
        return false;
    }
    const Kind kind = entity->definition->kind;
    if (named->kind != kind) {
        *named = (Named){kind, find(lua, index, kind), find(lua, index, kind->types)};
    }
    return definition_is(entity->definition, named->definition) ||
           definition_is(entity->definition, named->type);
}

static void require_id(lua_State *lua, int index) {
    EACH_KIND (kind) {
        if (kind->types && find(lua, index, kind)) {
            return;
        }
    }
    handle_definition(lua, index, KIND_ITEM);
}

static int is(lua_State *lua) {
    const Entity *entity = handle_any(lua, 1);
    require_id(lua, 2);
    lua_pushboolean(lua, is_named(lua, entity, 2, &(Named){.kind = NULL}));
    return 1;
}

// Pushes a table of up to `most` of a holder's beings, and of what it carries, wears or contains.
static void push_contents(lua_State *lua, lua_Integer most) {
    const Entity *holder = handle_present(lua, 1);
    const bool filtered = !lua_isnoneornil(lua, 2);
    const Held lists[] = {holder->beings, holding_items(holder, COLLECTION_CARRIED),
                          holding_items(holder, COLLECTION_WORN),
                          holding_items(holder, COLLECTION_CONTENTS)};
    if (filtered) {
        require_id(lua, 2);
    }
    lua_newtable(lua);
    lua_Integer count = 0;
    Named named = {.kind = NULL};
    const Definition *other = NULL; // like things mostly lie together
    EACH_OF (list, lists, COUNT_OF(lists)) {
        for (Entity *entity = list->first; entity && count < most; entity = entity->next) {
            if (filtered && (entity->definition == other || !is_named(lua, entity, 2, &named))) {
                other = entity->definition;
            } else if (!entity_is_dormant(entity) &&
                       !(is_being(entity) && character_hides_from(entity, NULL))) {
                handle_push(lua, entity);
                lua_rawseti(lua, -2, ++count);
            }
        }
    }
    interpreter_check_time(lua);
}

static int contents(lua_State *lua) {
    push_contents(lua, LUA_MAXINTEGER);
    return 1;
}

static int find_first(lua_State *lua) {
    luaL_checkstring(lua, 2);
    push_contents(lua, 1);
    lua_rawgeti(lua, -1, 1);
    return 1;
}

int handle_knows(lua_State *lua) {
    const Entity *being = handle_being(lua, 1);
    lua_pushboolean(lua, skill_is_known(being, handle_definition(lua, 2, KIND_SKILL)));
    return 1;
}

int handle_affected(lua_State *lua) {
    const Entity *being = handle_being(lua, 1);
    lua_pushboolean(lua, traits_affect(being, handle_definition(lua, 2, KIND_STATE)) != NULL);
    return 1;
}

static int sees(lua_State *lua) {
    lua_pushboolean(lua, can_see(handle_being(lua, 1), handle_present(lua, 2)));
    return 1;
}

static void push_json(lua_State *lua, const json_t *value) {
    if (json_is_boolean(value)) {
        lua_pushboolean(lua, json_is_true(value));
    } else if (json_is_integer(value)) {
        lua_pushinteger(lua, json_integer_value(value));
    } else if (json_is_real(value)) {
        lua_pushnumber(lua, json_real_value(value));
    } else {
        lua_pushstring(lua, json_string_value(value));
    }
}

static int get(lua_State *lua) {
    const Entity *entity = handle_any(lua, 1);
    push_json(lua, json_object_get(entity->variables, luaL_checkstring(lua, 2)));
    return 1;
}

static void push_plain(lua_State *lua, const char *styled) {
    Buffer *scratch = &run_of(lua)->scratch;
    buffer_truncate(scratch, 0);
    styled_add_plain(scratch, styled);
    lua_pushstring(lua, buffer_text(scratch));
}

static int attribute(lua_State *lua) {
    const Entity *entity = handle_any(lua, 1);
    const Attributes *all =
        entity->definition ? &as_thing(entity->definition)->attributes : &(Attributes){0};
    const Attribute *found = attributes_find(all, luaL_checkstring(lua, 2));
    luaL_argcheck(lua, found, 2, "it has no such attribute");
    const json_t *own =
        is_item(entity) ? json_object_get(entity->item.attributes, found->key) : NULL;
    Variables variables = {{0}};
    variables.values[VARIABLE_COUNT + (found - all->at)] = found->number;
    if (is_item(entity)) {
        item_variables(entity, &variables);
    }
    const double number = variables.values[VARIABLE_COUNT + (found - all->at)];
    if (found->type == ATTRIBUTE_TEXT) {
        push_plain(lua, json_is_string(own) ? json_string_value(own) : found->text);
    } else if (found->type == ATTRIBUTE_REFERENCE) {
        lua_pushstring(lua, found->reference ? found->reference->key : NULL);
    } else if (found->type == ATTRIBUTE_FLAG) {
        lua_pushboolean(lua, number != 0);
    } else {
        luaL_argcheck(lua, found->type == ATTRIBUTE_NUMBER, 2,
                      "a program cannot read a formula or money");
        if (number == (double)(lua_Integer)number) {
            lua_pushinteger(lua, (lua_Integer)number);
        } else {
            lua_pushnumber(lua, number);
        }
    }
    return 1;
}

// Pushes a stat, "hp" or "max_hp". False if the name is none of those.
static bool push_number(lua_State *lua, const Entity *being, const char *name) {
    const bool most = strncmp(name, "max_", strlen("max_")) == 0;
    const int vital = text_index(vital_names, name + (most ? strlen("max_") : 0));
    const int stat = text_index(variable_names, name);
    if (vital < 0 && (stat < 0 || stat >= STAT_COUNT)) {
        return false;
    }
    Variables variables;
    being_variables(run_of(lua)->world, being, &variables);
    if (vital < 0) {
        lua_pushinteger(lua, (lua_Integer)variables.values[stat]);
    } else {
        const Gauge gauge = being_gauge_from(run_of(lua)->world, being, (Vital)vital, &variables);
        lua_pushinteger(lua, most ? gauge.most : gauge.now);
    }
    return true;
}

static int index_handle(lua_State *lua) {
    Entity *entity = handle_any(lua, 1);
    const char *name = luaL_checkstring(lua, 2);
    const bool item = is_item(entity);
    const char *kind = is_character(entity) ? "player" : entity->kind->name;
    if (lua_getfield(lua, lua_upvalueindex(1), name) != LUA_TNIL) {
        return 1; // a method
    }
    if (strcmp(name, "name") == 0) {
        push_plain(lua, entity_name(entity));
    } else if (strcmp(name, "id") == 0) {
        const Definition *own = entity->definition;
        const Definition *written = own && own->instance && own->parent ? own->parent : own;
        lua_pushstring(lua, written ? written->key : NULL);
    } else if (strcmp(name, "kind") == 0) {
        lua_pushstring(lua, kind);
    } else if (strcmp(name, "exists") == 0) {
        lua_pushboolean(lua, is_present(entity));
    } else if (strcmp(name, "room") == 0) {
        handle_push(lua, is_present(entity) ? entity_room(entity) : NULL);
    } else if (strcmp(name, "holder") == 0) {
        const bool held = is_present(entity) && entity->listed &&
                          (is_item(entity->holder) || !holding_is_put_away(entity));
        handle_push(lua, held ? entity->holder : NULL);
    } else if (item && strcmp(name, "effectiveness") == 0) {
        lua_pushinteger(lua, item_effectiveness(entity));
    } else if (item && strcmp(name, "owner") == 0) {
        lua_pushstring(lua, entity->item.owner);
    } else if (!is_being(entity) || !push_number(lua, entity, name)) {
        return luaL_error(lua, "%s %s has no '%s'", item ? "an" : "a", kind, name);
    }
    return 1;
}

static int show_handle(lua_State *lua) {
    push_plain(lua, entity_name(handle_any(lua, 1)));
    return 1;
}

void handle_open(lua_State *lua) {
    static const luaL_Reg reading[] = {
        {"is", is},   {"contents", contents}, {"find", find_first},
        {"get", get}, {"sees", sees},         {"attribute", attribute},
        {0}};
    luaL_newmetatable(lua, HANDLE);
    lua_pushcfunction(lua, show_handle);
    lua_setfield(lua, -2, "__tostring");
    lua_newtable(lua);
    luaL_setfuncs(lua, reading, 0);
    luaL_setfuncs(lua, speech_methods, 0);
    luaL_setfuncs(lua, act_methods, 0);
    EACH_FEATURE (feature, methods) {
        for (const Method *method = feature->methods; method->name; method++) {
            lua_pushcfunction(lua, method->call);
            lua_setfield(lua, -2, method->name);
        }
    }
    lua_pushcclosure(lua, index_handle, 1);
    lua_setfield(lua, -2, "__index");
    lua_pop(lua, 1);
}
