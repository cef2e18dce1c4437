// What a program can say. A text may hold a player's words, so all but a template is literal.
#include "base/styled.h"
#include "base/text.h"
#include "internal.h"
#include "world/beings/character.h"
#include "world/message.h"
#include "world/world.h"

#include <string.h>
#include <sys/param.h>

enum { OUTPUT_LIMIT = 8192, COST_OF_A_LINE = 100 };

static void count_output(lua_State *lua, size_t length) {
    Run *run = run_of(lua);
    run->output += length;
    if (run->output > OUTPUT_LIMIT) {
        luaL_error(lua, "it said too much; the limit is %d bytes, with %d more for each line",
                   OUTPUT_LIMIT, COST_OF_A_LINE);
    }
}

const char *speech_text(lua_State *lua, int index) {
    Run *run = run_of(lua);
    size_t length = 0;
    const char *text = luaL_checklstring(lua, index, &length);
    count_output(lua, length + COST_OF_A_LINE);
    buffer_truncate(&run->scratch, 0);
    text_add_printable(&run->scratch, text);
    return buffer_text(&run->scratch);
}

static Argument value_at(lua_State *lua, int index) {
    if (lua_isinteger(lua, index)) {
        return arg_number(lua_tointeger(lua, index));
    }
    if (lua_isstring(lua, index)) {
        return arg_text(arena_copy_text(&run_of(lua)->arena, speech_text(lua, index)));
    }
    const Entity *entity = handle_any(lua, index);
    return entity ? arg_name(entity) : arg_text(N_("something"));
}

// Reads a text; or a list of a template and its values, whose codes each count as the longest.
static const Argument *sentence_at(lua_State *lua, int index) {
    enum { MOST_VALUES = 9 };
    Argument *sentence = arena_allocate(&run_of(lua)->arena, (MOST_VALUES + 2) * sizeof *sentence);
    if (!lua_istable(lua, index)) {
        sentence[0] = arg_text("$1");
        sentence[1] = arg_text(arena_copy_text(&run_of(lua)->arena, speech_text(lua, index)));
        return sentence;
    }
    const lua_Unsigned count = lua_rawlen(lua, index);
    luaL_argcheck(lua, count <= MOST_VALUES + 1 && lua_rawgeti(lua, index, 1) == LUA_TSTRING, index,
                  "a list must be a template and up to 9 values");
    lua_pop(lua, 1);
    size_t longest = 0;
    for (lua_Unsigned i = 0; i < count; i++) {
        lua_rawgeti(lua, index, (lua_Integer)i + 1);
        sentence[i] = value_at(lua, lua_gettop(lua));
        longest = MAX(longest, i > 0 && sentence[i].subject ? strlen(sentence[i].subject) : 0);
        lua_pop(lua, 1);
    }
    for (const char *code = strchr(sentence->subject, '$'); code; code = strchr(code + 1, '$')) {
        count_output(lua, longest);
    }
    return sentence;
}

void speech_refuse(World *world, const Event *event, const char *why) {
    ProgramQueue *queue = &world->program_queue;
    const Entity *actor = event->actor;
    const bool is_step = event->kind == EVENT_LEAVE || event->kind == EVENT_ENTER;
    if (actor && *why && (queue->refused != actor || strcmp(queue->refusal, why) != 0)) {
        queue->refused = actor;
        queue->refusal = arena_copy_text(&world->pass_texts, why);
        notify(actor, is_step ? N_("You can't go that way. $1") : "$1", why);
    }
}

// What has just died or been used up can still have its last word, where the event was. What went
// while the program waited has none, and NULL is returned.
static const Entity *room_of_speaker(lua_State *lua) {
    Entity *speaker = handle_any(lua, 1);
    const Entity *room = speaker ? entity_room(speaker) : NULL;
    return room || !speaker ? room : run_of(lua)->call->event.room;
}

static int say(lua_State *lua) {
    const Entity *speaker = handle_any(lua, 1);
    luaL_argcheck(lua, !speaker || !is_character(speaker), 1,
                  "a program cannot speak for a player; it can 'act'");
    const Argument words = arg_sentence(sentence_at(lua, 2));
    const Entity *room = room_of_speaker(lua);
    if (room) {
        message_to_room(room, &(Message){N_("$o says, '$t'"), .item = speaker, .phrase = &words,
                                         .kind = MESSAGE_SAY});
    }
    return 0;
}

