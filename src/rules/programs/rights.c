// What a program may not do, as the builder who wrote it may not. Each raises an error.
#include "content/values/premium.h"
#include "internal.h"
#include "rules/effects/effect.h"
#include "world/items/holding.h"
#include "world/time/cost.h"
#include "world/world.h"

#include <string.h>

enum { THINGS_IN_RUN = 1000, ACTS_ABROAD_LIMIT = 10 };

static bool is_at_home(const ProgramCall *call, const Entity *room) {
    return !code_confines(call->code) ||
           (room && room->definition->area == code_confines(call->code));
}

static bool is_party(const ProgramCall *call, const Entity *player) {
    return player == call->event.actor || player == call->event.target;
}

static bool is_player_or_pet(const Entity *entity) {
    return is_character(entity) || (is_mobile(entity) && entity->being.owner);
}

// Until a program waits, it must have been set off at home; and then those whom the event is about
// count as being where it happened.
bool rights_have_power(const Run *run, const Entity *being) {
    const ProgramCall *call = run->call;
    if (!is_player_or_pet(being)) {
        return true;
    }
    if (run->has_waited || !call->event.room) {
        return is_at_home(call, being->holder);
    }
    return is_at_home(call, call->event.room) &&
           (is_party(call, being) || is_at_home(call, being->holder));
}

// Whether a room is the program's own, or the one where it has been set off or `self` now is.
static bool is_near(const Run *run, const Entity *room) {
    const ProgramCall *call = run->call;
    bool near = is_at_home(call, room) || room == call->event.room ||
                (call->self && !is_character(call->self) && entity_room(call->self) == room);
    EACH_IN (player, run->reached) {
        near = near || (*player)->holder == room;
    }
    return near;
}

void rights_count_abroad(lua_State *lua) {
    if (++run_of(lua)->acts_abroad > ACTS_ABROAD_LIMIT) {
        luaL_error(lua, "it can follow a player out of its own area only %d times",
                   ACTS_ABROAD_LIMIT);
    }
}

void rights_to_visit(lua_State *lua, const Entity *room) {
    const Run *run = run_of(lua);
    const Event *event = &run->call->event;
    if (is_near(run, room)) {
        return;
    }
    if (!(event->actor && entity_room(event->actor) == room) &&
        !(event->target && entity_room(event->target) == room)) {
        luaL_error(lua, "outside its own area, a program can do that only where it has been met");
    }
    if (run->has_waited) {
        rights_count_abroad(lua);
    }
}

void rights_to_reach(lua_State *lua, const Entity *being) {
    if (is_player_or_pet(being)) {
        rights_to_visit(lua, being->holder);
        arrput(run_of(lua)->reached, being);
    }
}

// Whether an item is in a vault, a pack, the post or on sale, however deep.
static bool is_in_storage(Entity *entity) {
    for (; is_item(entity); entity = entity->holder) {
        const Collection collection = entity->item.collection;
        if (collection == COLLECTION_VAULT || collection == COLLECTION_PACK ||
            collection == COLLECTION_KEPT) {
            return true;
        }
    }
    return holding_is_put_away(entity);
}

void rights_to_take(lua_State *lua, Entity *from) {
    const Run *run = run_of(lua);
    const bool only_itself = from == run->call->self && holding_is_empty(from);
    if (is_in_storage(from) && (!only_itself || holding_is_put_away(from))) {
        luaL_error(lua, "a program cannot take from a vault, a pack, the post or a market");
    }
    if (!only_itself && !rights_have_power(run, holding_keeper(from))) {
        luaL_error(lua, "a program can take from a player only in its own area");
    }
}

void rights_to_move(lua_State *lua, const Entity *being) {
    const Run *run = run_of(lua);
    const Event *event = &run->call->event;
    const bool willing =
        (event->kind == EVENT_USE || (event->kind == EVENT_COMMAND && event->item)) &&
        being == event->actor;
    if (rights_have_power(run, being)) {
        return;
    }
    if (!willing) {
        luaL_error(lua, "outside its own area, a program can teleport only the player who uses it");
    }
    if (run->has_waited) {
        rights_count_abroad(lua);
    }
}

