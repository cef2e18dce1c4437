// What a program may not do, as the builder who wrote it may not. Each raises an error.
#include "content/values/premium.h"
#include "rules/effects/effect.h"
#include "rules/programs/run.h"
#include "world/items/holding.h"
#include "world/time/cost.h"
#include "world/world.h"

enum { THINGS_IN_RUN = 1000 };

static bool is_at_home(const ProgramCall *call, const Entity *room) {
    return room->definition->area == call->code->from->area;
}

// Those whom the event is about count as being where it happened.
static bool has_power_over(const ProgramCall *call, const Entity *player) {
    if (!call->code->from->area) {
        return true;
    }
    return is_at_home(call, call->event.room) &&
           (player == call->event.actor || player == call->event.target ||
            is_at_home(call, player->holder));
}

void rights_to_take(lua_State *lua, Entity *from) {
    const ProgramCall *call = run_of(lua)->call;
    const Entity *keeper = holding_keeper(from);
    const bool only_itself = from == call->self && holding_is_empty(from);
    if (is_character(keeper) && !only_itself && !has_power_over(call, keeper)) {
        luaL_error(lua, "a program can take from a player only in its own area");
    }
}

static void find_teleport(const Effect *effect, void *found) {
    if (effect_type(effect) == &effect_teleport) {
        *(bool *)found = true;
    }
}

static void require_power_to_move(lua_State *lua, const Effect *effect, const Entity *target) {
    const ProgramCall *call = run_of(lua)->call;
    bool moves = effect_type(effect) == &effect_teleport;
    if (effect_type(effect)->casts || effect_type(effect) == &effect_state) {
        definition_each_effect(effect->subject, find_teleport, &moves);
    }
    const bool willing = call->event.kind == EVENT_USE && target == call->event.actor;
    if (moves && is_character(target) && !willing && !has_power_over(call, target)) {
        luaL_error(lua, "outside its own area, a program can teleport only the player who uses it");
    }
}

static void require_no_premium(lua_State *lua, const Definition *definition) {
    const Run *run = run_of(lua);
    const Definition *currency = run->call->code->from->area
                                     ? premium_payer(run->world->content, definition).currency
                                     : NULL;
    if (currency && !premium_is_in_code(run->call->code, currency)) {
        luaL_error(lua, "%s pays %s, so an area's program cannot use it", definition->key,
                   as_currency(currency)->name);
    }
}

static bool is_unprompted(const ProgramCall *call) {
    return !call->event.actor || !is_character(call->event.actor);
}

void rights_to_make(lua_State *lua, const Definition *definition) {
    const Run *run = run_of(lua);
    require_no_premium(lua, definition);
    if (run->made >= THINGS_IN_RUN) {
        luaL_error(lua, "it made too much; the limit is %d things", THINGS_IN_RUN);
    }
    if (is_unprompted(run->call) &&
        !cost_may_make(run->world, cost_of_area(run->world, run->call->code->from->area)->things)) {
        luaL_error(lua,
                   "by themselves, an area's programs can make %d things, and then %d a second",
                   THINGS_AT_ONCE, THINGS_A_SECOND);
    }
}

void rights_note_made(lua_State *lua, size_t count) {
    Run *run = run_of(lua);
    run->made += count;
    if (is_unprompted(run->call)) {
        cost_note_made(run->world, &cost_of_area(run->world, run->call->code->from->area)->things,
                       count);
    }
}

void rights_to_apply(lua_State *lua, const Effect *effect, const Entity *target) {
    const Money premium = premium_part(effect->money);
    EACH (coins, premium) {
        if (!premium_is_in_code(run_of(lua)->call->code, coins->currency)) {
            luaL_error(lua,
                       "only a program that an admin has written can pay %s, naming it in full",
                       as_currency(coins->currency)->name);
        }
    }
    require_power_to_move(lua, effect, target);
    if (effect_type(effect) == &effect_give || effect_type(effect) == &effect_draw ||
        effect_type(effect)->casts) {
        rights_to_make(lua, effect->subject);
    } else if (effect->subject && effect_type(effect) != &effect_teleport) {
        require_no_premium(lua, effect->subject);
    }
}
