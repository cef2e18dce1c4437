#include "world/time/crash_trace.h"

#include "base/log.h"
#include "base/text.h"
#include "world/world.h"

#include <stdio.h>
#include <string.h>

void crash_trace_resume(World *world, CrashTrace *trace) {
    char culprit[TRACE_NAME_SIZE];
    snprintf(culprit, sizeof culprit, "%.*s", TRACE_NAME_SIZE - 1,
             trace->running[*trace->running[TRACE_PROGRAM] ? TRACE_PROGRAM : TRACE_TIMER]);
    const bool named = *culprit && text_is_valid(culprit);
    if (named && strncmp(culprit, trace->suspect, sizeof culprit) == 0) {
        registry_put(world, REGISTER_SET_ASIDE, culprit, json_integer(world_date(world)));
    } else if (named) {
        log_write(LOG_WARNING, "the last process ended in %s", culprit);
    }
    *trace = (CrashTrace){0};
    snprintf(trace->suspect, sizeof trace->suspect, "%s", culprit);
    world->trace = trace;
    const char *name = NULL;
    json_t *since = NULL;
    json_object_foreach(registry_entries(world, REGISTER_SET_ASIDE), name, since) {
        if (json_is_integer(since)) {
            log_write(LOG_ERROR, "%s is set aside, as it was running at two crashes in a row",
                      name);
        }
    }
}

bool crash_trace_enter(World *world, TraceSlot slot, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(world->trace->running[slot], TRACE_NAME_SIZE, format, arguments);
    va_end(arguments);
    return !json_object_get(registry_entries(world, REGISTER_SET_ASIDE),
                            world->trace->running[slot]);
}

void crash_trace_leave(World *world, TraceSlot slot) {
    *world->trace->running[slot] = '\0';
}

// In the register, a crash leaves its date, and this leaves [until].
void set_aside_running(World *world, TraceSlot slot, Milliseconds until) {
    registry_put(world, REGISTER_SET_ASIDE, world->trace->running[slot],
                 json_pack("[I]", (json_int_t)until));
}

static Milliseconds end_of(const json_t *entry) {
    return json_integer_value(json_array_get(entry, 0));
}

void set_aside_reinstate(World *world, Milliseconds time, const char *ending) {
    const char *name = NULL;
    json_t *entry = NULL;
    void *next = NULL;
    json_object_foreach_safe(registry_entries(world, REGISTER_SET_ASIDE), next, name, entry) {
        const size_t length = strlen(name);
        if (json_is_array(entry) && end_of(entry) <= time && length >= strlen(ending) &&
            strcmp(name + length - strlen(ending), ending) == 0) {
            registry_put(world, REGISTER_SET_ASIDE, name, NULL);
        }
    }
}

void set_aside_list(const World *world, Buffer *out) {
    size_t number = 0;
    const char *name = NULL;
    json_t *entry = NULL;
    json_object_foreach(registry_entries(world, REGISTER_SET_ASIDE), name, entry) {
        const bool crashed = json_is_integer(entry);
        sentence_add(out,
                     crashed ? N_("#$1 $2, set aside since $3 UTC\n")
                             : N_("#$1 $2, set aside until $3 UTC\n"),
                     ++number, name,
                     arg_date(crashed ? json_integer_value(entry) : end_of(entry) - world->ahead));
    }
}
