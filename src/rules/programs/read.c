// What a program can read of any entity, and of an item.
#include "content/kinds/item.h"
#include "internal.h"
#include "world/beings/being.h"
#include "world/beings/character.h"
#include "world/items/holding.h"
#include "world/items/item.h"
#include "world/items/own_attribute.h"

#include <math.h>
#include <string.h>

const char *read_kind_phrase(const Entity *entity) {
    if (!entity || is_item(entity)) {
        return entity ? "an item" : "an entity";
    }
    if (is_being(entity)) {
        return is_mobile(entity) ? "a mobile" : "a player";
    }
    return "a room";
}

Entity *read_owner(lua_State *lua, bool (*has_property)(const Entity *entity)) {
    Entity *entity = handle_known(lua, 1);
    if (!has_property(entity)) {
        luaL_error(lua, "%s has no '%s'", read_kind_phrase(entity), lua_tostring(lua, 2));
    }
    return entity;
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
        *named = (Named){kind, handle_find_definition(lua, index, kind),
                         handle_find_definition(lua, index, kind->types)};
    }
    return definition_is(entity->definition, named->definition) ||
           definition_is(entity->definition, named->type);
}

static void require_id(lua_State *lua, int index) {
    EACH_KIND (kind) {
        if (kind->types && handle_find_definition(lua, index, kind)) {
            return;
        }
    }
    handle_definition(lua, index, KIND_ITEM);
}

static int is(lua_State *lua) {
    const Entity *entity = handle_known(lua, 1);
    require_id(lua, 2);
    lua_pushboolean(lua, is_named(lua, entity, 2, &(Named){.kind = NULL}));
    return 1;
}

bool read_is_noticed(const Entity *entity) {
    return !entity_is_dormant(entity) && !(is_being(entity) && character_hides_from(entity, NULL));
}

// Pushes a table of up to `most` of a holder's beings, and of what it carries, wears or contains.
static void push_contents(lua_State *lua, size_t most) {
    Run *run = run_of(lua);
    const Entity *holder = handle_present(lua, 1);
    const bool filtered = !lua_isnoneornil(lua, 2);
    const Held lists[] = {holder->beings, holding_items(holder, COLLECTION_CARRIED),
                          holding_items(holder, COLLECTION_WORN),
                          holding_items(holder, COLLECTION_CONTENTS)};
    if (filtered) {
        require_id(lua, 2);
    }
    Named named = {.kind = NULL};
    const Definition *other = NULL; // like things mostly lie together
    EACH_OF (list, lists, COUNT_OF(lists)) {
        for (Entity *entity = list->first; entity && arrlenu(run->entities) < most;
             entity = entity->next) {
            if (filtered && (entity->definition == other || !is_named(lua, entity, 2, &named))) {
                other = entity->definition;
            } else if (read_is_noticed(entity)) {
                arrput(run->entities, entity);
            }
        }
    }
    handle_push_list(lua);
}

static int contents(lua_State *lua) {
    push_contents(lua, SIZE_MAX);
    return 1;
}

static int find_first(lua_State *lua) {
    luaL_checkstring(lua, 2);
    push_contents(lua, 1);
    lua_rawgeti(lua, -1, 1);
    return 1;
}

static void push_number(lua_State *lua, double number) {
    if (number == floor(number) && fabs(number) < 1e18) {
        lua_pushinteger(lua, (lua_Integer)number);
    } else {
        lua_pushnumber(lua, number);
    }
}

static void push_money(lua_State *lua, const Money *money) {
    lua_pushstring(lua, money ? money_plain(money, &run_of(lua)->arena) : NULL);
}

static void push_entries(lua_State *lua, const char *list) {
    lua_newtable(lua);
    for (lua_Integer place = 1; *list; place++) {
        const size_t length = strcspn(list, ",");
        lua_pushlstring(lua, list, length);
        lua_rawseti(lua, -2, place);
        list += length + strspn(list + length, ", ");
    }
}

static int attribute(lua_State *lua) {
    const Entity *entity = handle_known(lua, 1);
    World *world = run_of(lua)->world;
    const Attributes *all =
        entity->definition ? &as_thing(entity->definition)->attributes : &(Attributes){0};
    const Attribute *found = attributes_find(all, luaL_checkstring(lua, 2));
    luaL_argcheck(lua, found, 2, "it has no such attribute");

    Variables variables = {{0}};
    if (is_item(entity)) {
        item_variables(entity, &variables);
    } else {
        attributes_evaluate(all, NULL, &variables);
    }
    const double number = variables.values[VARIABLE_COUNT + (found - all->at)];
    if (found->type == ATTRIBUTE_TEXT) {
        handle_push_plain(lua, own_attribute_text(entity, found));
    } else if (found->type == ATTRIBUTE_LIST) {
        push_entries(lua, own_attribute_text(entity, found));
    } else if (found->type == ATTRIBUTE_REFERENCE) {
        handle_push_key(lua, own_attribute_reference(entity, found));
    } else if (found->type == ATTRIBUTE_FLAG) {
        lua_pushboolean(lua, number != 0);
    } else if (found->type == ATTRIBUTE_MONEY) {
        push_money(lua, found->money);
    } else if (found->type == ATTRIBUTE_FORMULA) {
        const Entity *user = is_mobile(entity) ? entity : run_of(lua)->call->event.actor;
        if (user) {
            being_variables(world, user, &variables);
        }
        lua_pushinteger(lua, formula_evaluate(found->formula, variables.values, &world->random));
    } else {
        push_number(lua, number);
    }
    return 1;
}

