// What goes wrong in programs: telling builders of it, and setting aside one that keeps on.
#include "base/text.h"
#include "internal.h"
#include "rules/programs/program.h"
#include "world/beings/character.h"
#include "world/message.h"
#include "world/storage/report.h"

#include <string.h>

#define BETWEEN_REPORTS SECONDS(30)
#define SET_ASIDE_FOR SECONDS(5 * 60)
#define OVERRUN_FORGIVEN_IN SECONDS(60)
enum { FAILURE_LIMIT = 10, OVERRUN_LIMIT = 5 };

typedef struct Fault {
    const Definition *home;
    Milliseconds reported_at;
    Error error;      // empty until one is reported
    int failures;     // in a row
    uint64_t failing; // the bit of the trigger of the last of those
    uint64_t worked;  // the bits of those that have run well
    EntityId culprit; // the player who set off the last failure or overrun, or 0
    Rate overruns;
} Fault;

const char *program_fault(const World *world, const Definition *definition) {
    const Fault *fault = id_table_get(&world->faults, (uintptr_t)definition);
    return fault && *fault->error.text ? fault->error.text : NULL;
}

void programs_report_faults(const World *world, Findings *findings) {
    EACH_OF (entry, world->faults.entries, id_table_count(&world->faults)) {
        const Fault *fault = entry->value;
        if (*fault->error.text) {
            findings_report(findings, SEVERITY_WARNING, fault->home, "", "%s", fault->error.text);
        }
    }
}

void program_forget_fault(World *world, const Definition *definition) {
    free(id_table_get(&world->faults, (uintptr_t)definition));
    id_table_remove(&world->faults, (uintptr_t)definition);
    if (json_object_size(registry_entries(world, REGISTER_SET_ASIDE)) > 0) {
        Buffer ending = {0};
        buffer_printf(&ending, " of %s %s", definition->kind->name, definition->key);
        set_aside_reinstate(world, NEVER, ending.bytes);
        buffer_free(&ending);
    }
}

// Lua begins a message with the chunk's name and a line: "line:3:" for a program, and "library0:3:"
// for the first library that it required.
void fault_describe(const Run *run, const char *message, Error *error) {
    const char *colon = strchrnul(message, ':');
    char *rest = NULL;
    const long line = *colon ? strtol(colon + 1, &rest, 10) : 0;
    const size_t place = text_starts_with(message, LIBRARY_CHUNK)
                             ? strtoul(message + strlen(LIBRARY_CHUNK), NULL, 10)
                             : SIZE_MAX;
    if (line > 0 && run && place < arrlenu(run->required)) {
        const Required *library = &run->required[place];
        error_set(error, "library %s, line %ld%.*s", library->key,
                  interpreter_true_line(library->text, line), CLIPPED(rest, 160));
    } else if (line > 0 && text_starts_with(message, "line:")) {
        const bool spread = run && run->call->code->may_wait;
        error_set(error, "line %ld%.*s",
                  spread ? interpreter_true_line(run->call->code->text, line) : line,
                  CLIPPED(rest, 160));
    } else {
        error_set(error, "%.*s", CLIPPED(message, 160));
    }
    Buffer printable = {0};
    text_add_printable(&printable, error->text);
    error_set(error, "%s", buffer_text(&printable));
    buffer_free(&printable);
}

static Fault *fault_of(World *world, const ProgramCall *call) {
    const Definition *home = call->code->from;
    Fault *fault = id_table_get(&world->faults, (uintptr_t)home);
    if (!fault) {
        fault = memory_allocate(sizeof *fault);
        fault->home = home;
        id_table_put(&world->faults, (uintptr_t)home, fault);
    }
    return fault;
}

static void tell_builders(World *world, const Definition *home, const char *text) {
    const char *kind = home->kind->name;
    report_error(world, "%s %s: %s", kind, home->key, text);
    Entity **characters = characters_in_game(world);
    EACH_IN (character, characters) {
        if (character_builds(*character, home->area)) {
            notify(*character, "$1 $2: $3", kind, home->key, text);
        }
    }
    arrfree(characters);
}

void fault_report(World *world, const ProgramCall *call, const char *message) {
    if (call->evaluator) {
        trace_tell_evaluator(world, call, message);
        return;
    }
    Fault *fault = fault_of(world, call);
    world->program_failures++;
    if (*fault->error.text && world->now < fault->reported_at + BETWEEN_REPORTS) {
        return;
    }
    fault->reported_at = world->now;
    error_set(&fault->error, "its %s program failed: %s", call->trigger, message);
    tell_builders(world, fault->home, fault->error.text);
}

static void set_aside(World *world, const ProgramCall *call, Fault *fault, const char *cause) {
    Error news;
    error_set(&news,
              "its %s program is set aside for 5 minutes, or until it is edited, as it keeps %s",
              call->trigger, cause);
    set_aside_running(world, TRACE_PROGRAM, world->now + SET_ASIDE_FOR);
    tell_builders(world, fault->home, news.text);
    if (!*fault->error.text) {
        fault->error = news;
    }
}

// Returns the bit of a call's trigger, whatever its label. All that have no trigger share one.
_Static_assert(2 * EVENT_COUNT <= 64, "each trigger needs a bit");

static uint64_t bit_of(const ProgramCall *call) {
    return UINT64_C(1) << program_trigger(call->trigger);
}

// Once a program has worked, what one player does to it over and over counts only once.
static bool is_repeat(Fault *fault, const ProgramCall *call) {
    const Entity *actor = call->event.actor;
    const EntityId culprit = actor && is_character(actor) ? actor->id : 0;
    const bool repeat = culprit != 0 && culprit == fault->culprit && fault->worked & bit_of(call);
    fault->culprit = culprit;
    return repeat;
}

void fault_count(World *world, const ProgramCall *call, bool failed, bool overran) {
    if (call->evaluator) {
        return;
    }
    Fault *fault = fault_of(world, call);
    if (!failed && !overran) {
        fault->worked |= bit_of(call);
        if (fault->failing == bit_of(call)) {
            fault->failures = 0;
        }
        return;
    }
    if (is_repeat(fault, call)) {
        return;
    }
    if (failed) {
        fault->failures++;
        fault->failing = bit_of(call);
    }
    if (overran) {
        rate_charge(&fault->overruns, world->now, MICROSECONDS(OVERRUN_FORGIVEN_IN));
    }
    if (overran &&
        rate_debt(fault->overruns, world->now) > (OVERRUN_LIMIT - 1) * OVERRUN_FORGIVEN_IN) {
        set_aside(world, call, fault, "taking too long");
    } else if (failed && fault->failures >= FAILURE_LIMIT) {
        set_aside(world, call, fault, "failing");
    }
}
