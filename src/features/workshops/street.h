// Streets: the rooms that have workshops off them. Workshops that are not in use are not in memory,
// so each is also listed in two registers: by its street and tenant, and by when its rent is due.
#pragma once

#include "content/extension.h"
#include "world/storage/component.h"
#include "world/world.h"

enum { WORKSHOP_ROOM_LIMIT = 20 };

// A room's `workshops` field. The room is a street if `rooms` is above 0.
typedef struct Street {
    int32_t rooms;
    const Money *rent;
    int32_t rises;
    int32_t days;
    int32_t grace;
    int32_t level;
    bool to_let;
    int32_t holds;
    const Definition *inside;
    const char *description;
} Street;

extern Extension street_extension;
extern const Register streets_register, addresses_register, rents_register;

static inline const Street *as_street(const Entity *room) {
    return extension_in(room->definition->data, &street_extension);
}

// Whether a room is a street, and is in the game.
bool street_is_open(const Entity *room);

// A workshop's entries in the registers.
typedef struct Address {
    const Entity *street;
    EntityId workshop;
    const char *tenant;
    const char *name;
    Milliseconds due;
} Address;

void address_add(World *world, const Address *address);
void address_remove(World *world, const Address *address);

// Returns an object, for the caller to release, of [id, tenant, name] for a street's first
// workshops whose tenants' names begin with some letters.
json_t *street_read(const World *world, const Entity *street, const char *letters, int64_t most);

// Returns an array, for the caller to free, of a few workshops that must be seen to: their rent is
// due, or their street has closed.
EntityId *streets_read_due(World *world);
