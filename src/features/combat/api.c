// What programs can do in a fight.
#include "ability.h"
#include "blow.h"
#include "content/kinds/skill.h"
#include "fight.h"
#include "rules/beings/skill.h"
#include "rules/programs/run.h"
#include "world/beings/being.h"
#include "world/world.h"

#include <math.h>

extern const EffectType effect_cast;

static Entity *fighter_of(lua_State *lua) {
    run_begin_change(lua);
    Entity *mobile = handle_being(lua, 1);
    luaL_argcheck(lua, is_mobile(mobile), 1, "a program cannot fight for a player");
    return mobile;
}

static int attack(lua_State *lua) {
    Entity *mobile = fighter_of(lua);
    Entity *target = handle_being(lua, 2);
    rights_to_reach(lua, target);
    lua_pushboolean(lua, mobile->holder == target->holder &&
                             fight_attack(run_of(lua)->world, mobile, target));
    return 1;
}

static Effect casting_of(const Definition *skill) {
    return (Effect){
        (int32_t)(shape_field(&effect_shape, effect_cast.field.name) - effect_shape.fields),
        .subject = skill};
}

// A room has no body to cast with, so its spell works as if the target had brought it on.
static int cast_from_room(lua_State *lua) {
    World *world = run_begin_change(lua);
    const Definition *skill = handle_definition(lua, 2, KIND_SKILL);
    Entity *target = handle_being(lua, 3);
    const double potency = luaL_checknumber(lua, 4);
    const Effect effect = casting_of(skill);
    rights_to_cross(lua, run_of(lua)->call->code->from, target->holder->definition);
    rights_to_apply(lua, &effect, target);
    const size_t made = world->made_in_pass;
    EffectContext context =
        effect_context(world, target, target, (int32_t)fmax(0, fmin(potency, EFFECTIVENESS_LIMIT)));
    context.in_skill = true;
    context.program = run_of(lua)->call->code->from;
    effects_run(&as_skill(skill)->effects, &context);
    rights_note_made(lua, world->made_in_pass - made);
    lua_pushboolean(lua, true);
    return 1;
}

static int cast(lua_State *lua) {
    if (is_room(handle_present(lua, 1))) {
        return cast_from_room(lua);
    }
    World *world = run_of(lua)->world;
    Entity *mobile = fighter_of(lua);
    const Definition *skill = handle_definition(lua, 2, KIND_SKILL);
    Entity *target = lua_isnoneornil(lua, 3) ? NULL : handle_being(lua, 3);
    const double potency = luaL_optnumber(lua, 4, skill_effectiveness(world, mobile, skill));
    const Effect effect = casting_of(skill);
    luaL_argcheck(lua, skill_has_effects(skill), 2, "a spell or a technique is needed");
    rights_to_cross(lua, run_of(lua)->call->code->from, mobile->holder->definition);
    rights_to_visit(lua, mobile->holder);
    const Entity *foe = being_foe(world, mobile);
    rights_to_apply(lua, &effect, target ? target : foe ? foe : mobile);
    const size_t made = world->made_in_pass;
    const bool done = (!target || target->holder == mobile->holder) &&
                      ability_force(world, mobile, skill, (Aiming){.being = target},
                                    (int32_t)fmax(0, fmin(potency, EFFECTIVENESS_LIMIT)));
    rights_note_made(lua, world->made_in_pass - made);
    lua_pushboolean(lua, done);
    return 1;
}

static int damage(lua_State *lua) {
    World *world = run_begin_change(lua);
    const Run *run = run_of(lua);
    Entity *target = handle_being(lua, 1);
    double amount = fmax(0, fmin(luaL_checknumber(lua, 2), INT32_MAX));
    Entity *attacker = lua_isnoneornil(lua, 3) ? NULL : handle_being(lua, 3);
    luaL_argcheck(lua, !attacker || (attacker != target && attacker->holder == target->holder), 3,
                  "another in the same room is needed");
    rights_to_reach(lua, target);
    rights_to_cross(lua, run->call->code->from, target->holder->definition);
    if (!rights_have_power(run, target)) {
        amount = fmin(amount, being_gauge(world, target, VITAL_HP).now - 1);
    }
    if (is_mobile(target) && amount >= being_gauge(world, target, VITAL_HP).now) {
        rights_to_make(lua, target->definition);
        rights_note_made(lua, 1);
    }
    lua_pushboolean(lua, !blow_wound(world, attacker, target, (int32_t)amount));
    return 1;
}

const Api combat_api[] = {
    {"attack", API_METHOD, attack, "target: Entity", "boolean",
     .help = "Has a mobile start a fight, if they are together."},
    {"cast", API_METHOD, cast, "skill: string, target?: Entity, E?: integer", "boolean",
     "Has a mobile use a spell or a technique at once, known or not, and for no mana. A room needs "
     "`target` and `E`, and casts as if the target had brought it on.",
     .takes = KIND_SKILL},
    {"damage", API_METHOD, damage, "amount: integer, by?: Entity", "boolean",
     .help = "Takes just so many hit points, without a word, and returns whether that killed. "
             "Outside the program's area a player keeps the last."},
    {0},
};
