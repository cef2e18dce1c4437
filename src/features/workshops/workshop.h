// A workshop: a lasting instance off a street, whose rooms its tenant names, describes and adds to.
// Its entity's own purse is the till. docs/workshops.md has the rules.
#pragma once

#include "street.h"
#include "world/rooms/instance.h"

// What someone may do in a workshop. Each allows those before it.
typedef enum Access { ACCESS_NONE, ACCESS_ENTER, ACCESS_USE, ACCESS_TAKE, ACCESS_MANAGE } Access;

// NULL-ended.
extern const char *const access_names[];

typedef struct Guest {
    EntityId character;
    char *name;
    Access access;
} Guest;

// A room's spot is its place in the list, counting from 1.
typedef struct WorkshopRoom {
    char *name;
    char *description;   // NULL for the street's
    int32_t from;        // the spot of the room that it was added to; 0 for the first
    Direction direction; // from that
} WorkshopRoom;

typedef struct Workshop {
    char *tenant; // who is written to, and has everything when it closes
    EntityId tenant_id;
    char *listed_as;     // the tenant, or whatever they hold it for
    EntityId payer;      // for a hall, what pays its rent and has its things back; otherwise 0
    WorkshopRoom *rooms; // an array, as are the next two
    Guest *guests;
    Guest *members; // of a hall; whoever has it keeps this list
    Access everyone;
    Coins fee; // for the hire of its stations; zeroed if they are not for hire
    Milliseconds paid_until;
    Milliseconds lapses_at; // 0 unless it is in arrears
    Milliseconds due;       // when it is next seen to
} Workshop;

// What is kept about a character.
typedef struct Tenant {
    EntityId *workshops; // an array
    EntityId hired;      // whose stations they have paid for
    Milliseconds hired_until;
} Tenant;

extern const EntityType entity_type_workshop;
extern const Component workshop_component, tenant_component;

static inline const Workshop *as_workshop(const Entity *workshop) {
    return component_of(workshop, &workshop_component);
}

static inline const Tenant *as_tenant(const Entity *character) {
    return component_of(character, &tenant_component);
}

static inline Place workshop_till(Entity *workshop) {
    return (Place){.holder = workshop, .collection = COLLECTION_CONTENTS};
}

// The workshop that a room is in, or NULL.
Entity *workshop_of(const Entity *room);

// Returns a workshop, which is read in if need be. NULL if it is gone; or if it cannot be read, and
// then any `reader` is told.
Entity *workshop_read(World *world, EntityId id, const Entity *reader);

// Opens one of one room, for nothing. With a `payer`, it is a hall, and is listed under that name.
Entity *workshop_open(World *world, Entity *street, Entity *tenant, const Entity *payer);

// Every change to a workshop's state is made between these two, which keep its entries in the
// registers, its rooms and those who are inside in step with it.
Workshop *workshop_begin_change(World *world, Entity *workshop);
void workshop_end_change(World *world, Entity *workshop);

Entity *workshop_room(World *world, const Entity *workshop, Spot spot);

// What a player may do there; or a follower, which goes by its master.
Access workshop_access(const Entity *workshop, const Entity *being);

// Whether a character is among the guests; and what they are allowed as one, or for NULL everyone.
bool workshop_lists(const Entity *workshop, const Entity *guest);
Access workshop_given_access(const Entity *workshop, const Entity *guest);

// Each of these is part of a change.
void workshop_set_tenant(World *world, Entity *workshop, EntityId id, const char *name);
void workshop_forget_guest(Workshop *workshop, EntityId character);
void workshop_set_access(Workshop *workshop, const Entity *guest, Access access);

// Puts out in the street the players and followers who may not enter, or `everyone`.
void workshop_put_out(World *world, const Entity *workshop, bool everyone);

void guests_free(Guest **guests);

// Composes the translations of a workshop's name or listing, if that is still as the game gave it.
void workshop_compose_name(const char *name);
