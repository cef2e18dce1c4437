#include "world/storage/component.h"

#include "world/world.h"

#include <assert.h>

static const max_align_t zeroed[COMPONENT_SIZE_LIMIT / sizeof(max_align_t)];

static const void *find(const struct Attached *first, const Component *component) {
    assert(component->table.size <= sizeof zeroed);
    for (const struct Attached *each = first; each; each = each->next) {
        if (each->component == component) {
            return each->data;
        }
    }
    return zeroed;
}

static void *attach(struct Attached **link, const Component *component) {
    while (*link && (*link)->component != component) {
        link = &(*link)->next;
    }
    if (!*link) {
        *link = memory_allocate(sizeof(struct Attached) + component->table.size);
        (*link)->component = component;
        state_init(&component->table, (*link)->data);
    }
    return (*link)->data;
}

const void *component_of(const Entity *entity, const Component *component) {
    return find(entity->components, component);
}

bool component_is_attached(const Entity *entity, const Component *component) {
    return component_of(entity, component) != zeroed;
}

void *component_use(Entity *entity, const Component *component) {
    assert(!component->type || component->type == entity->kind);
    return attach(&entity->components, component);
}

void *component_change(World *world, Entity *entity, const Component *component) {
    entity_mark(world, entity, MARK_NOW);
    return component_use(entity, component);
}

const void *world_component_of(const World *world, const Component *component) {
    return find(world->components, component);
}

void *world_component_use(World *world, const Component *component) {
    return attach(&world->components, component);
}

void components_free(struct Attached *first) {
    for (struct Attached *each = first, *next = NULL; each; each = next) {
        next = each->next;
        state_free(&each->component->table, each->data);
        free(each);
    }
}
