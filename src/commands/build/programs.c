// A builder's tools for programs: `eval`, `trace` and `programs`.
#include "commands/build/editor.h"
#include "commands/build/session.h"
#include "commands/staff/subject.h"
#include "commands/table.h"
#include "rules/programs/program.h"
#include "rules/programs/sleeper.h"
#include "rules/programs/trace.h"
#include "world/beings/character.h"

#include <sys/param.h>

enum { MOST_LISTED = 100 };

// An expression is tried first, so that its value is shown.
static void eval(const Call *call) {
    Entity *builder = call->actor;
    const Definition *area = builder->holder->definition->area;
    if (!editor_may_edit(call, area)) {
        return;
    }
    Code *code = arena_allocate(&call->world->pass_texts, sizeof *code);
    *code =
        (Code){call_format(call, "return %s", call->argument), area, code_may_wait(call->argument),
               .unchecked = character_role(builder) < ROLE_ADMIN};
    Error error;
    if (!program_compiles(code, &error)) {
        code->text = call_copy(call, call->argument);
    }
    if (!program_compiles(code, &error)) {
        notify(builder, "That is not Lua: $1", error.text);
        return;
    }
    const Event event = {EVENT_TIMER, builder, .room = builder->holder};
    program_queue(call->world,
                  (ProgramCall){code, "eval", builder, event, .evaluator = builder->id});
}

const Command command_eval = {
    .name = "eval",
    .usage = "TEXT",
    .summary = N_("Run a line of Lua as a program of this area, with you as `self` and `actor`, "
                  "and show its value."),
    .run = eval,
    .role = ROLE_BUILDER,
};

// What the argument asks to have traced; or NULL, and the actor is told why.
static const Definition *subject_to_trace(const Call *call) {
    const char *text = call->argument;
    if (!*text || text_equal(text, "on") || text_equal(text, "area")) {
        return call->actor->holder->definition->area;
    }
    if (text_equal(text, "room") || text_equal(text, "here")) {
        const Definition *room = call->actor->holder->definition;
        return room->instance ? room->area : room;
    }
    const char *id = text;
    const Kind kind = kind_named(call_lower(call, call_next_word(call, &id)));
    if (kind && *id) {
        return target_definition(call->world, call->actor, kind, id);
    }
    const Entity *entity = target_find_one(call, text, SCOPE_NEAR, NULL);
    if (entity && !entity->definition) {
        notify(call->actor, "A player has no programs.");
    }
    return entity ? entity->definition : NULL;
}

static void trace(const Call *call) {
    if (text_equal(call->argument, "off") ||
        (!*call->argument && trace_subject(call->world, call->actor))) {
        trace_set(call->world, call->actor, NULL);
        notify(call->actor, "You are tracing nothing now.");
        return;
    }
    const Definition *subject = subject_to_trace(call);
    if (subject && editor_may_edit(call, subject)) {
        trace_set(call->world, call->actor, subject);
        notify(call->actor, "You are tracing the programs of $1 $2, until 'trace off'.",
               subject->kind->name, subject->key);
    }
}

const Command command_trace = {
    .name = "trace",
    .usage = "[TARGET | room | KIND ID | off]",
    .summary =
        N_("Watch each trigger, call and variable of this area's programs, or of one thing's."),
    .run = trace,
    .role = ROLE_BUILDER,
};

// An array of the sleepers that the actor may see: those of one area, or with NULL of any.
static Sleeper **sleepers_in(const Call *call, const Definition *area) {
    Sleeper **sleepers = sleepers_list(call->world);
    size_t kept = 0;
    EACH_IN (each, sleepers) {
        if ((!area || (*each)->home->area == area) &&
            character_builds(call->actor, (*each)->home->area)) {
            sleepers[kept++] = *each;
        }
    }
    ARRAY_TRUNCATE(sleepers, kept);
    return sleepers;
}

static void add_sleeper(const World *world, const Sleeper *sleeper, Buffer *out) {
    const Entity *actor = entity_find(world, sleeper->actor);
    Phrases details = {.separator = ", "};
    sentence_add(phrases_next(&details), "#$1 $2 $3: $4", sleeper->number,
                 sleeper->home->kind->name, sleeper->home->key, sleeper->trigger);
    if (actor) {
        sentence_add(phrases_next(&details), "set off by $1", arg_name(actor));
    }
    sentence_add(phrases_next(&details),
                 sleeper->awaited ? N_("waits up to $1 for a player to come back")
                 : sleeper->asked ? N_("waits up to $1 for an answer")
                                  : N_("goes on in $1"),
                 arg_span(sleeper->timer.due - world->now));
    sentence_add(out, "$1\n", &details);
}

static void list_sleepers(const Call *call, const Definition *area) {
    Sleeper **sleepers = sleepers_in(call, area);
    Buffer screen = {0};
    EACH_OF (each, sleepers, MIN(arrlenu(sleepers), (size_t)MOST_LISTED)) {
        add_sleeper(call->world, *each, &screen);
    }
    sentence_add(&screen,
                 area ? N_("$1 $1(program is|programs are) waiting in $2.")
                      : N_("$1 $1(program is|programs are) waiting in all."),
                 arrlenu(sleepers), area ? area->key : "");
    notify_screen(call->actor, &screen);
    arrfree(sleepers);
}

static void stop_sleepers(const Call *call, const char *which) {
    int64_t number = 0;
    const bool all = text_equal(which, "all");
    if (!all && !text_to_integer(which + (*which == '#'), &number)) {
        command_show_usage(call);
        return;
    }
    Sleeper **sleepers = sleepers_in(call, all ? call->actor->holder->definition->area : NULL);
    size_t stopped = 0;
    EACH_IN (each, sleepers) {
        if (all || (*each)->number == number) {
            sleeper_stop(call->world, *each);
            stopped++;
        }
    }
    notify(call->actor,
           stopped > 0 ? N_("You stop $1 $1(program|programs), for good.")
                       : N_("No such program of yours is waiting."),
           stopped);
    arrfree(sleepers);
}

static void programs(const Call *call) {
    static const char *const verbs[] = {"stop", "all", NULL};
    enum { STOP, ALL };
    const char *rest = NULL;
    const int verb = command_take_verb(call, verbs, &rest);
    const Definition *area = call->actor->holder->definition->area;
    if (verb < 0 && *rest) {
        area = target_definition(call->world, call->actor, KIND_AREA, rest);
    }
    if (verb == STOP) {
        stop_sleepers(call, rest);
    } else if (area) {
        list_sleepers(call, verb == ALL ? NULL : area);
    }
}

const Command command_programs = {
    .name = "programs",
    .alias = "sleepers",
    .usage = "[AREA | all | stop NUMBER | stop all]",
    .summary = N_("List the programs that are waiting; or stop one, or all of this area's."),
    .run = programs,
    .role = ROLE_BUILDER,
};