static void push_field(lua_State *lua, const Field *field, const void *member);

static void push_record(lua_State *lua, const Shape *shape, const void *record) {
    lua_newtable(lua);
    EACH_OF (field, shape->fields, shape->count) {
        if (!(field->rules & FIELD_UNSTORED)) {
            push_field(lua, field, (const char *)record + field->offset);
            lua_setfield(lua, -2, field->name);
        }
    }
}

static void push_set(lua_State *lua, const Field *field, uint32_t bits) {
    lua_newtable(lua);
    for (uint32_t i = 0; field->choices[i]; i++) {
        if (bits & 1U << i) {
            lua_pushboolean(lua, true);
            lua_setfield(lua, -2, field->choices[i]);
        }
    }
}

static void push_value(lua_State *lua, const Field *field, const void *value) {
    switch (field->type) {
    case VALUE_FLAG:
        lua_pushboolean(lua, *(const bool *)value);
        break;
    case VALUE_INTEGER:
        lua_pushinteger(lua, *(const int32_t *)value);
        break;
    case VALUE_CHOICE:
        lua_pushstring(lua, *(const int32_t *)value < 0 ? NULL
                                                        : field->choices[*(const int32_t *)value]);
        break;
    case VALUE_SET:
        push_set(lua, field, *(const uint32_t *)value);
        break;
    case VALUE_WORD:
    case VALUE_LITERAL:
    case VALUE_LINE:
    case VALUE_TEXT:
        handle_push_plain(lua, *(const char *const *)value ? *(const char *const *)value : "");
        break;
    case VALUE_REFERENCE:
        handle_push_key(lua, *(const Definition *const *)value);
        break;
    case VALUE_MONEY:
        push_money(lua, *(const Money *const *)value);
        break;
    case VALUE_RECORD:
        push_record(lua, field->shape, value);
        break;
    default:
        lua_pushnil(lua);
    }
}

static void push_field(lua_State *lua, const Field *field, const void *member) {
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    interpreter_count_steps(lua, 1);
    if (field->plurality == FIELD_ONE || field->type == VALUE_SET) {
        push_value(lua, field, member);
        return;
    }
    const LIST(const char) *list = member;
    lua_newtable(lua);
    for (size_t i = 0; i < list->count; i++) {
        const void *element = list->at + i * field_element_size(field);
        if (field->plurality == FIELD_MAP) {
            lua_pushstring(lua, *(const char *const *)element);
        } else {
            lua_pushinteger(lua, (lua_Integer)i + 1);
        }
        push_value(lua, field, element);
        lua_rawset(lua, -3);
    }
}

static int read_field(lua_State *lua) {
    const Definition *definition = handle_known(lua, 1)->definition;
    const Field *field =
        definition ? shape_field(definition->kind->shape, luaL_checkstring(lua, 2)) : NULL;
    if (!field || field->rules & FIELD_UNSTORED || field->type == VALUE_ATTRIBUTE) {
        return luaL_argerror(lua, 2, "it has no such field");
    }
    push_field(lua, field, (const char *)definition->data + field->offset);
    return 1;
}

static int read_money(lua_State *lua) {
    const Entity *holder = handle_present(lua, 1);
    const Content *content = run_of(lua)->world->content;
    const Money *purse =
        holding_money(holder, is_item(holder) ? COLLECTION_CONTENTS : COLLECTION_CARRIED);
    if (lua_isnoneornil(lua, 2)) {
        lua_pushinteger(lua, money_in_smallest(content, purse));
        return 1;
    }
    const Definition *currency = currency_named(content, luaL_checkstring(lua, 2));
    luaL_argcheck(lua, currency, 2, "there is no such currency");
    lua_pushinteger(lua, money_times_affordable(purse, &(Money){{{currency, 1}}, 1}));
    return 1;
}

static int read_name(lua_State *lua) {
    const Entity *entity = handle_any(lua, 1);
    return handle_push_plain(lua, entity
                                      ? entity_name(entity)
                                      : arena_copy_text(&run_of(lua)->arena, handle_name(lua, 1)));
}

static int read_description(lua_State *lua) {
    const Entity *entity = handle_known(lua, 1);
    const char *text = is_character(entity)
                           ? entity->being.character->texts[PLAYER_TEXT_DESCRIPTION]
                           : entity_description(entity);
    return handle_push_plain(lua, text ? text : "");
}

// A room of an instance goes by the one that it is a copy of.
static const Definition *written_definition(lua_State *lua) {
    const Definition *own = handle_known(lua, 1)->definition;
    return own && own->instance && own->parent ? own->parent : own;
}

static int read_id(lua_State *lua) {
    return handle_push_key(lua, written_definition(lua));
}

