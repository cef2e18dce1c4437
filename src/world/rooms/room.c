#include "world/rooms/room.h"

#include "world/internal.h"
#include "world/items/holding.h"
#include "world/items/item.h"
#include "world/rooms/calendar.h"
#include "world/rooms/instance.h"

#include <string.h>

Entity *room_find(const World *world, const Definition *room) {
    return id_table_get(&world->rooms, (uintptr_t)room);
}

Entity *room_entity(World *world, const Definition *room) {
    Entity *entity = room_find(world, room);
    instance_furnish(world, room);
    if (!entity) {
        entity = entity_new(world, 0, ENTITY_ROOM, room);
        entity->holder = room->instance ? room->instance->entity : NULL;
        entity->position = instance_spot(room);
        entity_mark(world, entity, MARK_LAZY);
    }
    return entity;
}

EntityId room_number(World *world, const Definition *room) {
    Entity *entity = room_entity(world, room);
    if (entity->mark == MARK_LAZY) {
        entity_mark(world, entity, MARK_NOW);
    }
    return entity->id;
}

void room_set_stocked(World *world, Entity *room, uint32_t fingerprint) {
    room->room.stocked_with = fingerprint;
    room->room.refill_at = 0;
    entity_mark(world, room, MARK_NOW);
}

void room_set_refill(World *world, Entity *room, Milliseconds refill_at) {
    room->room.refill_at = refill_at;
    entity_mark(world, room, MARK_LAZY);
}

void room_add_resident(World *world, Entity *room, Entity *mobile, uint32_t outfit) {
    mobile->being.home = room;
    mobile->being.outfit = outfit;
    arrput(room->room.residents, mobile);
    entity_mark(world, mobile, MARK_NOW);
    entity_mark(world, room, MARK_NOW);
}

// A room that has no entity yet has all its doors as they start.
static Entity *find_door(const Entity *room, const Exit *exit) {
    if (!room) {
        return NULL;
    }
    EACH_HELD (door, entity_held(room, ENTITY_DOOR)) {
        if (strcmp(door->door.exit, exit->key) == 0) {
            return door;
        }
    }
    return NULL;
}

DoorState room_door_state(const Entity *room, const Exit *exit) {
    const Entity *door = *exit->door ? find_door(room, exit) : NULL;
    return door_state_allowed(door ? door->door.state : exit->state, exit->state, exit->door_key);
}

bool room_hides_exit(const Entity *room, const Exit *exit) {
    const Entity *door = exit->hidden ? find_door(room, exit) : NULL;
    return exit->hidden && !(door && door->door.found);
}

Entity *room_set_door(World *world, Entity *room, const Exit *exit, DoorState state, bool hidden) {
    Entity *door = find_door(room, exit);
    const bool found = exit->hidden && !hidden;
    if (state == exit->state && !found) {
        if (door) {
            entity_destroy(world, door);
        }
        return NULL;
    }
    if (!door) {
        door = entity_make(world, ENTITY_DOOR, NULL, room);
        door->door.exit = memory_copy_text(exit->key);
    }
    door->door.state = state;
    door->door.found = found;
    door->door.used_at = world->now;
    entity_mark(world, door, MARK_NOW);
    return door;
}

static bool has_light(const Entity *holder, Collection collection) {
    EACH_HELD (item, holding_items(holder, collection)) {
        if (item_is_shining(item)) {
            return true;
        }
    }
    return false;
}

bool room_has_light_bearer(const Entity *room) {
    EACH_HELD (being, room->beings) {
        if (has_light(being, COLLECTION_WORN) || has_light(being, COLLECTION_CARRIED)) {
            return true;
        }
    }
    return false;
}

bool room_is_lit(const Entity *room) {
    const uint32_t flags = as_room(room->definition)->flags;
    if (room->room.dark_until > room->room.world->now) {
        return false;
    }
    if (!(flags & ROOM_DARK) &&
        !(flags & ROOM_DARK_AT_NIGHT && calendar_is_night(room->room.world))) {
        return true;
    }
    return room_has_light_bearer(room) || has_light(room, COLLECTION_CARRIED);
}
