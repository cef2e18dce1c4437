// Bringing a lasting instance into memory. It leaves again at the end of a pass; see changes.c.
#include "world/internal.h"
#include "world/rooms/instance.h"

// How often a lasting instance is looked at, to see if it can leave memory.
#define IDLE_TIME SECONDS(10)

static void ask_to_unload(World *world, void *subject) {
    Entity *entity = subject;
    arrput(world->idle_instances, entity->id);
    timer_set(world, &entity->timer, world->now + IDLE_TIME, ask_to_unload, entity);
}

void instance_keep_in_memory(World *world, Entity *entity) {
    ARRAY_REMOVE(world->idle_instances, entity->id);
    timer_set(world, &entity->timer, world->now + IDLE_TIME, ask_to_unload, entity);
}

// What this pass has destroyed still has its row.
static bool is_destroyed(const World *world, EntityId id) {
    EACH_IN (entity, world->marked) {
        if ((*entity)->id == id) {
            return (*entity)->destroyed;
        }
    }
    return false;
}

bool instance_read(World *world, EntityId id, Entity **found, Error *error) {
    const bool read = entity_find(world, id) || is_destroyed(world, id) ||
                      world->archive.read_tree(world->archive.context, world, id, true, error);
    *found = entity_find(world, id);
    if (*found && !read) {
        entity_unload(world, *found);
        *found = NULL;
    }
    if (*found) {
        instance_keep_in_memory(world, *found);
    }
    return read;
}
