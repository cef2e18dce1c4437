#include "base/log.h"
#include "base/text.h"
#include "run.h"
#include "world/calendar.h"
#include "world/character.h"
#include "world/item.h"
#include "world/message.h"

#include <string.h>

enum { DEPTH_LIMIT = 8, CUES_PER_PASS = 5000, MICROSECONDS_PER_PASS = 250000 };

#define BETWEEN_REPORTS SECONDS(30)

typedef struct Fault {
    const Definition *home;
    Milliseconds reported_at;
    Error error;
} Fault;

const char *program_fault(const World *world, const Definition *definition) {
    const Fault *fault = id_table_get(&world->faults, (uintptr_t)definition);
    return fault ? fault->error.text : NULL;
}

void programs_report_faults(const World *world, Findings *findings) {
    EACH_OF (entry, world->faults.entries, id_table_count(&world->faults)) {
        const Fault *fault = entry->value;
        findings_report(findings, SEVERITY_WARNING, fault->home, "", "%s", fault->error.text);
    }
}

void program_forget_fault(World *world, const Definition *definition) {
    free(id_table_get(&world->faults, (uintptr_t)definition));
    id_table_remove(&world->faults, (uintptr_t)definition);
}

// Lua puts "line:3: " before a message, as "line" is what each program is called.
static void describe(const char *message, Error *error) {
    Buffer printable = {0};
    const bool placed = strncmp(message, "line:", strlen("line:")) == 0;
    error_set(error, "%s%.*s", placed ? "line " : "",
              CLIPPED(message + (placed ? strlen("line:") : 0), 160));
    text_add_printable(&printable, error->text);
    error_set(error, "%s", buffer_text(&printable));
    buffer_free(&printable);
}

static void report(World *world, const Cue *cue, const char *message) {
    const Definition *home = cue->code->from;
    world->program_failures++;
    Fault *fault = id_table_get(&world->faults, (uintptr_t)home);
    if (fault && world->now < fault->reported_at + BETWEEN_REPORTS) {
        return;
    }
    fault = fault ? fault : memory_allocate(sizeof *fault);
    id_table_put(&world->faults, (uintptr_t)home, fault);
    fault->home = home;
    fault->reported_at = world->now;
    describe(message, &fault->error);
    error_set(&fault->error, "its %s program failed: %s", cue->trigger, fault->error.text);
    log_write(LOG_WARNING, "%s %s: %s", kind_info(home->kind)->name, home->key, fault->error.text);
    Entity **characters = characters_in_game(world);
    EACH_IN (character, characters) {
        if (character_builds(*character, home->area)) {
            notify(*character, "%s %s: %s", kind_info(home->kind)->name, home->key,
                   fault->error.text);
        }
    }
    arrfree(characters);
}

// Once will do for "give all".
static void tell_refusal(World *world, const Entity *actor, const char *why) {
    Programming *pass = &world->programming;
    if (pass->refused != actor || strcmp(pass->refusal, why) != 0) {
        pass->refused = actor;
        pass->refusal = arena_copy_text(&world->pass_texts, why);
        notify(actor, "%s", why);
    }
}

static int forbid(lua_State *lua) {
    Run *run = run_of(lua);
    if (run->may_change) {
        return luaL_error(lua, "only a before_ program can forbid");
    }
    const char *why = lua_isnoneornil(lua, 1) ? "You can't do that." : speech_text(lua, 1);
    if (!run->forbids) {
        tell_refusal(run->world, run->cue->event.actor, why);
    }
    run->forbids = true;
    return 0;
}

static int has(lua_State *lua) {
    const char *text = luaL_optstring(lua, 1, "");
    const char *word = luaL_checkstring(lua, 2);
    luaL_argcheck(lua, lua_rawlen(lua, 1) <= 8192 && lua_rawlen(lua, 2) <= 200, 1, "too long");
    lua_pushboolean(lua, text_has_word(text, word));
    return 1;
}

static void set_globals(lua_State *lua, const Run *run) {
    const Cue *cue = run->cue;
    const struct {
        const char *name;
        Entity *entity;
    } parties[] = {{"self", cue->self},
                   {"actor", cue->event.actor},
                   {"target", cue->event.target},
                   {"item", cue->event.item},
                   {"room", cue->event.room}};
    EACH_OF (party, parties, COUNT_OF(parties)) {
        handle_push(lua, party->entity);
        lua_setglobal(lua, party->name);
    }
    lua_pushstring(lua, cue->event.text);
    lua_setglobal(lua, "text");
    lua_pushinteger(lua, program_potency(cue));
    lua_setglobal(lua, "E");
    lua_pushinteger(lua, calendar_hours(run->world) % HOURS_IN_DAY);
    lua_setglobal(lua, "hour");
    lua_pushinteger(lua, run->world->now / SECONDS(1));
    lua_setglobal(lua, "now");
    lua_register(lua, "forbid", forbid);
    lua_register(lua, "has", has);
}

