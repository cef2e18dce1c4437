// One party's instance of a dungeon.
//
// Its layout is stored whole in the instance's row, since a seed would change its meaning with the
// generators. The rooms are made from that layout as players come near.
#pragma once

#include "features/dungeons/layout/layout.h"
#include "world/storage/component.h"

typedef struct DungeonInstance {
    Layout layout;
    bool leaves_up;       // the way out from the start is up, and not an exit called "out"
    EntityId *members;    // an array of the characters that it is kept for
    Milliseconds used_at; // when a player was last known to be in it; not stored
} DungeonInstance;

extern const EntityType entity_type_dungeon;
extern const Component dungeon_component;

static inline DungeonInstance *dungeon_instance(const Instance *instance) {
    return component_use(instance->entity, &dungeon_component);
}

Site dungeon_site(const World *world, const Instance *instance);

static inline bool room_is_in_dungeon(const Definition *room) {
    return room->instance && room->instance->entity->kind == &entity_type_dungeon;
}
