#include "world/instance.h"

#include "base/text.h"
#include "internal.h"

#include <inttypes.h>

typedef struct Cell {
    Definition definition; // first, so that one leads to the other
    Spot spot;
    uint64_t edition; // of the content when it was furnished; 0 if it has only a room's defaults
} Cell;

static const Cell *cell_of(const Definition *room) {
    return (const Cell *)room;
}

Definition *instance_slot(const World *world, Instance *instance, Spot spot) {
    Cell *cell = id_table_get(&instance->cells, (uint64_t)spot);
    if (!cell && layout_has_room(&instance->layout, spot)) {
        const Definition *dungeon = instance->entity->definition;
        Buffer key = {0};
        buffer_printf(&key, "%s/%" PRIu64 "/%" PRId32, dungeon->key, instance->entity->id, spot);
        cell = memory_allocate(sizeof *cell);
        *cell = (Cell){{.kind = KIND_ROOM,
                        .area = dungeon->area,
                        .built_in = "{}",
                        .instance = instance,
                        .data = world->content->defaults[KIND_ROOM]},
                       spot,
                       0};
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

Site instance_site(const World *world, const Instance *instance) {
    return (Site){world->content, as_dungeon(instance->entity->definition), &instance->layout};
}

typedef struct Search {
    const World *world;
    Instance *instance;
} Search;

static const Definition *find_cell(void *context, const char *id) {
    const Search *search = context;
    int64_t spot = NO_SPOT;
    return text_to_integer(id, &spot) ? instance_slot(search->world, search->instance, (Spot)spot)
                                      : NULL;
}

static void add_way_out(const World *world, const Instance *instance, json_t *source) {
    const Definition *entrance = instance->entity->holder->definition;
    const Definition *outside = definition_exists(entrance) ? entrance : world_start_room(world);
    json_object_set_new(json_object_get(source, "exits"),
                        instance->way_out == DIRECTION_UP ? "up" : "out",
                        json_string(outside->key));
}

static void furnish(World *world, const Definition *room) {
    Instance *instance = room->instance;
    if (cell_of(room)->edition == world->content->edition) {
        return;
    }
    Cell *cell = id_table_get(&instance->cells, (uint64_t)cell_of(room)->spot);
    const Site site = instance_site(world, instance);
    json_t *source = site_room(&site, cell->spot);
    if (spot_floor(cell->spot) == 1 && layout_tile(site.layout, cell->spot) == TILE_UP) {
        add_way_out(world, instance, source);
    }
    cell->definition.area = instance->entity->definition->area;
    cell->edition = world->content->edition;
    content_improvise(world->content, &cell->definition, source, find_cell,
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
    const Definition *room = instance_slot(world, instance, spot);
    if (room) {
        furnish(world, room);
    }
    return room;
}

const Definition *instance_counterpart(World *world, const Definition *here,
                                       const Definition *room) {
    const Spot copy = here->instance
                          ? layout_copy_of(&here->instance->layout, room, instance_spot(here))
                          : NO_SPOT;
    return copy ? instance_room(world, here->instance, copy) : room;
}

Instance *instance_open(World *world, const Definition *dungeon, Entity *entrance,
                        Direction way_out, Layout layout) {
    Entity *entity = entity_new(world, 0, ENTITY_INSTANCE, dungeon);
    entity->holder = entrance;
    entity->instance->layout = layout;
    entity->instance->way_out = way_out;
    changes_mark(world, entity, MARK_NOW);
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
        while ((*room)->room.doors.first) {
            entity_destroy(world, (*room)->room.doors.first);
        }
        id_table_remove(&world->rooms, (uintptr_t)(*room)->definition);
        entity_destroy(world, *room);
    }
    EACH_OF (entry, instance->cells.entries, id_table_count(&instance->cells)) {
        ((Cell *)entry->value)->definition.built_in = NULL;
    }
    for (size_t i = arrlenu(world->instances); i-- > 0;) {
        if (world->instances[i] == instance) {
            arrdel(world->instances, i);
        }
    }
    entity_destroy(world, instance->entity);
}

void instance_free(Instance *instance) {
    EACH_OF (entry, instance->cells.entries, id_table_count(&instance->cells)) {
        arena_free(&((Cell *)entry->value)->definition.arena);
        free(entry->value);
    }
    id_table_free(&instance->cells);
    layout_free(&instance->layout);
    arrfree(instance->members);
    arrfree(instance->rooms);
    free(instance);
}

// Their count if it is none of them.
static size_t place_among_members(const Instance *instance, const Entity *character) {
    size_t place = 0;
    while (place < arrlenu(instance->members) && instance->members[place] != character->id) {
        place++;
    }
    return place;
}

bool instance_has_member(const Instance *instance, const Entity *character) {
    return place_among_members(instance, character) < arrlenu(instance->members);
}

void instance_set_member(World *world, Instance *instance, const Entity *character, bool member) {
    const size_t place = place_among_members(instance, character);
    if (member == (place < arrlenu(instance->members))) {
        return;
    }
    if (member) {
        arrput(instance->members, character->id);
    } else {
        arrdelswap(instance->members, place);
    }
    changes_mark(world, instance->entity, MARK_NOW);
}
