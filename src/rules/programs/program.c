// Running programs, and charging their areas for them.
#include "rules/programs/program.h"

#include "base/text.h"
#include "rules/programs/run.h"
#include "world/beings/character.h"
#include "world/items/item.h"
#include "world/message.h"
#include "world/rooms/calendar.h"
#include "world/time/cost.h"

#include <string.h>
#include <sys/param.h>

enum {
    DEPTH_LIMIT = 8,
    STEPS_PER_MICROSECOND = 100,
};

// In microseconds.
enum {
    COST_OF_A_RUN = 10,
    AREA_COST_LIMIT = 15000,
    SLOW_RUN = 100, // a cheaper one is never blamed for its area's time
};

// Tells an actor why not, unless they have just been told the same, as in "give all".
static void tell_refusal(World *world, const Entity *actor, const char *why) {
    ProgramQueue *queue = &world->program_queue;
    if (queue->refused != actor || strcmp(queue->refusal, why) != 0) {
        queue->refused = actor;
        queue->refusal = arena_copy_text(&world->pass_texts, why);
        notify(actor, "$1", why);
    }
}

static int forbid(lua_State *lua) {
    Run *run = run_of(lua);
    if (run->may_change) {
        return luaL_error(lua, "only a before_ program can forbid");
    }
    const char *why = lua_isnoneornil(lua, 1) ? N_("You can't do that.") : speech_text(lua, 1);
    if (!run->forbids) {
        tell_refusal(run->world, run->call->event.actor, why);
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

static const luaL_Reg functions[] = {{"forbid", forbid}, {"has", has}, {0}};

// Sets a run's globals, in the table on top of the stack.
static void set_globals(lua_State *lua, const Run *run) {
    const ProgramCall *call = run->call;
    const struct {
        const char *name;
        Entity *entity;
    } parties[] = {{"self", call->self},
                   {"actor", call->event.actor},
                   {"target", call->event.target},
                   {"item", call->event.item},
                   {"room", call->event.room}};
    EACH_OF (party, parties, COUNT_OF(parties)) {
        handle_push(lua, party->entity);
        lua_setfield(lua, -2, party->name);
    }
    lua_pushstring(lua, call->event.text);
    lua_setfield(lua, -2, "text");
    lua_pushinteger(lua, program_potency(call));
    lua_setfield(lua, -2, "E");
    lua_pushinteger(lua, calendar_hours(run->world) % HOURS_IN_DAY);
    lua_setfield(lua, -2, "hour");
    lua_pushinteger(lua, run->world->now / SECONDS(1));
    lua_setfield(lua, -2, "now");
    luaL_setfuncs(lua, functions, 0);
}

int32_t program_potency(const ProgramCall *call) {
    return call->potency == 0 && is_item(call->self) ? item_effectiveness(call->self)
                                                     : call->potency;
}

static int set_up_and_run(lua_State *lua) {
    const Run *run = run_of(lua);
    interpreter_push_code(lua, run->call->code->text);
    library_push_globals(lua);
    set_globals(lua, run);
    lua_call(lua, 1, 0);
    return 0;
}

static ProgramCost *cost_of_programs(World *world, const Definition *area) {
    ProgramQueue *queue = &world->program_queue;
    EACH_IN (cost, queue->costs) {
        if (cost->area == area) {
            return cost;
        }
    }
    arrput(queue->costs, ((ProgramCost){.area = area}));
    return &arrlast(queue->costs);
}

// Returns whether the run is to blame for its area's being over a limit.
static bool charge(const Run *run, Microseconds measured) {
    const Definition *area = run->call->code->from->area;
    const Microseconds time = MAX(measured, COST_OF_A_RUN + run->steps / STEPS_PER_MICROSECOND);
    ProgramCost *cost = cost_of_programs(run->world, area);
    cost->slowest = MAX(cost->slowest, time);
    cost->cost += time;
    cost_charge(run->world, area, time);
    return time >= SLOW_RUN && (cost->cost > AREA_COST_LIMIT || cost_is_far_over(run->world, area));
}

typedef enum Outcome { OUTCOME_DONE, OUTCOME_FORBADE, OUTCOME_FAILED } Outcome;

static Outcome execute(World *world, const ProgramCall *call, bool may_change) {
    const ProgramCost *cost = cost_of_programs(world, call->code->from->area);
    // The machine itself can hold up any one run.
    if (cost->cost - cost->slowest > AREA_COST_LIMIT) {
        fault_report(
            world, call,
            "it was left out, as its area's programs had taken their 15 ms for one command");
        if (!may_change) {
            tell_refusal(world, call->event.actor, N_("That is too much at once."));
        }
        return OUTCOME_FORBADE;
    }
    if (!world->interpreter) {
        world->interpreter = interpreter_new();
    }
    Run run = {world, call, .may_change = may_change, .started = clock_processor()};
    Error error;
    const bool done = interpreter_call(world->interpreter, &run, set_up_and_run, &error);
    world->program_runs++;
    buffer_free(&run.scratch);
    arena_free(&run.arena);
    const bool slow = charge(&run, cost_clock(world) - run.started);
    if (!done) {
        fault_report(world, call, error.text);
    }
    fault_count(world, call, !done, run.ran_out || slow);
    if (run.forbids) {
        return OUTCOME_FORBADE;
    }
    return done ? OUTCOME_DONE : OUTCOME_FAILED;
}

// A program that is set aside counts as having failed.
static Outcome execute_traced(World *world, const ProgramCall *call, bool may_change) {
    const Definition *home = call->code->from;
    Outcome outcome = OUTCOME_FAILED;
    if (crash_trace_enter(world, TRACE_PROGRAM, "the %s program of %s %s", call->trigger,
                          home->kind->name, home->key)) {
        outcome = execute(world, call, may_change);
    }
    crash_trace_leave(world, TRACE_PROGRAM);
    return outcome;
}

// A guard that cannot answer keeps players out. Staff pass, so that they can go and mend it.
bool program_permits(World *world, const ProgramCall *call) {
    const Outcome outcome = execute_traced(world, call, false);
    if (outcome != OUTCOME_FAILED) {
        return outcome == OUTCOME_DONE;
    }
    const Entity *actor = call->event.actor;
    const bool staff = character_role(actor) > ROLE_PLAYER;
    tell_refusal(world, actor,
                 staff ? N_("A program that guards this is out of order. It lets only staff pass.")
                       : N_("You can't do that just now: something here is out of order."));
    return staff;
}

void program_queue(World *world, ProgramCall call) {
    ProgramQueue *queue = &world->program_queue;
    call.depth = queue->depth;
    if (call.depth >= DEPTH_LIMIT) {
        fault_report(world, &call, "programs set each other off more than 8 deep");
        return;
    }
    call.event.text = call.event.text ? arena_copy_text(&world->pass_texts, call.event.text) : NULL;
    arrput(queue->calls, call);
}

void programs_run(World *world) {
    ProgramQueue *queue = &world->program_queue;
    while (queue->calls_run < arrlenu(queue->calls)) {
        const ProgramCall call = queue->calls[queue->calls_run++];
        queue->depth = call.depth + 1;
        execute_traced(world, &call, true);
    }
    ARRAY_CLEAR(queue->costs);
    queue->depth = 0;
    queue->refused = NULL;
}

void programs_free(World *world) {
    if (world->interpreter) {
        interpreter_free(world->interpreter);
    }
}

bool program_compiles(const Code *code, Error *error) {
    if (interpreter_compiles(code->text, error)) {
        return true;
    }
    fault_describe(error->text, error);
    return false;
}