int32_t program_potency(const Cue *cue) {
    return cue->potency == 0 && cue->self->kind == ENTITY_ITEM ? item_effectiveness(cue->self)
                                                               : cue->potency;
}

static int load(lua_State *lua, const Code *code) {
    return luaL_loadbufferx(lua, code->text, strlen(code->text), "=line", "t");
}

static int set_up_and_run(lua_State *lua) {
    const Run *run = run_of(lua);
    sandbox_open_library(lua);
    handle_open(lua);
    set_globals(lua, run);
    if (load(lua, run->cue->code) != LUA_OK) {
        return lua_error(lua);
    }
    lua_call(lua, 0, 0);
    return 0;
}

static const char *message_of(lua_State *lua, int status) {
    return status == LUA_ERRMEM               ? "it took more than the limit of 1 MB of memory"
           : lua_type(lua, -1) == LUA_TSTRING ? lua_tostring(lua, -1)
                                              : "it raised an error that is not a text";
}

typedef enum Outcome { OUTCOME_DONE, OUTCOME_FORBADE, OUTCOME_FAILED } Outcome;

static Outcome execute(World *world, const Cue *cue, bool may_change) {
    Programming *pass = &world->programming;
    if (pass->microseconds > MICROSECONDS_PER_PASS) {
        report(world, cue, "it was left out, as programs had taken all their time for that moment");
        if (!may_change) {
            tell_refusal(world, cue->event.actor, "That is too much at once.");
        }
        return OUTCOME_FORBADE;
    }
    Run run = {world, cue, .may_change = may_change};
    lua_State *lua = sandbox_new(&run);
    lua_pushcfunction(lua, set_up_and_run);
    const int status = lua_pcall(lua, 0, 0, 0);
    if (status != LUA_OK) {
        report(world, cue, message_of(lua, status));
    }
    lua_close(lua);
    buffer_free(&run.scratch);
    arena_free(&run.arena);
    pass->microseconds += program_clock() - run.started;
    if (run.forbids) {
        return OUTCOME_FORBADE;
    }
    return status == LUA_OK ? OUTCOME_DONE : OUTCOME_FAILED;
}

// One that is set aside counts as having failed.
static Outcome execute_on_trail(World *world, const Cue *cue, bool may_change) {
    const Definition *home = cue->code->from;
    Outcome outcome = OUTCOME_FAILED;
    if (trail_enter(world, TRACK_PROGRAM, "the %s program of %s %s", cue->trigger,
                    kind_info(home->kind)->name, home->key)) {
        outcome = execute(world, cue, may_change);
    }
    trail_leave(world, TRACK_PROGRAM);
    return outcome;
}

// A guard that cannot answer keeps players out. Staff pass, so that they can go and mend it.
bool program_permits(World *world, const Cue *cue) {
    const Outcome outcome = execute_on_trail(world, cue, false);
    if (outcome != OUTCOME_FAILED) {
        return outcome == OUTCOME_DONE;
    }
    const Entity *actor = cue->event.actor;
    const bool staff = character_role(actor) > ROLE_PLAYER;
    tell_refusal(world, actor,
                 staff ? "A program that guards this is out of order. It lets only staff pass."
                       : "You can't do that just now: something here is out of order.");
    return staff;
}

void program_queue(World *world, Cue cue) {
    Programming *pass = &world->programming;
    cue.depth = pass->depth;
    if (cue.depth >= DEPTH_LIMIT || arrlenu(pass->cues) >= CUES_PER_PASS) {
        report(world, &cue,
               cue.depth >= DEPTH_LIMIT ? "programs set each other off more than 8 deep"
                                        : "more than 5,000 programs were set off at once");
        return;
    }
    cue.event.text = cue.event.text ? arena_copy_text(&world->pass_texts, cue.event.text) : NULL;
    arrput(pass->cues, cue);
}

void programs_run(World *world) {
    Programming *pass = &world->programming;
    while (pass->cues_run < arrlenu(pass->cues)) {
        const Cue cue = pass->cues[pass->cues_run++];
        pass->depth = cue.depth + 1;
        execute_on_trail(world, &cue, true);
    }
    pass->depth = 0;
    pass->refused = NULL;
}

bool program_compiles(const Code *code, Error *error) {
    Run run = {0};
    lua_State *lua = sandbox_new(&run);
    const int status = load(lua, code);
    if (status != LUA_OK) {
        describe(message_of(lua, status), error);
    }
    lua_close(lua);
    return status == LUA_OK;
}
