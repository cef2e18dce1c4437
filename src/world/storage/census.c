#include "world/storage/census.h"

#include "base/log.h"
#include "content/kinds/item.h"
#include "content/kinds/mobile.h"
#include "world/world.h"

static int32_t limit_of(const Definition *definition) {
    return definition->kind == KIND_ITEM ? as_item(definition)->max_in_world
                                         : as_mobile(definition)->max_in_world;
}

static int64_t *count_of(World *world, const Definition *definition) {
    int64_t *count = id_table_get(&world->census, (uintptr_t)definition);
    if (!count) {
        count = arena_allocate(&world->census_counts, sizeof *count);
        id_table_put(&world->census, (uintptr_t)definition, count);
    }
    return count;
}

void census_note(World *world, const Entity *entity, int64_t change) {
    if (world->has_census && (is_item(entity) || is_mobile(entity))) {
        *count_of(world, entity->definition) += change;
    }
}

void census_note_stored(World *world, EntityId id, const Definition *definition) {
    if (!entity_find(world, id)) {
        ++*count_of(world, definition);
    }
}

// An entity that this pass has destroyed still has its row. It is put back in the table of entities
// while the rows are read, so that its row is not counted.
static bool take_census(World *world) {
    Error error;
    EACH_IN (entity, world->marked) {
        id_table_put(&world->entities, (*entity)->id, *entity);
    }
    world->has_census = world->archive.read_census(world->archive.context, world, &error);
    EACH_IN (entity, world->marked) {
        if ((*entity)->destroyed) {
            id_table_remove(&world->entities, (*entity)->id);
        }
    }
    EACH_OF (entry, world->entities.entries, id_table_count(&world->entities)) {
        census_note(world, entry->value, 1);
    }
    if (!world->has_census) {
        log_write(LOG_ERROR, "cannot count what is in the world: %s", error.text);
        id_table_free(&world->census);
    }
    return world->has_census;
}

bool census_allows(World *world, const Definition *definition, int64_t more) {
    if (limit_of(definition) == 0) {
        return true;
    }
    if (!world->has_census && !take_census(world)) {
        return false;
    }
    return *count_of(world, definition) + more <= limit_of(definition);
}

void census_start(World *world) {
    const Kind kinds[] = {KIND_ITEM, KIND_MOBILE};
    EACH_OF (kind, kinds, COUNT_OF(kinds)) {
        EACH_IN (definition, content_all(world->content, *kind)) {
            census_allows(world, *definition, 0);
        }
    }
}
