#include "world/trail.h"

#include "base/log.h"
#include "base/text.h"
#include "world/world.h"

#include <stdio.h>
#include <string.h>

void trail_take_up(World *world, Trail *trail) {
    char culprit[TRAIL_NAME_SIZE];
    snprintf(culprit, sizeof culprit, "%.*s", TRAIL_NAME_SIZE - 1,
             trail->running[*trail->running[TRACK_PROGRAM] ? TRACK_PROGRAM : TRACK_TIMER]);
    const bool named = *culprit && text_is_valid(culprit);
    if (named && strncmp(culprit, trail->suspect, sizeof culprit) == 0) {
        registry_put(world, REGISTER_SET_ASIDE, culprit, json_integer(world_date(world)));
    } else if (named) {
        log_write(LOG_WARNING, "the last process ended in %s", culprit);
    }
    *trail = (Trail){0};
    snprintf(trail->suspect, sizeof trail->suspect, "%s", culprit);
    world->trail = trail;
    const char *name = NULL;
    json_t *since = NULL;
    json_object_foreach(world->registers[REGISTER_SET_ASIDE], name, since) {
        if (json_is_integer(since)) {
            log_write(LOG_ERROR, "%s is set aside, as it was running at two crashes in a row",
                      name);
        }
    }
}

bool trail_enter(World *world, Track track, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(world->trail->running[track], TRAIL_NAME_SIZE, format, arguments);
    va_end(arguments);
    return !json_object_get(world->registers[REGISTER_SET_ASIDE], world->trail->running[track]);
}

void trail_leave(World *world, Track track) {
    *world->trail->running[track] = '\0';
}

// In the register, a crash leaves its date, and this leaves [until].
void trail_set_aside(World *world, Track track, Milliseconds until) {
    registry_put(world, REGISTER_SET_ASIDE, world->trail->running[track],
                 json_pack("[I]", (json_int_t)until));
}

static Milliseconds end_of(const json_t *entry) {
    return json_integer_value(json_array_get(entry, 0));
}

void trail_reinstate(World *world, Milliseconds time, const char *ending) {
    const char *name = NULL;
    json_t *entry = NULL;
    void *next = NULL;
    json_object_foreach_safe(world->registers[REGISTER_SET_ASIDE], next, name, entry) {
        const size_t length = strlen(name);
        if (json_is_array(entry) && end_of(entry) <= time && length >= strlen(ending) &&
            strcmp(name + length - strlen(ending), ending) == 0) {
            registry_put(world, REGISTER_SET_ASIDE, name, NULL);
        }
    }
}

void trail_add_set_aside(const World *world, Buffer *out) {
    size_t number = 0;
    const char *name = NULL;
    json_t *entry = NULL;
    json_object_foreach(world->registers[REGISTER_SET_ASIDE], name, entry) {
        const bool crashed = json_is_integer(entry);
        buffer_printf(out, "#%zu %s, set aside %s ", ++number, name, crashed ? "since" : "until");
        clock_add_date(crashed ? json_integer_value(entry) : end_of(entry) - world->ahead, out);
        buffer_add(out, " UTC\n");
    }
}