static int read_area(lua_State *lua) {
    const Definition *definition = written_definition(lua);
    return handle_push_key(lua, definition ? definition->area : NULL);
}

static int read_extends(lua_State *lua) {
    const Definition *definition = written_definition(lua);
    return handle_push_key(lua, definition ? definition->parent : NULL);
}

static int read_types(lua_State *lua) {
    const Definition *definition = handle_known(lua, 1)->definition;
    lua_newtable(lua);
    EACH_IN (type, definition ? content_all(run_of(lua)->world->content, definition->kind->types)
                              : NULL) {
        if (definition_is(definition, *type)) {
            handle_push_key(lua, *type);
            lua_rawseti(lua, -2, (lua_Integer)lua_rawlen(lua, -2) + 1);
        }
    }
    return 1;
}

static int read_number(lua_State *lua) {
    lua_pushinteger(lua, (lua_Integer)((const Handle *)lua_touserdata(lua, 1))->id);
    handles_commit(lua);
    return 1;
}

static int read_kind(lua_State *lua) {
    const Handle *handle = lua_touserdata(lua, 1);
    lua_pushstring(lua, handle->player == handle->id ? "player" : handle_known(lua, 1)->kind->name);
    return 1;
}

static int read_exists(lua_State *lua) {
    lua_pushboolean(lua, handle_is_present(handle_any(lua, 1)));
    return 1;
}

static int read_room(lua_State *lua) {
    Entity *entity = handle_any(lua, 1);
    handle_push(lua, handle_is_present(entity) ? entity_room(entity) : NULL);
    return 1;
}

static int read_holder(lua_State *lua) {
    Entity *entity = handle_any(lua, 1);
    const bool held = handle_is_present(entity) && entity->listed &&
                      (is_item(entity->holder) || !holding_is_put_away(entity));
    handle_push(lua, held ? entity->holder : NULL);
    return 1;
}

static int read_effectiveness(lua_State *lua) {
    lua_pushinteger(lua, item_effectiveness(read_owner(lua, is_item)));
    return 1;
}

static int read_item_owner(lua_State *lua) {
    lua_pushstring(lua, read_owner(lua, is_item)->item.owner);
    return 1;
}

static int read_weight(lua_State *lua) {
    lua_pushinteger(lua, item_weight(read_owner(lua, is_item)));
    return 1;
}

static int read_slot(lua_State *lua) {
    lua_pushstring(lua, read_owner(lua, is_item)->item.slot);
    return 1;
}

const Api read_api[] = {
    {"name", API_PROPERTY, read_name, .returns = "string",
     .help = "As in mid-sentence: `a brown hare`.", .of_absent = true},
    {"description", API_PROPERTY, read_description, .returns = "string",
     .help = "What `look` shows."},
    {"id", API_PROPERTY, read_id, .returns = "string?",
     .help = "Its definition's `area:id`; nil for a player."},
    {"area", API_PROPERTY, read_area, .returns = "string?",
     .help = "The id of that definition's area."},
    {"extends", API_PROPERTY, read_extends, .returns = "string?",
     .help = "The id of what that extends."},
    {"types", API_PROPERTY, read_types, .returns = "string[]", .help = "The ids of its types."},
    {"number", API_PROPERTY, read_number, .returns = "integer",
     .help = "Its own for good, as `stat` shows it.", .of_absent = true},
    {"kind", API_PROPERTY, read_kind, .returns = "string",
     .help = "`room`, `item`, `mobile` or `player`.", .of_absent = true},
    {"exists", API_PROPERTY, read_exists, .returns = "boolean",
     .help = "Whether it is in the game now.", .of_absent = true},
    {"room", API_PROPERTY, read_room, .returns = "Entity?", .help = "Where it is, however deep."},
    {"holder", API_PROPERTY, read_holder, .returns = "Entity?",
     .help = "What it is directly in, or on."},
    {"effectiveness", API_PROPERTY, read_effectiveness, .returns = "integer", .help = "An item's."},
    {"owner", API_PROPERTY, read_item_owner, .returns = "string?",
     .help = "The name of an item's owner."},
    {"weight", API_PROPERTY, read_weight, .returns = "integer",
     .help = "An item's, with all that is in it."},
    {"slot", API_PROPERTY, read_slot, .returns = "string?",
     .help = "Where an item is worn or set."},
    {"is", API_METHOD, is, "id: string", "boolean",
     .help = "Whether it is, extends or has the type of that id."},
    {"contents", API_METHOD, contents, "id?: string", "Entity[]",
     .help =
         "Those who are in it and what it holds or wears; or those of them that `is` would take."},
    {"find", API_METHOD, find_first, "id: string", "Entity?", .help = "The first of those."},
    {"attribute", API_METHOD, attribute, "name: string", "any",
     .help = "A number, a text, a flag, an id, a list, money in words, or a roll of a formula."},
    {"field", API_METHOD, read_field, "name: string", "any",
     .help = "A [field](reference.md) of its definition, but for formulas and code: "
             "`room:field('flags').dark`."},
    {"money", API_METHOD, read_money, "currency?: string", "integer",
     .help = "What its money is worth in a currency, or in the smallest coin."},
    {0},
};