void rights_to_alter(lua_State *lua, Entity *entity) {
    const Run *run = run_of(lua);
    const Definition *area = run->call->code->from->area;
    const bool own = entity->definition->area == area || entity == run->call->self;
    if (!own && (!is_at_home(run->call, entity_room(entity)) || is_in_storage(entity))) {
        luaL_error(lua, "a program can alter only what its own area defines, or has in it");
    }
}

void rights_to_cross(lua_State *lua, const Definition *from, const Definition *to) {
    if (definition_is_draft(from) && !definition_is_draft(to)) {
        luaL_error(lua, "nothing can come out of a draft area");
    }
}

static void find_teleport(const Effect *effect, void *found) {
    if (effect_type(effect)->moves) {
        *(bool *)found = true;
    }
}

static bool moves_target(const Effect *effect) {
    bool moves = effect_type(effect)->moves;
    if (effect_type(effect)->casts || effect_type(effect) == &effect_state) {
        definition_each_effect(effect->subject, find_teleport, &moves);
    }
    return moves;
}

// Only an admin can write such code into a definition; but a builder can `eval` it, or change a
// library that it requires.
static bool may_pay(const Run *run, const Definition *currency) {
    EACH_IN (library, run->required) {
        if (strchr(library->key, ':')) {
            return false;
        }
    }
    return !run->call->code->unchecked && premium_is_in_code(run->call->code, currency);
}

static void require_no_premium(lua_State *lua, const Definition *definition) {
    const Run *run = run_of(lua);
    const Definition *currency = run->call->code->from->area
                                     ? premium_payer(run->world->content, definition).currency
                                     : NULL;
    if (currency && !may_pay(run, currency)) {
        luaL_error(lua, "%s pays %s, so an area's program cannot use it", definition->key,
                   as_currency(currency)->name);
    }
}

static bool is_unprompted(const Run *run) {
    return run->has_waited || !run->call->event.actor || !is_character(run->call->event.actor);
}

void rights_to_make(lua_State *lua, const Definition *definition) {
    const Run *run = run_of(lua);
    require_no_premium(lua, definition);
    if (run->made >= THINGS_IN_RUN) {
        luaL_error(lua, "it made too much; the limit is %d things", THINGS_IN_RUN);
    }
    if (is_unprompted(run) &&
        !cost_may_make(run->world, cost_of_area(run->world, run->call->code->from->area)->things)) {
        luaL_error(lua,
                   "by themselves, an area's programs can make %d things, and then %d a second",
                   THINGS_AT_ONCE, THINGS_A_SECOND);
    }
}

void rights_note_made(lua_State *lua, size_t count) {
    Run *run = run_of(lua);
    run->made += count;
    if (is_unprompted(run)) {
        cost_note_made(run->world, &cost_of_area(run->world, run->call->code->from->area)->things,
                       count);
    }
}

void rights_to_apply(lua_State *lua, const Effect *effect, const Entity *target) {
    const Money premium = premium_part(effect->money);
    EACH (coins, premium) {
        if (!may_pay(run_of(lua), coins->currency)) {
            luaL_error(lua,
                       "only a program that an admin has written can pay %s, naming it in full",
                       as_currency(coins->currency)->name);
        }
    }
    const EffectType *type = effect_type(effect);
    if (type != &effect_money && type != &effect_give && type != &effect_experience) {
        rights_to_reach(lua, target);
    }
    if (type->takes && !rights_have_power(run_of(lua), target)) {
        luaL_error(lua, "a program can take from a player only in its own area");
    }
    if (moves_target(effect)) {
        rights_to_move(lua, target);
    }
    if (type->field.rules & FIELD_YIELDS || type->casts) {
        rights_to_make(lua, effect->subject);
    } else if (effect->subject && type != &effect_teleport) {
        require_no_premium(lua, effect->subject);
    }
}
