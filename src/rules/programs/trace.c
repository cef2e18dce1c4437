// Showing builders what programs do: for `trace`, and for `eval`.
#include "rules/programs/trace.h"

#include "base/text.h"
#include "value.h"
#include "world/beings/character.h"
#include "world/message.h"

#include <string.h>

enum { LINES_PER_PASS = 200, VARIABLES_SHOWN = 50 };

typedef struct Tracer {
    EntityId builder;
    const Definition *subject;
} Tracer;

// An array of all the tracers.
static const Component tracers_component = {.table.size = sizeof(Tracer *)};

static const Tracer *tracers_of(const World *world) {
    return *(Tracer *const *)world_component_of(world, &tracers_component);
}

void trace_set(World *world, const Entity *builder, const Definition *subject) {
    Tracer **tracers = world_component_use(world, &tracers_component);
    for (size_t i = arrlenu(*tracers); i-- > 0;) {
        if (!builder || (*tracers)[i].builder == builder->id) {
            arrdel(*tracers, i);
        }
    }
    if (subject) {
        arrput(*tracers, ((Tracer){builder->id, subject}));
    } else if (arrlenu(*tracers) == 0) {
        arrfree(*tracers);
    }
}

const Definition *trace_subject(const World *world, const Entity *builder) {
    EACH_IN (tracer, tracers_of(world)) {
        if (tracer->builder == builder->id) {
            return tracer->subject;
        }
    }
    return NULL;
}

// The builder, if they are to be shown this call.
static const Entity *reader_of(const World *world, const Tracer *tracer, const ProgramCall *call) {
    const Definition *home = call->code->from;
    const Entity *builder = entity_find(world, tracer->builder);
    const bool wanted = tracer->subject == home || tracer->subject == home->area ||
                        (call->self && tracer->subject == call->self->definition);
    return wanted && builder && builder->listed && character_builds(builder, home->area) ? builder
                                                                                         : NULL;
}

bool trace_is_on(const World *world, const ProgramCall *call) {
    EACH_IN (tracer, tracers_of(world)) {
        if (reader_of(world, tracer, call)) {
            return true;
        }
    }
    return false;
}

static void tell_tracers(World *world, const ProgramCall *call, const char *line) {
    const int told = ++world->program_queue.lines_traced;
    EACH_IN (tracer, tracers_of(world)) {
        const Entity *builder = told <= LINES_PER_PASS ? reader_of(world, tracer, call) : NULL;
        if (builder) {
            notify(builder, "{grey}| $1{/}",
                   told < LINES_PER_PASS ? line : N_("(and more, which is left out)"));
        }
    }
}

void trace_event(World *world, const ProgramCall *call, const char *what) {
    const Definition *home = call->code->from;
    Buffer line = {0};
    sentence_add(&line, "$1 $2, $3: $4", home->kind->name, home->key, call->trigger, what);
    tell_tracers(world, call, line.bytes);
    buffer_free(&line);
}

void trace_tell_evaluator(const World *world, const ProgramCall *call, const char *text) {
    const Entity *builder = entity_find(world, call->evaluator);
    if (builder) {
        notify(builder, "{cyan}=>{/} $1", text);
    }
}

// Appends values from the stack, with commas between.
static void add_values(lua_State *lua, int first, int last, Buffer *out) {
    for (int index = first; index <= last; index++) {
        buffer_add(out, index > first ? ", " : "");
        value_describe(lua, index, out);
    }
}

static Buffer *begin_line(lua_State *lua, const char *start) {
    Buffer *line = &run_of(lua)->trace_line;
    buffer_truncate(line, 0);
    buffer_add(line, start);
    return line;
}

// Shows the variable that is on top of the stack, unless it is as it was last shown, and pops it.
static void show_variable(lua_State *lua, const char *name) {
    Run *run = run_of(lua);
    if (name[0] != '(' && strcmp(name, "_ENV") != 0 && !lua_isfunction(lua, -1) &&
        text_is_valid(name)) {
        Buffer *line = begin_line(lua, "  ");
        text_add_printable(line, name);
        buffer_add(line, " = ");
        value_describe(lua, -1, line);
        const char *shown = json_string_value(json_object_get(run->traced, name));
        if (!shown || strcmp(shown, line->bytes) != 0) {
            json_object_set_new(run->traced, name, json_string(line->bytes));
            tell_tracers(run->world, run->call, line->bytes);
        }
    }
    lua_pop(lua, 1);
}

// Being watched costs a program none of its steps.
void trace_variables(lua_State *lua) {
    Run *run = run_of(lua);
    const int top = lua_gettop(lua);
    const int steps = run->steps;
    if (run->world->program_queue.lines_traced > LINES_PER_PASS) {
        return;
    }
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    interpreter_push_run_table(lua);
    if (lua_getfield(lua, -1, GLOBALS) == LUA_TTABLE) {
        order_push_keys(lua, -1);
        for (int i = 1; i <= VARIABLES_SHOWN && lua_rawgeti(lua, top + 3, i) == LUA_TSTRING; i++) {
            lua_pushvalue(lua, -1);
            lua_rawget(lua, top + 2);
            show_variable(lua, lua_tostring(lua, -2));
            lua_pop(lua, 1);
        }
    }
    lua_Debug frame;
    const char *name = NULL;
    for (int i = 1; i <= VARIABLES_SHOWN && lua_getstack(lua, 1, &frame) &&
                    (name = lua_getlocal(lua, &frame, i));
         i++) {
        show_variable(lua, name);
    }
    lua_settop(lua, top);
    run->steps = steps;
}

void trace_call(lua_State *lua, const Api *row) {
    const Run *run = run_of(lua);
    const int top = lua_gettop(lua);
    const bool has_owner = top > 0 && row->kind != API_FUNCTION && row->kind != API_VARIABLE;
    trace_variables(lua);
    Buffer *line = begin_line(lua, "  ");
    if (has_owner) {
        value_describe(lua, 1, line);
        buffer_add(line, row->parameters ? ":" : ".");
    }
    buffer_add(line, row->name);
    if (row->parameters) {
        buffer_add_byte(line, '(');
        add_values(lua, 1 + has_owner, top, line);
        buffer_add_byte(line, ')');
    }
    // What returns nothing is shown before whatever comes of it.
    if (!row->returns && !run->woken) {
        tell_tracers(run->world, run->call, line->bytes);
    }
    run_of(lua)->traced_call =
        row->returns ? arena_copy_text(&run_of(lua)->arena, line->bytes) : NULL;
}

void trace_results(lua_State *lua, int count) {
    const Run *run = run_of(lua);
    if (run->traced_call) {
        Buffer *line = begin_line(lua, run->traced_call);
        buffer_add(line, " -> ");
        add_values(lua, lua_gettop(lua) - count + 1, lua_gettop(lua), line);
        tell_tracers(run->world, run->call, line->bytes);
    }
}

void trace_show_values(lua_State *lua, int count) {
    const Run *run = run_of(lua);
    Buffer *line = begin_line(lua, count > 0 ? "" : N_("done"));
    add_values(lua, lua_gettop(lua) - count + 1, lua_gettop(lua), line);
    trace_tell_evaluator(run->world, run->call, line->bytes);
}

static int print(lua_State *lua) {
    if (run_of(lua)->call->evaluator &&
        ++run_of(lua)->world->program_queue.lines_traced < LINES_PER_PASS) {
        trace_show_values(lua, lua_gettop(lua));
    }
    return 0;
}

const Api trace_api[] = {
    {"print", API_FUNCTION, print, "...: any",
     .help = "Does nothing, but is seen in a `trace` or at `eval`.", .of_absent = true},
    {0},
};
