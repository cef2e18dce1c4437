// The calls at which a program stops, to go on later. Each is made twice: to stop, and on waking.
#include "journal.h"
#include "rules/programs/sleeper.h"
#include "world/message.h"
#include "world/world.h"

#include <math.h>

enum { LONGEST_WAIT = 365 * 24 * 60 * 60, DEFAULT_TIMEOUT = 60, LONGEST_TIMEOUT = 300 };
enum { SHORTEST_WAIT = 100 }; // milliseconds

static void require_can_wait(lua_State *lua) {
    const Run *run = run_of(lua);

    if (!run->journal) {
        luaL_error(lua, "a program that waits must have 'wait' or 'ask' written in it");
    }
    if (!lua_isyieldable(lua)) {
        luaL_error(lua, "it cannot wait inside 'sort' or 'gsub'");
    }
}

static Milliseconds after(const Run *run, double seconds) {
    return run->world->now + (Milliseconds)fmax(SHORTEST_WAIT, round(seconds * SECONDS(1)));
}

static int wait_seconds(lua_State *lua) {
    Run *run = run_of(lua);
    if (!run->woken) {
        const double seconds = luaL_checknumber(lua, 1);
        luaL_argcheck(lua, seconds >= 0 && seconds <= LONGEST_WAIT, 1,
                      "from 0 seconds to a year is needed");
        require_can_wait(lua);
        run->pause = (Pause){.until = after(run, seconds)};
    }
    return 0;
}

static int ask(lua_State *lua) {
    Run *run = run_of(lua);
    if (run->woken) {
        lua_pushstring(lua, run->call->event.text);
        return 1;
    }
    Entity *player = handle_any(lua, 1);
    const char *question = speech_text(lua, 2);
    const double seconds = luaL_optnumber(lua, 3, DEFAULT_TIMEOUT);
    luaL_argcheck(lua, seconds >= 1 && seconds <= LONGEST_TIMEOUT, 3,
                  "from 1 to 300 seconds is needed");
    require_can_wait(lua);
    if (!handle_is_present(player) || !is_character(player) || player->being.foe ||
        sleeper_question(run->world, player)) {
        lua_pushnil(lua);
        return 1;
    }
    if (!rights_have_power(run, player)) {
        luaL_argcheck(lua, player == run->call->event.actor, 1,
                      "outside its own area, a program can ask only its actor");
        rights_count_abroad(lua);
    }
    notify(player, "$1", question);
    run->pause = (Pause){after(run, seconds), .asked = player->id,
                         .question = arena_copy_text(&run->arena, question)};
    return 0;
}

const Api wait_api[] = {
    {"wait", API_FUNCTION, wait_seconds, "seconds: number",
     .help = "[Goes on](programs.md#waiting) after so long, whatever happens to the server."},
    {"ask", API_METHOD, ask, "question: string, seconds?: number", "string?",
     "Shows a player a question, and waits 60 seconds, or up to 300, for their next line. Nil if "
     "none comes, or they are away, fighting or being asked another.",
     .of_absent = true},
    {0},
};
