#include "world/rooms/instance.h"

#include "base/styled.h"
#include "base/text.h"
#include "world/internal.h"
#include "world/rooms/room.h"

#include <assert.h>
#include <inttypes.h>

typedef struct Cell {
    Definition definition; // first, so that one leads to the other
    Spot spot;
    uint64_t edition; // of the content when it was furnished; 0 if it has only a room's defaults
} Cell;

static const Cell *cell_of(const Definition *room) {
    assert(room->instance);
    return (const Cell *)room;
}

// A lasting instance goes by its entrance.
static const Definition *definition_of(const Instance *instance) {
    const Entity *entity = instance->entity;
    return entity->definition ? entity->definition : entity->holder->definition;
}

Definition *instance_cell(const World *world, Instance *instance, Spot spot) {
    Cell *cell = id_table_get(&instance->cells, (uint64_t)spot);
    if (!cell && instance->entity->kind->rooms->has_room(instance, spot)) {
        const Definition *whole = definition_of(instance);
        Buffer key = {0};
        buffer_printf(&key, "%s/%" PRIu64 "/%" PRId32, whole->key, instance->entity->id, spot);
        cell = memory_allocate(sizeof *cell);
        cell->spot = spot;
        cell->definition =
            (Definition){KIND_ROOM, .area = whole->area, .built_in = "{}", .instance = instance,
                         .data = world->content->kinds[KIND_ROOM->number].defaults};
        cell->definition.id = cell->definition.key =
            arena_copy_text(&cell->definition.arena, key.bytes);
        id_table_put(&instance->cells, (uint64_t)spot, cell);
        buffer_free(&key);
    }
    return cell ? &cell->definition : NULL;
}

const Definition *instance_find_room(const Instance *instance, Spot spot) {
    return id_table_get(&instance->cells, (uint64_t)spot);
}

Spot instance_spot(const Definition *room) {
    return room->instance ? cell_of(room)->spot : NO_SPOT;
}

typedef struct Search {
    const World *world;
    Instance *instance;
} Search;

static const Definition *find_cell(void *context, const char *id) {
    const Search *search = context;
    int64_t spot = NO_SPOT;
    return text_to_integer(id, &spot) ? instance_cell(search->world, search->instance, (Spot)spot)
                                      : NULL;
}

static void furnish(World *world, const Definition *room) {
    Instance *instance = room->instance;
    if (cell_of(room)->edition == world->content->edition) {
        return;
    }
    Cell *cell = id_table_get(&instance->cells, (uint64_t)cell_of(room)->spot);
    json_t *source = instance->entity->kind->rooms->source_of(world, instance, cell->spot);
    cell->definition.area = definition_of(instance)->area;
    cell->edition = world->content->edition;
    content_decode_transient(world->content, &cell->definition, source, find_cell,
                             &(Search){world, instance});
    json_decref(source);
}

void instance_furnish(World *world, const Definition *room) {
    if (!room->instance) {
        return;
    }
    furnish(world, room);
    EACH (exit, as_room(room)->exits) {
        if (exit->to && exit->to->instance) {
            furnish(world, exit->to);
        }
    }
}

const Definition *instance_room(World *world, Instance *instance, Spot spot) {
    const Definition *room = instance_cell(world, instance, spot);
    if (room) {
        furnish(world, room);
    }
    return room;
}

const Definition *instance_counterpart(World *world, const Definition *here,
                                       const Definition *room) {
    Instance *instance = here->instance;
    if (!instance || !instance->entity->kind->rooms->copy_of) {
        return room;
    }
    const Spot copy = instance->entity->kind->rooms->copy_of(instance, room, instance_spot(here));
    return copy ? instance_room(world, instance, copy) : room;
}

void instance_add_title(const Entity *room, Buffer *out) {
    const Instance *instance = room->definition->instance;
    if (instance) {
        instance->entity->kind->rooms->add_title(instance, instance_spot(room->definition), out);
    } else {
        buffer_printf(out, BOLD("%s"), translate(as_area(room->definition->area)->name));
    }
}

void instance_refurnish(World *world, Instance *instance) {
    EACH_OF (entry, instance->cells.entries, id_table_count(&instance->cells)) {
        ((Cell *)entry->value)->edition = 0;
    }
    EACH_IN (room, instance->rooms) {
        instance_furnish(world, (*room)->definition);
        room_tell_clients(*room);
    }
}

void instance_remove_room(World *world, Entity *room) {
    ARRAY_REMOVE(room->definition->instance->rooms, room);
    id_table_remove(&world->rooms, (uintptr_t)room->definition);
    entity_destroy(world, room);
}

Instance *instance_open(World *world, const EntityType *type, const Definition *definition,
                        Entity *entrance) {
    Entity *entity = entity_new(world, 0, type, definition);
    entity->holder = entrance;
    entity_mark(world, entity, MARK_NOW);
    if (type->rooms->lasting) {
        instance_keep_in_memory(world, entity);
    }
    return entity->instance;
}

void instance_destroy(World *world, Instance *instance) {
    // A mobile's home must outlast it.
    EACH_IN (room, instance->rooms) {
        while ((*room)->beings.first) {
            entity_destroy(world, (*room)->beings.first);
        }
    }
    EACH_IN (room, instance->rooms) {
        id_table_remove(&world->rooms, (uintptr_t)(*room)->definition);
        entity_destroy(world, *room);
    }
    EACH_OF (entry, instance->cells.entries, id_table_count(&instance->cells)) {
        ((Cell *)entry->value)->definition.built_in = NULL;
    }
    ARRAY_REMOVE(world->instances, instance);
    entity_destroy(world, instance->entity);
}
