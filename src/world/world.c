#include "world/world.h"

#include "features/feature.h"
#include "internal.h"
#include "world/rooms/instance.h"
#include "world/storage/changes.h"

#include <stdlib.h>
#include <sys/param.h>

World *world_new(Content *content, Archive archive, uint64_t seed, Milliseconds now) {
    World *world = memory_allocate(sizeof *world);
    *world = (World){.content = content,
                     .archive = archive,
                     .random = {seed},
                     .now = now,
                     .start_room = "",
                     .next_id = 1,
                     .trace = &world->own_trace};
    world->registers = json_object();
    EACH_FEATURE (feature, registers) {
        EACH_LISTED (each, feature->registers) {
            json_object_set_new(world->registers, (*each)->name, json_object());
        }
    }
    return world;
}

static void free_with_values(IdTable *table) {
    EACH_OF (entry, table->entries, id_table_count(table)) {
        free(entry->value);
    }
    id_table_free(table);
}

void world_free(World *world) {
    changes_committed(world);
    while (arrlenu(world->alarms) > 0) {
        timer_cancel(world, arrlast(world->alarms).timer);
    }
    EACH_OF (entry, world->entities.entries, id_table_count(&world->entities)) {
        entity_free(world, entry->value);
    }
    while (table_count(&world->accounts) > 0) {
        account_unload(world, world->accounts.entries[0].value);
    }
    json_decref(world->registers);
    components_free(world->components);
    free_with_values(&world->faults);
    free_with_values(&world->costs);
    id_table_free(&world->alike);
    id_table_free(&world->entities);
    id_table_free(&world->rooms);
    free_with_values(&world->activities);
    table_free(&world->characters);
    id_table_free(&world->census);
    arena_free(&world->census_counts);
    table_free(&world->accounts);
    arrfree(world->instances);
    arrfree(world->alarms);
    arrfree(world->marked);
    arrfree(world->lazy);
    arrfree(world->pending_accounts);
    free(world);
}

Milliseconds world_date(const World *world) {
    return world->now - world->ahead;
}

void world_resume_clock(World *world, Milliseconds now, Milliseconds ahead) {
    const Milliseconds date = world->now;
    if (date < now) {
        world->now = MAX(now, date + ahead);
        world->ahead = world->now - date;
    }
}

void world_read_clock(World *world, const Clock *clock) {
    world->now = clock_now(clock);
    world->ahead = world->now - clock_date();
}

const Definition *world_start_room(const World *world) {
    const Definition *const *rooms = content_all(world->content, KIND_ROOM);
    if (arrlenu(rooms) == 0) {
        return NULL;
    }
    const Definition *chosen =
        content_find(world->content, KIND_ROOM, rooms[0]->area, world->start_room);
    for (size_t i = 0; (!chosen || definition_is_draft(chosen)) && i < arrlenu(rooms);
         i += content_in_area(world->content, KIND_ROOM, rooms[i]->area).count) {
        chosen = rooms[i];
    }
    return chosen;
}

Activity *world_activity(World *world, const Definition *place) {
    if (place->instance) {
        return &place->instance->activity;
    }
    const Definition *area = place->area;
    Activity *activity = id_table_get(&world->activities, (uintptr_t)area);
    if (!activity) {
        activity = memory_allocate(sizeof *activity);
        activity->area = area;
        id_table_put(&world->activities, (uintptr_t)area, activity);
    }
    return activity;
}

bool activity_is_awake(World *world, const Definition *place) {
    return world_activity(world, place)->awake_until > world->now;
}