static void tell_if_awake(const Entity *reader, const Argument *text) {
    if (reader->being.posture != POSTURE_SLEEPING) {
        notify_sentence(reader, text);
    }
}

static int echo(lua_State *lua) {
    const Entity *left_out[] = {handle_optional(lua, 3), handle_optional(lua, 4)};
    const Argument *text = sentence_at(lua, 2);
    const Entity *room = room_of_speaker(lua);
    EACH_HELD (reader, room ? room->beings : (Held){0}) {
        if (is_character(reader) && reader != left_out[0] && reader != left_out[1]) {
            tell_if_awake(reader, text);
        }
    }
    return 0;
}

static int echo_to_scope(lua_State *lua) {
    Run *run = run_of(lua);
    const Definition *area = find_scope(lua);
    luaL_argcheck(lua, area || !code_confines(run->call->code), 1,
                  "only a game-wide program can tell the whole game");
    const Argument *text = sentence_at(lua, 2);
    Entity **readers = characters_in_game(run->world);
    EACH_IN (reader, readers) {
        if (!area || (*reader)->holder->definition->area == area) {
            tell_if_awake(*reader, text);
        }
    }
    arrfree(readers);
    interpreter_check_time(lua);
    return 0;
}

static int send(lua_State *lua) {
    const Entity *reader = handle_any(lua, 1);
    const Argument *sentence = sentence_at(lua, 2);
    if (reader) {
        notify_sentence(reader, sentence);
    }
    return 0;
}

static int translate_for(lua_State *lua) {
    const Entity *reader = handle_any(lua, 1);
    const size_t output = run_of(lua)->output;
    const Argument *sentence = sentence_at(lua, 2);
    Buffer styled = {0};
    Language *former = language_use(
        reader && is_character(reader) ? character_language(run_of(lua)->world, reader) : NULL);
    sentence_write(&styled, sentence);
    language_use(former);
    run_of(lua)->output = output;
    buffer_truncate(&run_of(lua)->scratch, 0);
    styled_add_plain(&run_of(lua)->scratch, buffer_text(&styled));
    buffer_free(&styled);
    lua_pushstring(lua, buffer_text(&run_of(lua)->scratch));
    return 1;
}

static int show(lua_State *lua) {
    Run *run = run_of(lua);
    Message message = {.actor = handle_any(lua, 1),
                       .target = handle_optional(lua, 3),
                       .item = handle_optional(lua, 4),
                       .verbatim = true};
    message.text =
        lua_isnoneornil(lua, 5) ? NULL : arena_copy_text(&run->arena, speech_text(lua, 5));
    const char *markup = arena_copy_text(&run->arena, speech_text(lua, 2));
    size_t length = 0;
    for (const char *code = strchr(markup, '$'); code; code = strchr(code + 1, '$')) {
        length += code[1] == 't' && message.text ? strlen(message.text) : COST_OF_A_LINE;
    }
    count_output(lua, length);
    buffer_truncate(&run->scratch, 0);
    styled_add_markup(&run->scratch, markup);
    message.template = buffer_text(&run->scratch);
    const Entity *room = room_of_speaker(lua);
    if (room) {
        message_to_room(room, &message);
    }
    return 0;
}

const Api speech_api[] = {
    {"say", API_METHOD, say, "text: string|table",
     .help = "Has a mobile, an item or a room speak. No `speech` program hears it."},
    {"echo", API_METHOD, echo, "text: string|table, but?: Entity, nor?: Entity",
     .help = "Tells those in its room, but for one or two."},
    {"send", API_METHOD, send, "text: string|table",
     .help = "Tells a player, if they are in the game. Like `say` and `echo`, it takes a list of a "
             "template and its values, which can be [translated](languages.md#programs).",
     .of_absent = true},
    {"translate", API_METHOD, translate_for, "text: string|table", "string",
     .help = "Returns what `send` would tell a player, in their language.", .of_absent = true},
    {"show", API_METHOD, show, "template: string, target?: Entity, item?: Entity, text?: string",
     .help = "Tells its room a [template](building.md#actions), with markup, of which it is `$n`. "
             "Give a player's words as `text`, which is `$t`."},
    {"echo", API_AREA, echo_to_scope, "text: string|table", .help = "Tells everyone in it."},
    {"echo", API_GAME, echo_to_scope, "text: string|table",
     .help = "Tells everyone. Only a game-wide program can."},
    {0},
};
