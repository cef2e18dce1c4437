// What a program can say. It may have a player's words in it, so it is all literal text.
#include "base/text.h"
#include "rules/programs/run.h"
#include "world/message.h"

enum { OUTPUT_LIMIT = 8192, COST_OF_A_LINE = 100 };

const char *speech_text(lua_State *lua, int index) {
    Run *run = run_of(lua);
    size_t length = 0;
    const char *text = luaL_checklstring(lua, index, &length);
    run->output += length + COST_OF_A_LINE;
    if (run->output > OUTPUT_LIMIT) {
        luaL_error(lua, "it said too much; the limit is %d bytes, with %d more for each line",
                   OUTPUT_LIMIT, COST_OF_A_LINE);
    }
    buffer_truncate(&run->scratch, 0);
    text_add_printable(&run->scratch, text);
    return buffer_text(&run->scratch);
}

// What has just died or been used up can still have its last word, where the event was.
static int speak(lua_State *lua, const char *template, MessageKind kind) {
    Entity *speaker = handle_any(lua, 1);
    const Entity *room = entity_room(speaker);
    const char *text = speech_text(lua, 2);
    message_to_room(room ? room : run_of(lua)->call->event.room,
                    &(Message){template, .item = speaker, .text = text, .kind = kind});
    return 0;
}

static int say(lua_State *lua) {
    luaL_argcheck(lua, !is_character(handle_any(lua, 1)), 1, "a program cannot speak for a player");
    return speak(lua, N_("$o says, '$t'"), MESSAGE_SAY);
}

static int echo(lua_State *lua) {
    return speak(lua, "$t", MESSAGE_ACT);
}

static int send(lua_State *lua) {
    const Entity *reader = handle_any(lua, 1);
    notify(reader, "$1", speech_text(lua, 2));
    return 0;
}

const luaL_Reg speech_methods[] = {{"say", say}, {"echo", echo}, {"send", send}, {0}};
