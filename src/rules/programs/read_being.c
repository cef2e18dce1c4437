// What a program can read of a player or a mobile.
#include "base/text.h"
#include "content/kinds/mobile.h"
#include "internal.h"
#include "rules/beings/group.h"
#include "rules/beings/skill.h"
#include "world/beings/being.h"
#include "world/beings/character.h"
#include "world/beings/traits.h"
#include "world/items/holding.h"
#include "world/perception.h"

#include <string.h>

static int read_stat(lua_State *lua) {
    Variables variables;
    being_variables(run_of(lua)->world, read_owner(lua, is_being), &variables);
    lua_pushinteger(
        lua, (lua_Integer)variables.values[text_index(variable_names, lua_tostring(lua, 2))]);
    return 1;
}

static int read_vital(lua_State *lua) {
    const char *name = lua_tostring(lua, 2);
    const bool most = text_starts_with(name, "max_");
    const Vital vital = (Vital)text_index(vital_names, name + (most ? strlen("max_") : 0));
    const Gauge gauge = being_gauge(run_of(lua)->world, read_owner(lua, is_being), vital);
    lua_pushinteger(lua, most ? gauge.most : gauge.now);
    return 1;
}

static int read_race(lua_State *lua) {
    return handle_push_key(
        lua, traits_race_or_class(run_of(lua)->world, read_owner(lua, is_being), CHOSEN_RACE));
}

static int read_class(lua_State *lua) {
    return handle_push_key(
        lua, traits_race_or_class(run_of(lua)->world, read_owner(lua, is_being), CHOSEN_CLASS));
}

static int read_position(lua_State *lua) {
    lua_pushstring(lua, posture_names[read_owner(lua, is_being)->being.posture]);
    return 1;
}

static int read_pronoun(lua_State *lua) {
    lua_pushstring(lua, pronoun_names[being_pronoun(read_owner(lua, is_being))]);
    return 1;
}

static int read_master(lua_State *lua) {
    handle_push(lua, being_master(run_of(lua)->world, read_owner(lua, is_being)));
    return 1;
}

static int read_foe(lua_State *lua) {
    handle_push(lua, being_foe(run_of(lua)->world, read_owner(lua, is_being)));
    return 1;
}

static int read_leader(lua_State *lua) {
    handle_push(lua, entity_find(run_of(lua)->world, read_owner(lua, is_being)->being.leader));
    return 1;
}

static int read_group(lua_State *lua) {
    Run *run = run_of(lua);
    read_owner(lua, is_being);
    run->entities = group_members(run->world, handle_present(lua, 1));
    handle_push_list(lua);
    return 1;
}

static int read_home(lua_State *lua) {
    handle_push(lua, read_owner(lua, is_being)->being.home);
    return 1;
}

static int read_states(lua_State *lua) {
    const Affect *affects = read_owner(lua, is_being)->being.affects;
    lua_newtable(lua);
    EACH_IN (affect, affects) {
        handle_push_key(lua, affect->state);
        lua_rawseti(lua, -2, affect - affects + 1);
    }
    return 1;
}

static int read_skills(lua_State *lua) {
    const Entity *being = read_owner(lua, is_being);
    lua_newtable(lua);
    EACH_IN (skill, content_all(run_of(lua)->world->content, KIND_SKILL)) {
        if (skill_is_known(being, *skill)) {
            handle_push_key(lua, *skill);
            lua_rawseti(lua, -2, (lua_Integer)lua_rawlen(lua, -2) + 1);
        }
    }
    interpreter_check_time(lua);
    return 1;
}

static int knows(lua_State *lua) {
    const Entity *being = handle_being(lua, 1);
    lua_pushboolean(lua, skill_is_known(being, handle_definition(lua, 2, KIND_SKILL)));
    return 1;
}

static int skill(lua_State *lua) {
    const Entity *being = handle_being(lua, 1);
    const Definition *subject = handle_definition(lua, 2, KIND_SKILL);
    lua_pushinteger(lua, skill_is_known(being, subject)
                             ? skill_effectiveness(run_of(lua)->world, being, subject)
                             : 0);
    return 1;
}

