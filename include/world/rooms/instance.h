// Instances: sets of rooms that are made on demand, and are in no file.
//
// An instance is an entity that its entrance holds, of a type that has a RoomMaker. Its rooms are
// entities that it holds, made as players come near. Each has a Definition of its own, so that
// rules treat it as any room. Those are freed with the instance: keep no pointer to one past the
// pass.
//
// A lasting instance is players' own. It is in memory only while it is wanted: instance_read brings
// it in, and it goes out again soon after the last being has left it.
#pragma once

#include "world/world.h"

// Where a room is in its instance, which is also its id. Only its maker knows what it means.
typedef int32_t Spot;
enum { NO_SPOT = 0 };

typedef struct Instance {
    Entity *entity;
    Entity **rooms; // an array of those that have been made
    IdTable cells;  // their definitions and their neighbours', by spot
    Activity activity;
} Instance;

typedef struct RoomMaker {
    bool (*has_room)(const Instance *instance, Spot spot);
    // The source of one room, in stable form. References are whole keys, or else spots.
    json_t *(*source_of)(const World *world, const Instance *instance, Spot spot);
    // Where there is a copy of an ordinary room, for choice near `near`; or NO_SPOT.
    Spot (*copy_of)(const Instance *instance, const Definition *room, Spot near);
    // What is made there in place of an item.
    const Definition *(*substitute)(const Instance *instance, const Definition *item);
    // Appends what stands for the name of an area there.
    void (*add_title)(const Instance *instance, Spot spot, Buffer *out);

    bool lasting; // it then has no definition, and `copy_of` and `substitute` may be NULL
    // Composes the translations of a room's name; may be NULL.
    void (*compose_name)(const char *name);
} RoomMaker;

// Whether a room is in a lasting instance.
static inline bool room_is_lasting(const Definition *room) {
    return room->instance && room->instance->entity->kind->rooms->lasting;
}

// The ordinary room that a room's instance hangs from; or an ordinary room itself.
static inline Entity *room_entrance(Entity *room) {
    return room->definition->instance ? room->definition->instance->entity->holder : room;
}

Instance *instance_open(World *world, const EntityType *type, const Definition *definition,
                        Entity *entrance);

// Destroys an instance with all that is in it, which must be no character.
void instance_destroy(World *world, Instance *instance);

// Returns the room at a spot, or NULL if there is none.
const Definition *instance_room(World *world, Instance *instance, Spot spot);

// Returns the room at a spot only if a player has come near it; otherwise NULL.
const Definition *instance_find_room(const Instance *instance, Spot spot);

// Returns the spot of a room's definition; NO_SPOT for an ordinary room.
Spot instance_spot(const Definition *room);

// Brings a room of an instance, and those that its exits lead to, up to date with the content.
void instance_furnish(World *world, const Definition *room);

// Seen from `here`: the copy of `room` in the same instance if it has one, and otherwise `room`.
const Definition *instance_counterpart(World *world, const Definition *here,
                                       const Definition *room);

// Appends the name of a room's area, or what its instance has for that.
void instance_add_title(const Entity *room, Buffer *out);

// Sets `found` to the entity of a lasting instance, which is read in if need be; or to NULL if it
// is gone. False if the archive failed.
bool instance_read(World *world, EntityId id, Entity **found, Error *error);

// Has an instance's rooms made afresh from their sources, which have changed.
void instance_refurnish(World *world, Instance *instance);

// Destroys one room of an instance, which must have no being in it.
void instance_remove_room(World *world, Entity *room);
