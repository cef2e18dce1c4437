#include "journal.h"

#include "base/digest.h"
#include "value.h"

#include <string.h>

enum { BYTE_LIMIT = 64 * 1024, STEPS_AGAIN_LIMIT = 500000, COST_OF_A_CALL = 3 };
enum { PLACE, STEPS_TAKEN, NOTES, SNAPSHOT };

#define TOO_MUCH "it has too much to remember; the limit is 64 kB of results and variables"

int journal_play_back(lua_State *lua) {
    Journal *journal = run_of(lua)->journal;
    const json_t *results = json_array_get(journal->notes, journal->notes_read);
    if (!results) {
        return -1;
    }
    journal->notes_read++;
    const int seen = decoder_begin(lua);
    for (size_t i = 0; i < json_array_size(results); i++) {
        value_decode(lua, json_array_get(results, i), seen, 0);
    }
    lua_remove(lua, seen);
    return (int)json_array_size(results);
}

// A program that never comes to wait is not held to the limit.
void journal_note(lua_State *lua, int count) {
    Journal *journal = run_of(lua)->journal;
    if (journal->budget < 0) {
        return;
    }
    json_t *results = json_array();
    json_array_append_new(journal->notes, results);
    const int top = lua_gettop(lua);
    Encoder encoder = {lua, .budget = journal->budget - COST_OF_A_CALL};
    encoder_begin(&encoder);
    bool good = true;
    for (int index = top - count + 1; good && index <= top; index++) {
        good = value_encode(&encoder, index, results);
    }
    journal->budget = good ? encoder.budget : -1;
    lua_settop(lua, top);
}

// A walk over the variables of a coroutine's calls, with their temporaries and varargs.
typedef struct Slots {
    lua_State *thread;
    lua_Debug frame;
    int level; // of the next frame
    int slot;
    const char *name;
} Slots;

// Pushes the next variable onto `lua`; or at the start of a frame, with `slot` 0, its function.
static bool next_slot(lua_State *lua, Slots *slots) {
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    if (!lua_checkstack(slots->thread, 1)) {
        luaL_error(lua, TOO_MUCH);
    }
    slots->slot += slots->slot < 0 ? -1 : 1;
    slots->name = slots->level > 0 ? lua_getlocal(slots->thread, &slots->frame, slots->slot) : NULL;
    if (!slots->name && slots->level > 0 && slots->slot > 0) {
        slots->slot = -1;
        slots->name = lua_getlocal(slots->thread, &slots->frame, slots->slot);
    }
    if (!slots->name) {
        if (!lua_getstack(slots->thread, slots->level++, &slots->frame)) {
            return false;
        }
        slots->slot = 0;
        lua_getinfo(slots->thread, "fln", &slots->frame);
    }
    lua_xmove(slots->thread, lua, 1);
    return true;
}

// Sets the run's scratch JSON to a snapshot, and the journal's place.
static void take_snapshot(lua_State *lua, lua_State *thread) {
    Run *run = run_of(lua);
    Journal *journal = run->journal;
    json_decref(run->json);
    run->json = json_array();
    Encoder encoder = {lua, BYTE_LIMIT, .shape = &journal->place};
    encoder_begin(&encoder);
    bool good = true;
    for (Slots slots = {.thread = thread}; good && next_slot(lua, &slots); lua_pop(lua, 1)) {
        if (slots.slot == 0) {
            buffer_printf(&journal->place, "\n%d %s ", slots.frame.currentline,
                          slots.frame.name ? slots.frame.name : "");
        }
        buffer_add_byte(&journal->place, ',');
        journal->in_for_loop =
            journal->in_for_loop || (slots.name && strcmp(slots.name, "(for state)") == 0);
        good = value_encode(&encoder, lua_gettop(lua), run->json);
    }
    interpreter_push_run_table(lua);
    if (!good || !value_encode(&encoder, lua_gettop(lua), run->json)) {
        luaL_error(lua, "%s", encoder.refusal ? encoder.refusal : TOO_MUCH);
    }
    // The coroutine is never resumed, so its variables can be spoilt.
    encoder.marks = arena_allocate(&run->arena, json_array_size(run->json));
    char *mark = encoder.marks;
    for (Slots slots = {.thread = thread}; next_slot(lua, &slots); lua_pop(lua, 1)) {
        if (slots.slot > 0) {
            lua_pushlightuserdata(thread, mark++);
            lua_setlocal(thread, &slots.frame, slots.slot);
        }
    }
    encoder_note_open(&encoder);
    lua_pop(lua, 2);
}

static void restore_snapshot(lua_State *lua, lua_State *thread, const json_t *snapshot) {
    const int seen = decoder_begin(lua);
    size_t next = 0;
    for (Slots slots = {.thread = thread}; next_slot(lua, &slots); lua_settop(lua, seen)) {
        value_decode(lua, json_array_get(snapshot, next++), seen, seen + 1);
        if (slots.slot != 0) {
            lua_xmove(lua, thread, 1);
            lua_setlocal(thread, &slots.frame, slots.slot);
        }
    }
    if (next + 1 != json_array_size(snapshot)) {
        luaL_error(lua, LOST);
    }
    interpreter_push_run_table(lua);
    value_decode(lua, json_array_get(snapshot, next), seen, seen + 1);
    lua_rawseti(lua, LUA_REGISTRYINDEX, run_of(lua)->table);
    lua_settop(lua, seen - 1);
}

