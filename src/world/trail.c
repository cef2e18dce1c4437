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
        log_write(LOG_ERROR, "%s is set aside, as it was running at two crashes in a row", name);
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

void trail_add_set_aside(const World *world, Buffer *out) {
    size_t number = 0;
    const char *name = NULL;
    json_t *since = NULL;
    json_object_foreach(world->registers[REGISTER_SET_ASIDE], name, since) {
        buffer_printf(out, "#%zu %s, set aside since ", ++number, name);
        clock_add_date(json_integer_value(since), out);
        buffer_add(out, " UTC\n");
    }
}
