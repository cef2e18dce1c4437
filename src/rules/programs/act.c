// What a program can change. Each is a whole rule, and stands if the program later fails.
#include "base/text.h"
#include "content/kinds/item.h"
#include "rules/effects/effect.h"
#include "rules/items/transfer.h"
#include "rules/programs/run.h"
#include "rules/rooms/door.h"
#include "rules/rooms/spawn.h"
#include "world/items/holding.h"
#include "world/items/item.h"
#include "world/world.h"

#include <math.h>

enum {
    ACT_LIMIT = 100,
    CROWD_LIMIT = 1000,
    VARIABLE_LIMIT = 100,
    NAME_LIMIT = 64,
    VALUE_LIMIT = 1000
};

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

static void require_same_side(lua_State *lua, const Definition *one, const Definition *other) {
    if (definition_is_draft(one) && !definition_is_draft(other)) {
        luaL_error(lua, "nothing can come out of a draft area");
    }
}

static int set(lua_State *lua) {
    World *world = run_begin_change(lua);
    Entity *entity = handle_present(lua, 1);
    const char *name = luaL_checkstring(lua, 2);
    const int type = lua_type(lua, 3);
    luaL_argcheck(lua, lua_rawlen(lua, 2) <= NAME_LIMIT && text_is_valid(name), 2,
                  "a name is up to 64 bytes of UTF-8");
    luaL_argcheck(lua,
                  type <= LUA_TBOOLEAN || (type == LUA_TNUMBER && isfinite(lua_tonumber(lua, 3))) ||
                      (type == LUA_TSTRING && lua_rawlen(lua, 3) <= VALUE_LIMIT &&
                       text_is_valid(lua_tostring(lua, 3))),
                  3, "a value is nil, a boolean, a finite number, or up to 1,000 bytes of UTF-8");
    if (type > LUA_TNIL && json_object_size(entity->variables) >= VARIABLE_LIMIT &&
        !json_object_get(entity->variables, name)) {
        return luaL_error(lua, "it has %d variables already", VARIABLE_LIMIT);
    }
    entity_set_variable(world, entity, name,
                        type <= LUA_TNIL        ? NULL
                        : type == LUA_TBOOLEAN  ? json_boolean(lua_toboolean(lua, 3))
                        : type == LUA_TSTRING   ? json_string(lua_tostring(lua, 3))
                        : lua_isinteger(lua, 3) ? json_integer(lua_tointeger(lua, 3))
                                                : json_real(lua_tonumber(lua, 3)));
    return 0;
}

static Effect read_effect(lua_State *lua) {
    Run *run = run_of(lua);
    buffer_truncate(&run->scratch, 0);
    text_add_lower(&run->scratch, luaL_checkstring(lua, 2));
    const Field *field = shape_field(&effect_shape, buffer_text(&run->scratch));
    luaL_argcheck(lua, field && field->rules & FIELD_ALTERNATIVE, 2, "there is no such effect");
    Effect effect = {(int32_t)(field - effect_shape.fields), .wanted = true, .count = 1};
    Error error;
    if (field->type == VALUE_FORMULA) {
        effect.amount = formula_constant(
            &run->arena, fmax(-FORMULA_MAXIMUM, fmin(luaL_checknumber(lua, 3), FORMULA_MAXIMUM)));
    } else if (field->type == VALUE_REFERENCE) {
        effect.subject = handle_definition(lua, 3, field->refers);
    } else if (field->type == VALUE_MONEY) {
        Money *money = arena_allocate(&run->arena, sizeof *money);
        luaL_argcheck(lua,
                      money_parse(run->world->content, luaL_checkstring(lua, 3), money, &error), 3,
                      error.text);
        effect.money = money;
    } else if (field->type == VALUE_LITERAL) {
        effect.text = luaL_checkstring(lua, 3);
        luaL_argcheck(lua, text_is_valid(effect.text), 3, "a sound's name is UTF-8");
    } else {
        luaL_argcheck(lua, field->type == VALUE_FLAG, 2, "a program has its own way to do that");
    }
    return effect;
}

static int apply(lua_State *lua) {
    World *world = run_begin_change(lua);
    const ProgramCall *call = run_of(lua)->call;
    Entity *target = handle_being(lua, 1);
    Effect effect = read_effect(lua);
    require_same_side(lua, call->code->from, target->holder->definition);
    rights_to_apply(lua, &effect, target);
    const size_t made = world->made_in_pass;
    const bool by_self =
        is_mobile(call->self) && call->self->listed && call->self->holder == target->holder;
    int32_t potency = program_potency(call);
    if (!lua_isnoneornil(lua, 4)) {
        potency = (int32_t)fmax(0, fmin(luaL_checknumber(lua, 4), EFFECTIVENESS_LIMIT));
    }
    EffectContext context = effect_context(world, by_self ? call->self : target, target, potency);
    context.named = target;
    context.program = call->code->from;
    effects_run(&(Effects){&effect, 1}, &context);
    rights_note_made(lua, world->made_in_pass - made);
    return 0;
}