static int affected(lua_State *lua) {
    const Entity *being = handle_being(lua, 1);
    lua_pushboolean(lua, traits_affect(being, handle_definition(lua, 2, KIND_STATE)) != NULL);
    return 1;
}

static int sees(lua_State *lua) {
    const Entity *being = handle_being(lua, 1);
    lua_pushboolean(lua, can_see(being, handle_present(lua, 2)));
    return 1;
}

static int ignores(lua_State *lua) {
    const Entity *being = handle_being(lua, 1);
    lua_pushboolean(lua, being_ignores(being, handle_being(lua, 2)));
    return 1;
}

static int worn(lua_State *lua) {
    const Entity *being = handle_being(lua, 1);
    handle_push(lua, holding_in_slot(being, COLLECTION_WORN, luaL_checkstring(lua, 2)));
    return 1;
}

// clang-format off
const Api read_being_api[] = {
    {"level", API_PROPERTY, read_stat, .returns = "integer", .help = "A player's or a mobile's, as are those that follow."},
#define X(name, word, label, least, most, initial) \
    {word, API_PROPERTY, read_stat, .returns = "integer", .help = label ", with gear and states."},
    STATS(X)
#undef X
#define X(name, word, label) \
    {word, API_PROPERTY, read_vital, .returns = "integer", .help = "Its " label " now."}, \
    {"max_" word, API_PROPERTY, read_vital, .returns = "integer", .help = "Its " label " when whole."},
    VITALS(X)
#undef X
    // clang-format on
    {"alignment", API_PROPERTY, read_stat, .returns = "integer",
     .help = "From -1000, evil, to 1000."},
    {"hunger", API_PROPERTY, read_stat, .returns = "integer", .help = "From 0 to 100."},
    {"thirst", API_PROPERTY, read_stat, .returns = "integer", .help = "From 0 to 100."},
    {"experience", API_PROPERTY, read_stat, .returns = "integer", .help = "Since the last level."},
    {"race", API_PROPERTY, read_race, .returns = "string?", .help = "The id of a player's."},
    {"class", API_PROPERTY, read_class, .returns = "string?", .help = "The id of a player's."},
    {"pronoun", API_PROPERTY, read_pronoun, .returns = "string",
     .help = "`they`, `he`, `she` or `it`."},
    {"master", API_PROPERTY, read_master, .returns = "Entity?",
     .help = "Whose pet or charmed follower a mobile is."},
    {"position", API_PROPERTY, read_position, .returns = "string",
     .help = "`standing`, `sitting`, `resting` or `sleeping`."},
    {"foe", API_PROPERTY, read_foe, .returns = "Entity?", .help = "Whom it is fighting."},
    {"leader", API_PROPERTY, read_leader, .returns = "Entity?", .help = "Whom it follows."},
    {"group", API_PROPERTY, read_group, .returns = "Entity[]",
     .help = "Its group, leader first; or itself alone."},
    {"home", API_PROPERTY, read_home, .returns = "Entity?",
     .help = "The room that spawned a mobile."},
    {"states", API_PROPERTY, read_states, .returns = "string[]",
     .help = "The ids of those that it is in."},
    {"skills", API_PROPERTY, read_skills, .returns = "string[]",
     .help = "The ids of those that it knows."},
    {"knows", API_METHOD, knows, "skill: string", "boolean", "Whether it knows a skill.",
     .takes = KIND_SKILL},
    {"skill", API_METHOD, skill, "skill: string", "integer",
     "Its effectiveness at a skill; 0 if that is not known.", .takes = KIND_SKILL},
    {"affected", API_METHOD, affected, "state: string", "boolean", "Whether it is in a state.",
     .takes = KIND_STATE},
    {"sees", API_METHOD, sees, "other: Entity", "boolean",
     .help = "Whether it can [see](senses.md) another."},
    {"ignores", API_METHOD, ignores, "other: Entity", "boolean",
     .help = "Whether a player has chosen to hear nothing from another."},
    {"worn", API_METHOD, worn, "slot: string", "Entity?", .help = "What it has in a slot."},
    {0},
};
