// What a program can change. Each is a whole rule, and stands if the program later fails.
#include "base/text.h"
#include "content/kinds/item.h"
#include "internal.h"
#include "rules/effects/effect.h"
#include "rules/items/container.h"
#include "rules/items/equipment.h"
#include "rules/items/transfer.h"
#include "rules/programs/event.h"
#include "rules/programs/program.h"
#include "rules/rooms/movement.h"
#include "world/beings/being.h"
#include "world/items/holding.h"
#include "world/items/item.h"
#include "world/world.h"

#include <math.h>

enum { LINE_LIMIT = 1000, NAME_LIMIT = 100, DESCRIPTION_LIMIT = 4000 };

Effect act_read_effect(lua_State *lua) {
    Run *run = run_of(lua);
    buffer_truncate(&run->scratch, 0);
    text_add_lower(&run->scratch, luaL_checkstring(lua, 2));
    const Field *field = shape_field(&effect_shape, buffer_text(&run->scratch));
    luaL_argcheck(lua, field && field->rules & FIELD_ALTERNATIVE, 2, "there is no such effect");
    Effect effect = {(int32_t)(field - effect_shape.fields), .wanted = true, .count = 1};
    if (field->type == VALUE_FORMULA) {
        effect.amount = formula_constant(
            &run->arena, fmax(-FORMULA_MAXIMUM, fmin(luaL_checknumber(lua, 3), FORMULA_MAXIMUM)));
    } else if (field->type == VALUE_REFERENCE) {
        effect.subject = handle_definition(lua, 3, field->refers);
    } else if (field->type == VALUE_MONEY) {
        effect.money = handle_money(lua, 3);
    } else if (field->type == VALUE_CHOICE) {
        effect.choice = luaL_checkoption(lua, 3, NULL, field->choices);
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
    Effect effect = act_read_effect(lua);
    rights_to_cross(lua, call->code->from, target->holder->definition);
    rights_to_apply(lua, &effect, target);
    const size_t made = world->made_in_pass;
    const bool by_self = call->self && is_mobile(call->self) && call->self->listed &&
                         call->self->holder == target->holder;
    int32_t potency = call->potency;
    if (!lua_isnoneornil(lua, 4)) {
        potency = (int32_t)fmax(0, fmin(luaL_checknumber(lua, 4), EFFECTIVENESS_LIMIT));
    }
    EffectContext context = effect_context(world, by_self ? call->self : target, target, potency);
    context.aim.being = target;
    context.program = call->code->from;
    effects_run(&(Effects){&effect, 1}, &context);
    rights_note_made(lua, world->made_in_pass - made);
    return 0;
}

// Finishes a transfer, and gives the program true, or else false and why not.
static int finish_transfer(lua_State *lua, Transfer *transfer) {
    const bool done = transfer_finish(transfer);
    lua_pushboolean(lua, done);
    if (done) {
        lua_pushnil(lua);
    } else {
        handle_push_plain(lua, transfer->refusal.text);
    }
    return 2;
}

static void require_no_player_corpse(lua_State *lua, const Entity *entity) {
    for (; is_item(entity); entity = entity->holder) {
        if (item_is_players_corpse(entity)) {
            luaL_error(lua, "a player's corpse is theirs alone");
        }
    }
}

static int move_being(lua_State *lua, Entity *being) {
    World *world = run_of(lua)->world;
    const Entity *room = handle_room(lua, 2);
    rights_to_move(lua, being);
    rights_to_reach(lua, being);
    if (is_mobile(being)) {
        rights_to_cross(lua, being->holder->definition, room->definition);
    }
    if (being->holder != room) {
        movement_put(world, being, room->definition, "", "");
    }
    lua_pushboolean(lua, being->holder == room);
    lua_pushstring(lua, being->holder == room ? NULL : "That place is closed just now.");
    entity_mark(world, being, MARK_NOW);
    return 2;
}

static int move(lua_State *lua) {
    World *world = run_begin_change(lua);
    Entity *item = handle_present(lua, 1);
    if (is_being(item)) {
        return move_being(lua, item);
    }
    Entity *holder = handle_present(lua, 2);
    luaL_argcheck(lua, is_item(item), 1, "a room cannot be moved");
    luaL_argcheck(lua, !is_item(holder) || container_is(holder), 2, "it is not a container");
    require_no_player_corpse(lua, item);
    rights_to_take(lua, item);
    rights_to_cross(lua, entity_room(item)->definition, entity_room(holder)->definition);
    Transfer transfer = {.world = world, .ignores_curses = true, .ignores_fixing = true};
    Place place = {holder, is_item(holder) ? COLLECTION_CONTENTS : COLLECTION_CARRIED, NULL};
    if (!lua_isnoneornil(lua, 3)) {
        luaL_argcheck(lua, is_being(holder), 3, "only a player or a mobile has slots");
        rights_to_take(lua, holder);
        place = (Place){holder, COLLECTION_WORN,
                        equipment_slot_named(world, holder, item, luaL_checkstring(lua, 3))};
        if (!place.slot) {
            lua_pushboolean(lua, false);
            lua_pushliteral(lua, "It does not go there, or something is in the way.");
            return 2;
        }
    }
    transfer_move(&transfer, item, place);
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
    Entity *receiver = lua_isnoneornil(lua, 3) ? NULL : handle_being(lua, 3);
    rights_to_take(lua, payer);
    const Money *money = handle_money(lua, 2);
    if (receiver) {
        luaL_argcheck(lua, receiver != payer, 3, "another is needed");
        rights_to_cross(lua, payer->holder->definition, receiver->holder->definition);
    }
    Transfer transfer = {.world = world, .rounds_change = true};
    transfer_take_money(&transfer, (Place){.holder = payer}, money);
    if (receiver) {
        transfer_give_money(&transfer, (Place){.holder = receiver}, money);
    }
    return finish_transfer(lua, &transfer);
}

// Returns the second argument, a command line, as printable text that is kept in `arena`.
static const char *read_line(lua_State *lua, Arena *arena) {
    Buffer *scratch = &run_of(lua)->scratch;
    const char *line = luaL_checkstring(lua, 2);
    luaL_argcheck(lua, lua_rawlen(lua, 2) <= LINE_LIMIT, 2, "a line is up to 1,000 bytes");
    buffer_truncate(scratch, 0);
    text_add_printable(scratch, line);
    return arena_copy_text(arena, buffer_text(scratch));
}

// A being that died while the program waited is skipped, with no error.
static int act(lua_State *lua) {
    World *world = run_begin_change(lua);
    Run *run = run_of(lua);
    const char *line = read_line(lua, &world->pass_texts);
    if (run->has_waited && !handle_any(lua, 1)) {
        return 0;
    }
    Entity *being = handle_being(lua, 1);
    rights_to_reach(lua, being);
    rights_to_cross(lua, run->call->code->from, being->holder->definition);
    program_queue(world, (ProgramCall){run->call->code, run->call->trigger, being, .line = line,
                                       .evaluator = run->call->evaluator});
    return 0;
}

// A word that is no command may be one that a `command` program has among its words.
static void offer_to_programs(Run *run, Entity *being, const char *line) {
    Buffer word = {0};
    text_next_word(&line, &word);
    Buffer lower = {0};
    text_add_lower(&lower, buffer_text(&word));
    event_happened(run->world,
                   &(Event){EVENT_COMMAND, being, .room = being->holder,
                            .text = text_skip_spaces(line), .command = buffer_text(&lower),
                            .word = buffer_text(&lower), .must_be_named = true});
    buffer_free(&word);
    buffer_free(&lower);
}

static int perform(lua_State *lua) {
    World *world = run_begin_change(lua);
    Run *run = run_of(lua);
    const char *line = read_line(lua, &run->arena);
    Entity *being = handle_being(lua, 1);
    rights_to_reach(lua, being);
    rights_to_cross(lua, run->call->code->from, being->holder->definition);
    Error error;
    const bool done = program_act_line(world, run->call->code, being, line, &error);
    if (!done && rights_have_power(run, being)) {
        offer_to_programs(run, being, line);
    }
    lua_pushboolean(lua, done);
    lua_pushstring(lua, done ? NULL : error.text);
    return 2;
}

static int adjust(lua_State *lua) {
    World *world = run_begin_change(lua);
    Entity *being = handle_being(lua, 1);
    const int stat = text_index(variable_names, luaL_checkstring(lua, 2));
    const int vital = text_index(vital_names, lua_tostring(lua, 2));
    const int64_t change = (int64_t)fmax(-INT32_MAX, fmin(luaL_checknumber(lua, 3), INT32_MAX));
    luaL_argcheck(lua, vital >= 0 || (stat >= 0 && stat < STAT_COUNT), 2, "there is no such stat");
    luaL_argcheck(lua, is_mobile(being) || !code_confines(run_of(lua)->call->code), 1,
                  "only a game-wide or trusted program can change a player's stats");
    rights_to_cross(lua, run_of(lua)->call->code->from, being->holder->definition);
    if (is_mobile(being)) {
        rights_to_alter(lua, being);
    }
    if (vital >= 0) {
        being_set_vital(world, being, (Vital)vital,
                        being_gauge(world, being, (Vital)vital).now + change, MARK_NOW);
    } else {
        being_set_stat(world, being, (Stat)stat, being_stat(world, being, (Stat)stat) + change,
                       MARK_NOW);
    }
    return 0;
}

// Returns the second argument as a literal text of some lines, or of one; NULL for nil.
static const char *own_text(lua_State *lua, size_t most, bool lines) {
    Run *run = run_of(lua);
    if (lua_isnoneornil(lua, 2)) {
        return NULL;
    }
    char *rest = arena_copy_text(&run->arena, luaL_checkstring(lua, 2));
    buffer_truncate(&run->scratch, 0);
    while (rest && lua_rawlen(lua, 2) <= most) {
        text_add_printable(&run->scratch, strsep(&rest, lines ? "\n" : ""));
        buffer_add(&run->scratch, rest ? "\n" : "");
    }
    if (!*text_skip_spaces(buffer_text(&run->scratch))) {
        luaL_argerror(lua, 2, lua_pushfstring(lua, "from 1 to %d bytes are needed", (int)most));
    }
    return buffer_text(&run->scratch);
}

static Entity *entity_to_alter(lua_State *lua) {
    run_begin_change(lua);
    Entity *entity = handle_present(lua, 1);
    luaL_argcheck(lua, !is_character(entity), 1, "a player's name and description are their own");
    require_no_player_corpse(lua, entity);
    rights_to_alter(lua, entity);
    return entity;
}

static int rename_entity(lua_State *lua) {
    Entity *entity = entity_to_alter(lua);
    entity_set_name(run_of(lua)->world, entity, own_text(lua, NAME_LIMIT, false));
    return 0;
}

static int describe(lua_State *lua) {
    Entity *entity = entity_to_alter(lua);
    entity_set_description(run_of(lua)->world, entity, own_text(lua, DESCRIPTION_LIMIT, true));
    return 0;
}

const Api act_api[] = {
    {"act", API_METHOD, act, "line: string",
     .help = "Has a mobile or a player [do a command](programs.md#acting), once this program has "
             "ended or begun to wait."},
    {"perform", API_METHOD, perform, "line: string", "boolean, string?",
     .help = "Does as `act`, but at once. False, and why, if it is no command that they can be "
             "made to do; `command` programs then hear it."},
    {"adjust", API_METHOD, adjust, "stat: string, change: integer",
     .help =
         "Adds for good to a being's own `level`, stat, `alignment`, `hunger`, `hp` or the like."},
    {"apply", API_METHOD, apply, "effect: string, value?: any, E?: integer",
     .help = "Runs one [effect](reference.md#effect) on a player or a mobile: `actor:apply('give', "
             "'key')`."},
    {"move", API_METHOD, move, "holder: Entity, slot?: string", "boolean, string?",
     .help = "Puts an item anywhere, worn if a free slot is named, or a being in a room, and tells "
             "no onlooker; a player is shown the room. False, and why, if it cannot."},
    {"destroy", API_METHOD, destroy, "", "boolean, string?",
     .help = "Destroys an item or a mobile. What it holds falls to the floor."},
    {"pay", API_METHOD, pay, "money: string, receiver?: Entity", "boolean, string?",
     .help = "Takes money from it, if it has so much, and gives that to any receiver."},
    {"rename", API_METHOD, rename_entity, "name: string?",
     .help = "Gives this one room, item or mobile a name of its own; nil takes that away."},
    {"describe", API_METHOD, describe, "text: string?", .help = "Likewise, a description."},
    {0},
};