static int spawn(lua_State *lua) {
    World *world = run_begin_change(lua);
    Entity *room = handle_present(lua, 1);
    const Kind kind = kind_named(luaL_checkstring(lua, 2));
    luaL_argcheck(lua, is_room(room), 1, "a room is needed");
    luaL_argcheck(lua, kind == KIND_ITEM || kind == KIND_MOBILE, 2, "expected 'item' or 'mobile'");
    const Definition *definition = handle_definition(lua, 3, kind);
    require_space(lua, room, definition);
    require_same_side(lua, run_of(lua)->call->code->from, room->definition);
    rights_to_make(lua, definition);
    rights_note_made(lua, 1);
    handle_push(lua, spawn_one(world, definition, room));
    return 1;
}

// Finishes a transfer, and gives the program true, or else false and why not.
static int finish_transfer(lua_State *lua, Transfer *transfer) {
    const bool done = transfer_finish(transfer);
    lua_pushboolean(lua, done);
    lua_pushstring(lua, done ? NULL : transfer->refusal.text);
    return 2;
}

static void require_no_player_corpse(lua_State *lua, const Entity *entity) {
    for (; is_item(entity); entity = entity->holder) {
        if (item_is_players_corpse(entity)) {
            luaL_error(lua, "a player's corpse is theirs alone");
        }
    }
}

static int move(lua_State *lua) {
    World *world = run_begin_change(lua);
    Entity *item = handle_present(lua, 1);
    Entity *holder = handle_present(lua, 2);
    luaL_argcheck(lua, is_item(item), 1, "an item is needed; 'teleport' moves others");
    luaL_argcheck(lua,
                  !is_item(holder) || holding_limits(world->content, holder, COLLECTION_CONTENTS),
                  2, "it is not a container");
    require_no_player_corpse(lua, item);
    rights_to_take(lua, item);
    require_same_side(lua, entity_room(item)->definition, entity_room(holder)->definition);
    Transfer transfer = {.world = world};
    transfer_move(
        &transfer, item,
        (Place){holder, is_item(holder) ? COLLECTION_CONTENTS : COLLECTION_CARRIED, NULL});
    return finish_transfer(lua, &transfer);
}

static int destroy(lua_State *lua) {
    World *world = run_begin_change(lua);
    Entity *entity = handle_present(lua, 1);
    luaL_argcheck(lua, is_item(entity) || is_mobile(entity), 1,
                  "only an item or a mobile can be destroyed");
    require_no_player_corpse(lua, entity);
    rights_to_take(lua, entity);
    Transfer transfer = {.world = world, .floor = entity_room(entity)};
    transfer_destroy(&transfer, entity);
    return finish_transfer(lua, &transfer);
}

static int pay(lua_State *lua) {
    World *world = run_begin_change(lua);
    Entity *payer = handle_being(lua, 1);
    rights_to_take(lua, payer);
    Money money;
    Error error;
    luaL_argcheck(lua, money_parse(world->content, luaL_checkstring(lua, 2), &money, &error), 2,
                  error.text);
    Transfer transfer = {.world = world, .rounds_change = true};
    transfer_take_money(&transfer, (Place){.holder = payer}, &money);
    return finish_transfer(lua, &transfer);
}

static int door(lua_State *lua) {
    World *world = run_begin_change(lua);
    Entity *room = handle_present(lua, 1);
    luaL_argcheck(lua, is_room(room), 1, "a room is needed");
    const Exit *exit = room_exit(room->definition, luaL_checkstring(lua, 2));
    luaL_argcheck(lua, exit && *exit->door, 2, "there is no door that way");
    door_set(world, room, exit, (DoorState)luaL_checkoption(lua, 3, NULL, door_state_names));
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
    const Exit *exit = room_exit(entity->definition, luaL_checkstring(lua, 2));
    luaL_argcheck(lua, exit && exit->hidden, 2, "there is no hidden exit that way");
    door_set_hidden(world, entity, exit, hidden);
    return 0;
}

static int reveal(lua_State *lua) {
    return set_hidden(lua, false);
}

static int conceal(lua_State *lua) {
    return set_hidden(lua, true);
}

const luaL_Reg act_methods[] = {
    {"set", set}, {"apply", apply}, {"spawn", spawn},   {"move", move},       {"destroy", destroy},
    {"pay", pay}, {"door", door},   {"reveal", reveal}, {"conceal", conceal}, {0}};
