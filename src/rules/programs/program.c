// Running programs, and charging their areas for them.
#include "rules/programs/program.h"

#include "features/feature.h"
#include "journal.h"
#include "rules/programs/sleeper.h"
#include "rules/programs/trace.h"
#include "world/beings/character.h"
#include "world/items/item.h"
#include "world/message.h"
#include "world/rooms/relink.h"
#include "world/time/cost.h"

#include <sys/param.h>

enum {
    DEPTH_LIMIT = 8,
    STEPS_PER_MICROSECOND = 100,
};

// In microseconds.
enum {
    COST_OF_A_RUN = 10,
    AREA_COST_LIMIT = 15000,
    COST_BEFORE_POSTPONING = 3000,
    SLOW_RUN = 100, // a cheaper one is never blamed for its area's time
};

static int set_up_and_run(lua_State *lua) {
    const Run *run = run_of(lua);
    int count = 0;
    if (run->journal) {
        count = journal_run(lua);
    } else {
        interpreter_push_code(lua, "=line", run->call->code->text, run->call->code->may_wait);
        api_push_globals(lua);
        lua_call(lua, 1, LUA_MULTRET);
        count = lua_gettop(lua);
    }
    if (run->traced && !run->pause.until) {
        trace_variables(lua);
    }
    if (run->call->evaluator && !run->pause.until) {
        trace_show_values(lua, count);
    }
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

// Charges a run to its area. Returns whether the run is to blame for the area being over a limit.
static bool charge(World *world, const ProgramCall *call, Microseconds began, int steps) {
    const Definition *area = call->code->from->area;
    const Microseconds time =
        MAX(cost_clock(world) - began, COST_OF_A_RUN + steps / STEPS_PER_MICROSECOND);
    ProgramCost *cost = cost_of_programs(world, area);
    cost->slowest = MAX(cost->slowest, time);
    cost->cost += time;
    cost_charge(world, area, time);
    return time >= SLOW_RUN && (cost->cost > AREA_COST_LIMIT || cost_is_far_over(world, area));
}

typedef enum Outcome { OUTCOME_DONE, OUTCOME_FORBADE, OUTCOME_PASSED, OUTCOME_FAILED } Outcome;

static void free_run(Run *run) {
    if (run->journal) {
        journal_free(run->journal);
    }
    buffer_free(&run->scratch);
    buffer_free(&run->trace_line);
    arena_free(&run->arena);
    json_decref(run->json);
    json_decref(run->traced);
    arrfree(run->required);
    arrfree(run->entities);
    arrfree(run->reached);
}

// Keeps a program that has begun to wait, and ends any sleeper that has not. Returns how it stands.
static const char *keep_or_stop(const Run *run, bool done) {
    if (done && run->pause.until) {
        if (!sleeper_keep(run)) {
            return N_("it ends, as it has been edited or its entity is gone");
        }
        return run->pause.awaited ? N_("it waits for a player to come back") : N_("it waits");
    }
    if (run->call->sleeper) {
        sleeper_stop(run->world, run->call->sleeper);
    }
    return N_("it ends");
}

static Outcome run_code(World *world, const ProgramCall *call, bool may_change) {
    if (!world->interpreter) {
        world->interpreter = interpreter_new(api_open);
    }
    Journal journal = {0};
    Run run = {world, call, .may_change = may_change, .started = clock_processor(),
               .renames_seen = SIZE_MAX};
    if (call->code->may_wait) {
        journal.steps = json_array();
        run.journal = &journal;
    }
    if (call->sleeper) {
        sleeper_prepare(&run);
    }
    if (trace_is_on(world, call)) {
        run.traced = json_object();
        trace_event(world, call, run.has_waited ? N_("it goes on") : N_("it begins"));
    }
    Error error;
    const bool done = interpreter_call(world->interpreter, &run, set_up_and_run, &error);
    const bool failed = !done && !run.ends_quietly;
    world->program_runs++;
    if (!done) {
        fault_describe(&run, error.text, &error);
    }
    const char *state = keep_or_stop(&run, done);
    if (run.traced) {
        trace_event(world, call, done || run.stopped ? state : error.text);
    }
    free_run(&run);
    const bool slow = charge(world, call, run.started, run.steps + run.steps_again);
    if (failed) {
        fault_report(world, call, error.text);
    }
    fault_count(world, call, failed, run.ran_out || slow);
    if (run.forbids || run.passes) {
        return run.forbids ? OUTCOME_FORBADE : OUTCOME_PASSED;
    }
    return failed ? OUTCOME_FAILED : OUTCOME_DONE;
}

// What a player is made to do outside the program's area sets off no program, which might take a
// toll for it.
bool program_act_line(World *world, const Code *code, Entity *being, const char *line,
                      Error *error) {
    const Definition *area = code_confines(code);
    const bool at_home = !area || is_mobile(being) || being->holder->definition->area == area;
    const Entity *outer = world->program_queue.coerced;
    bool allowed = true;
    world->program_queue.coerced = at_home ? NULL : being;
    EACH_FEATURE (feature, act_line) {
        allowed = feature->act_line(world, being, line, at_home, error);
    }
    world->program_queue.coerced = outer;
    if (being->mark == MARK_LAZY) {
        entity_mark(world, being, MARK_NOW);
    }
    return allowed;
}

static void act_line(World *world, const ProgramCall *call) {
    if (!call->self->listed || entity_is_dormant(call->self)) {
        return;
    }
    const Microseconds began = cost_clock(world);
    Error error;
    if (!program_act_line(world, call->code, call->self, call->line, &error)) {
        fault_report(world, call, error.text);
    }
    if (charge(world, call, began, 0)) {
        fault_count(world, call, false, true);
    }
}

// Spawn, reset and hour programs come many at a time, and no player is waiting for them.
static bool can_be_postponed(const ProgramCall *call) {
    const EventKind kind = call->event.kind;
    return !call->sleeper && !call->line &&
           (kind == EVENT_SPAWN || kind == EVENT_RESET || kind == EVENT_HOUR);
}

static Outcome execute(World *world, const ProgramCall *call, bool may_change) {
    const Definition *area = call->code->from->area;
    const ProgramCost *cost = cost_of_programs(world, area);
    const bool postponed = can_be_postponed(call) &&
                           (cost->cost > COST_BEFORE_POSTPONING || cost_is_over(world, area));
    if (!call->sleeper && !call->line && (postponed || call->code->may_wait) &&
        !sleepers_have_room(world, call)) {
        fault_report(world, call, "it was left out, as too many programs are waiting already");
        return OUTCOME_FAILED;
    }
    if (postponed) {
        sleeper_postpone(world, call);
        return OUTCOME_DONE;
    }
    // The slowest run is not counted, as the operating system may have delayed it.
    if (cost->cost - cost->slowest > AREA_COST_LIMIT) {
        fault_report(
            world, call,
            "it was left out, as its area's programs had taken their 15 ms for one command");
        if (!may_change) {
            speech_refuse(world, &call->event, N_("That is too much at once."));
        }
        return OUTCOME_FORBADE;
    }
    if (call->line) {
        act_line(world, call);
        return OUTCOME_DONE;
    }
    return run_code(world, call, may_change);
}

// A program that is set aside counts as having failed.
static Outcome execute_traced(World *world, const ProgramCall *call, bool may_change) {
    const Definition *home = call->code->from;
    Outcome outcome = OUTCOME_FAILED;
    if (call->single && sleeper_is_waiting(world, call)) {
        return OUTCOME_PASSED;
    }
    if (call->sleeper) {
        sleeper_close_question(world, call->sleeper);
    }
    if (crash_trace_enter(world, TRACE_PROGRAM, "the %s program of %s %s", call->trigger,
                          home->kind->name, home->key)) {
        const ProgramCause *outer = world->program_queue.cause;
        ProgramCause *cause = arena_allocate(&world->pass_texts, sizeof *cause);
        *cause = (ProgramCause){call->code, call->self, call->cause ? call->cause : outer};
        world->program_queue.cause = cause;
        outcome = execute(world, call, may_change);
        world->program_queue.cause = outer;
    }
    crash_trace_leave(world, TRACE_PROGRAM);
    return outcome;
}

static int32_t potency_of(const ProgramCall *call) {
    return call->potency == 0 && call->self && is_item(call->self) ? item_effectiveness(call->self)
                                                                   : call->potency;
}

bool program_takes_line(World *world, ProgramCall call) {
    call.potency = potency_of(&call);
    return execute_traced(world, &call, true) == OUTCOME_DONE;
}

// A guard that cannot answer keeps players out. Staff pass, so that they can go and mend it.
bool program_permits(World *world, ProgramCall call) {
    call.potency = potency_of(&call);
    const Outcome outcome = execute_traced(world, &call, false);
    if (outcome != OUTCOME_FAILED) {
        return outcome != OUTCOME_FORBADE;
    }
    const Entity *actor = call.event.actor;
    const bool staff = character_role(actor) > ROLE_PLAYER;
    if (staff) {
        notify(actor, "A program that guards this is out of order. It lets only staff pass.");
    } else {
        speech_refuse(world, &call.event,
                      N_("You can't do that just now: something here is out of order."));
    }
    return staff;
}

static const char *keep_for_pass(World *world, const char *text) {
    return text ? arena_copy_text(&world->pass_texts, text) : NULL;
}

static bool is_recursive(const ProgramCall *call) {
    const ProgramCause *cause = call->cause;
    while (cause && (cause->code != call->code || cause->self != call->self)) {
        cause = cause->earlier;
    }
    return cause;
}

void program_queue(World *world, ProgramCall call) {
    ProgramQueue *queue = &world->program_queue;
    call.depth = queue->depth;
    call.cause = queue->cause;
    if ((queue->coerced && call.event.actor == queue->coerced) ||
        (call.single && is_recursive(&call))) {
        return;
    }
    // A line is as deep as the program that has it acted.
    if (call.line) {
        call.depth = MAX(call.depth - 1, 0);
    } else if (call.depth >= DEPTH_LIMIT) {
        fault_report(world, &call, "programs set each other off more than 8 deep");
        return;
    }
    call.potency = potency_of(&call);
    call.event.text = keep_for_pass(world, call.event.text);
    call.event.direction = keep_for_pass(world, call.event.direction);
    call.event.command = keep_for_pass(world, call.event.command);
    call.event.word = keep_for_pass(world, call.event.word);
    arrput(queue->calls, call);
}

// Whether a call is for a blow that its mobile lived through, and a later one has killed it.
static bool is_overtaken(const ProgramCall *call) {
    return (call->event.kind == EVENT_HURT || call->event.kind == EVENT_FIGHT) && !call->sleeper &&
           !call->line && call->self && call->self->destroyed;
}

void programs_run(World *world) {
    ProgramQueue *queue = &world->program_queue;
    if (queue->depth > 0) {
        return; // called from inside a program's `act`; the outer call empties the queue
    }
    relinks_refresh(world);
    while (queue->calls_run < arrlenu(queue->calls)) {
        const ProgramCall call = queue->calls[queue->calls_run++];
        queue->depth = call.depth + 1;
        if (!is_overtaken(&call)) {
            execute_traced(world, &call, true);
        }
    }
    ARRAY_CLEAR(queue->costs);
    queue->depth = 0;
    queue->refused = NULL;
}

void programs_start(World *world) {
    relinks_refresh(world);
    sleepers_start(world);
}

void programs_follow_rename(World *world, const KeySwap *swap) {
    sleepers_follow_rename(world, swap);
    variables_follow_rename(world, swap);
}

void programs_free(World *world) {
    sleepers_free(world);
    trace_set(world, NULL, NULL);
    if (world->interpreter) {
        interpreter_free(world->interpreter);
    }
}

bool program_compiles(const Code *code, Error *error) {
    if (interpreter_compiles(code->text, error)) {
        return true;
    }
    fault_describe(NULL, error->text, error);
    return false;
}
