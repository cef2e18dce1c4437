#include "world/room.h"

#include "internal.h"

#include <string.h>

Entity *room_find(const World *world, const Definition *room) {
    return id_table_get(&world->rooms, (uintptr_t)room);
}

Entity *room_entity(World *world, const Definition *room) {
    Entity *entity = room_find(world, room);
    if (!entity) {
        entity = entity_new(world, 0, ENTITY_ROOM, room);
        changes_mark(world, entity, MARK_LAZY);
    }
    return entity;
}

void room_set_stocked(World *world, Entity *room, uint32_t fingerprint) {
    room->room.stocked_with = fingerprint;
    room->room.refill_at = 0;
    changes_mark(world, room, MARK_NOW);
}

void room_set_refill(World *world, Entity *room, Milliseconds refill_at) {
    room->room.refill_at = refill_at;
    changes_mark(world, room, MARK_LAZY);
}

void room_add_resident(World *world, Entity *room, Entity *mobile) {
    mobile->being.home = room;
    arrput(room->room.residents, mobile);
    changes_mark(world, mobile, MARK_NOW);
    changes_mark(world, room, MARK_NOW);
}

static Entity *find_door(const Entity *room, const Exit *exit) {
    EACH_HELD (door, room->room.doors) {
        if (strcmp(door->door.exit, exit->key) == 0) {
            return door;
        }
    }
    return NULL;
}

DoorState room_door_state(const Entity *room, const Exit *exit) {
    const Entity *door = *exit->door ? find_door(room, exit) : NULL;
    const DoorState state = door ? door->door.state : exit->state;
    // A builder may have taken the lock off a door that a player had locked.
    const bool lockable = exit->door_key || exit->state == DOOR_LOCKED;
    return state == DOOR_LOCKED && !lockable ? DOOR_CLOSED : state;
}

Entity *room_set_door(World *world, Entity *room, const Exit *exit, DoorState state) {
    Entity *door = find_door(room, exit);
    if (state == exit->state) {
        if (door) {
            entity_destroy(world, door);
        }
        return NULL;
    }
    if (!door) {
        door = entity_new(world, 0, ENTITY_DOOR, NULL);
        door->door.exit = memory_copy_text(exit->key);
        entity_move(world, door, room, MARK_NOW);
    }
    door->door.state = state;
    door->door.used_at = world->now;
    changes_mark(world, door, MARK_NOW);
    return door;
}
