// Components: the structs that features keep about an entity, or about the world. One is made when
// it is first changed, and is begun, stored and freed with its entity by its state table.
#pragma once

#include "state.h"
#include "world/entity.h"

enum { COMPONENT_SIZE_LIMIT = 1024 };

typedef struct Component {
    const EntityType *type; // of the entities that store it; NULL if none of it is stored
    StateTable table;
} Component;

// Returns an entity's component, never NULL: one that it lacks reads as zeroed.
const void *component_of(const Entity *entity, const Component *component);

bool component_is_attached(const Entity *entity, const Component *component);

// Returns a component to be changed, and has the entity committed with this pass.
void *component_change(World *world, Entity *entity, const Component *component);

// Returns a component to be changed without a commit, for members that are not stored.
void *component_use(Entity *entity, const Component *component);

// These read and change the world's own components, which are never stored; see registry.h.
const void *world_component_of(const World *world, const Component *component);
void *world_component_use(World *world, const Component *component);

// One in the list that an entity or the world has.
struct Attached {
    const Component *component;
    struct Attached *next;
    max_align_t data[];
};

void components_free(struct Attached *first);