// Notes and snapshots are kept as text, which is a tenth of the memory.
static json_t *pack(const json_t *json) {
    char *text = json_dumps(json, JSON_COMPACT);
    json_t *packed = json_string(text);
    free(text);
    return packed;
}

static void unpack(json_t **json, const json_t *packed) {
    json_decref(*json);
    *json = json_loads(json_is_string(packed) ? json_string_value(packed) : "[]", 0, NULL);
}

static void require_within_limits(lua_State *lua, const json_t *steps) {
    size_t bytes = 0;
    json_int_t taken = 0;
    for (size_t i = 0; i < json_array_size(steps); i++) {
        const json_t *step = json_array_get(steps, i);
        bytes += sizeof(Digest) + json_string_length(json_array_get(step, NOTES)) +
                 json_string_length(json_array_get(step, SNAPSHOT));
        taken += json_integer_value(json_array_get(step, STEPS_TAKEN));
    }
    if (bytes > BYTE_LIMIT) {
        luaL_error(lua, TOO_MUCH);
    }
    if (taken > STEPS_AGAIN_LIMIT) {
        luaL_error(lua, "it has taken too many steps to wait again; the limit is %d",
                   STEPS_AGAIN_LIMIT);
    }
}

static void add_step(lua_State *lua, lua_State *thread) {
    Run *run = run_of(lua);
    Journal *journal = run->journal;
    const int taken = run->steps;
    run->steps_again += taken;
    run->steps = 0;
    take_snapshot(lua, thread);
    const Digest place = digest_of(journal->place.bytes, journal->place.length);
    for (size_t i = 0; !journal->looped && i < json_array_size(journal->steps); i++) {
        json_t *step = json_array_get(journal->steps, i);
        journal->looped = strcmp(text_or_empty(json_array_get(step, PLACE)), place.hex) == 0;
        if (journal->looped) {
            json_array_set_new(step, SNAPSHOT, pack(run->json));
            while (json_array_size(journal->steps) > i + 1) {
                json_array_remove(journal->steps, json_array_size(journal->steps) - 1);
            }
        }
    }
    if (!journal->looped) {
        if (journal->budget < 0) {
            luaL_error(lua, TOO_MUCH);
        }
        json_array_append_new(journal->steps,
                              json_pack("[sion]", place.hex, taken, pack(journal->notes)));
    }
    require_within_limits(lua, journal->steps);
}

// Runs on from the start, or from where the coroutine has stopped. Returns how many results it has,
// or -1 if it stops again.
static int resume(lua_State *lua, lua_State *thread) {
    const Run *run = run_of(lua);
    const bool begins = lua_status(thread) == LUA_OK;
    if (begins) {
        interpreter_push_code(lua, "=line", run->call->code->text, true);
        api_push_globals(lua);
        lua_xmove(lua, thread, 2);
    }
    int count = 0;
    const int status = lua_resume(thread, lua, begins, &count);
    if (status != LUA_OK && status != LUA_YIELD) {
        lua_xmove(thread, lua, 1);
        lua_error(lua);
    }
    return status == LUA_YIELD ? -1 : count;
}

static void play_back(lua_State *lua, lua_State *thread, const json_t *step) {
    Run *run = run_of(lua);
    Journal *journal = run->journal;
    unpack(&journal->notes, json_array_get(step, NOTES));
    journal->notes_read = 0;
    if (resume(lua, thread) >= 0 || journal->notes_read != json_array_size(journal->notes)) {
        luaL_error(lua, LOST);
    }
    if (json_is_string(json_array_get(step, SNAPSHOT))) {
        unpack(&run->json, json_array_get(step, SNAPSHOT));
        restore_snapshot(lua, thread, run->json);
    }
    run->steps_again += run->steps;
    run->steps = 0;
}

int journal_run(lua_State *lua) {
    Journal *journal = run_of(lua)->journal;
    lua_State *thread = interpreter_new_thread(lua);
    journal->playing_back = true;
    for (size_t i = 0; i < json_array_size(journal->steps); i++) {
        play_back(lua, thread, json_array_get(journal->steps, i));
    }
    journal->playing_back = false;
    journal->budget = BYTE_LIMIT;
    unpack(&journal->notes, NULL);
    const int count = resume(lua, thread);
    if (count < 0) {
        add_step(lua, thread);
        handles_commit(lua);
        return 0;
    }
    luaL_checkstack(lua, count, NULL);
    lua_xmove(thread, lua, count);
    return count;
}

void journal_free(Journal *journal) {
    json_decref(journal->steps);
    json_decref(journal->notes);
    buffer_free(&journal->place);
}
