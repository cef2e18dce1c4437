// What programs can read of a battle, and do in one.
#include "battle.h"
#include "rules/effects/effect.h"
#include "rules/programs/run.h"

#include <math.h>

static void set_number(lua_State *lua, const char *name, lua_Integer number) {
    lua_pushinteger(lua, number);
    lua_setfield(lua, -2, name);
}

static int fighter(lua_State *lua) {
    const Entity *owner = handle_being(lua, 1);
    const Battle *battle = battle_of(run_of(lua)->world, owner);
    if (!battle) {
        lua_pushnil(lua);
        return 1;
    }
    const Fighter *active = duel_active(&battle->duel, battle_side(battle, owner));
    lua_newtable(lua);
    lua_pushstring(lua, active->name);
    lua_setfield(lua, -2, "name");
    set_number(lua, "hp", active->hp);
    set_number(lua, "max_hp", duel_max_hp(active));
    set_number(lua, "turn", battle->duel.turn);
    return 1;
}

// Only a turn can end a battle, so this never takes the last hit point.
static int apply_to_fighter(lua_State *lua) {
    World *world = run_begin_change(lua);
    Run *run = run_of(lua);
    const Entity *owner = handle_being(lua, 1);
    Effect effect = act_read_effect(lua);
    luaL_argcheck(lua, effect_type(&effect)->any_venue, 2, "that does nothing to a creature");
    rights_to_reach(lua, owner);
    Battle *battle = battle_of(world, owner);
    if (battle) {
        const size_t side = battle_side(battle, owner);
        Variables variables = {{0}};
        variables.values[VARIABLE_EFFECTIVENESS] = run->call->potency;
        if (effect_type(&effect) == &effect_damage) {
            effect.amount = formula_constant(
                &run->arena, fmin(lua_tonumber(lua, 3), duel_active(&battle->duel, side)->hp - 1));
        }
        duel_apply(&battle->duel, side, &(Effects){&effect, 1}, &variables);
        battle_tell(battle, false);
    }
    lua_pushboolean(lua, battle != NULL);
    return 1;
}

const Api battle_api[] = {
    {"fighter", API_METHOD, fighter, "",
     "{name: string, hp: integer, max_hp: integer, turn: integer}?",
     .help = "The creature that it has out in a battle."},
    {"apply_to_fighter", API_METHOD, apply_to_fighter, "effect: string, value?: any", "boolean",
     .help = "Runs `heal`, `damage`, `state`, `cure` or `cleanse` on that creature, which keeps "
             "its last hit point."},
    {0},
};
