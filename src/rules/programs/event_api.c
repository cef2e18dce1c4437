// What a program is told of its event, and its say in what comes of that.
#include "base/text.h"
#include "internal.h"
#include "world/message.h"
#include "world/rooms/calendar.h"
#include "world/world.h"

static int forbid(lua_State *lua) {
    Run *run = run_of(lua);
    if (run->may_change) {
        return luaL_error(lua, "only a before_ program can forbid");
    }
    const char *why = lua_isnoneornil(lua, 1) ? N_("You can't do that.") : speech_text(lua, 1);
    if (!run->forbids) {
        speech_refuse(run->world, &run->call->event, why);
    }
    run->forbids = true;
    return 0;
}

static int pass(lua_State *lua) {
    Run *run = run_of(lua);
    if (run->call->event.kind != EVENT_COMMAND || run->has_waited) {
        return luaL_error(lua, "only a 'command' trigger can pass, and only before it waits");
    }
    run->passes = true;
    return 0;
}

static int stop(lua_State *lua) {
    run_of(lua)->stopped = run_of(lua)->ends_quietly = true;
    return luaL_error(lua, "it has stopped");
}

static int has(lua_State *lua) {
    const char *text = luaL_optstring(lua, 1, "");
    const char *word = luaL_checkstring(lua, 2);
    luaL_argcheck(lua, lua_rawlen(lua, 1) <= 8192 && lua_rawlen(lua, 2) <= 200, 1, "too long");
    lua_pushboolean(lua, text_has_word(text, word));
    return 1;
}

static int roll(lua_State *lua) {
    Random *random = &run_of(lua)->world->random;
    if (lua_gettop(lua) == 0) {
        lua_pushnumber(lua, random_fraction(random));
        return 1;
    }
    const lua_Integer low = lua_gettop(lua) > 1 ? luaL_checkinteger(lua, 1) : 1;
    const lua_Integer high = luaL_checkinteger(lua, lua_gettop(lua) > 1 ? 2 : 1);
    luaL_argcheck(lua, low <= high && low >= -INT32_MAX && high <= INT32_MAX, 1,
                  "the range is empty or too wide");
    lua_pushinteger(lua, random_between(random, low, high));
    return 1;
}

static int read_hour(lua_State *lua) {
    lua_pushinteger(lua, calendar_hours(run_of(lua)->world) % HOURS_IN_DAY);
    return 1;
}

static int read_day(lua_State *lua) {
    lua_pushinteger(lua, calendar_hours(run_of(lua)->world) / HOURS_IN_DAY);
    return 1;
}

static int read_now(lua_State *lua) {
    lua_pushinteger(lua, run_of(lua)->world->now / SECONDS(1));
    return 1;
}

const Api event_api[] = {
    {"self", API_VARIABLE, .returns = "Entity",
     .help = "What has the program: for an effect, its item or else `actor`; for a command, "
             "`actor`; for an area's or the game's, the room, or nil for `timer` and `hour`."},
    {"actor", API_VARIABLE, .returns = "Entity", .help = "Who has done it."},
    {"target", API_VARIABLE, .returns = "Entity", .help = "To whom, or for a command to what."},
    {"item", API_VARIABLE, .returns = "Entity", .help = "With what."},
    {"room", API_VARIABLE, .returns = "Entity", .help = "Where."},
    {"text", API_VARIABLE, .returns = "string",
     .help = "As the trigger says; for a command, what follows its word and any target."},
    {"direction", API_VARIABLE, .returns = "string", .help = "An exit of `room`."},
    {"command", API_VARIABLE, .returns = "string",
     .help = "The first word that was typed, in full."},
    {"word", API_VARIABLE, .returns = "string",
     .help = "That word as it was typed, in lower case."},
    {"amount", API_VARIABLE, .returns = "integer",
     .help = "Hit points, a level, or money in the smallest coin."},
    {"E", API_VARIABLE, .returns = "integer",
     .help = "The effectiveness of the effect, or of the item that is `self`."},
    {"hour", API_VARIABLE, read_hour, .returns = "integer",
     .help = "The game's hour, from 0 to 23."},
    {"day", API_VARIABLE, read_day, .returns = "integer",
     .help = "How many of the game's days have passed."},
    {"now", API_VARIABLE, read_now, .returns = "integer",
     .help = "The game's [clock](operating.md#the-clock), in seconds since 1970."},
    {"game", API_VARIABLE, .returns = "Game", .help = "The whole game."},
    {"area", API_VARIABLE, .returns = "Area",
     .help = "The area where the program is written; for a game-wide one, that of `room`."},
    {"forbid", API_FUNCTION, forbid, "why?: string",
     .help = "In a `before_` program, stops the act and tells `actor` why, unless that is empty."},
    {"pass", API_FUNCTION, pass, "",
     .help = "In a `command` program, lets the line go on to mean what it would have."},
    {"stop", API_FUNCTION, stop, "",
     .help = "Ends the program, from however deep in its functions."},
    {"has", API_FUNCTION, has, "text: string?, words: string", "boolean",
     "Whether a text has a whole word or phrase, in any letter case.", .is_plain = true},
    {"math.random", API_FUNCTION, roll, "low?: integer, high?: integer", "number",
     .help = "As Lua's own."},
    {0},
};
