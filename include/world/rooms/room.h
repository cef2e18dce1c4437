// Rooms and their doors.
#pragma once

#include "world/entity.h"

// The entity of a room, which is made when it is first wanted and then kept: for good, or as long
// as its instance.
Entity *room_entity(World *world, const Definition *room);

// The entity of a room, or NULL if it has never been wanted.
Entity *room_find(const World *world, const Definition *room);

// A number that is the room's for good, and that no other has. It is committed with this pass.
EntityId room_number(World *world, const Definition *room);

void room_set_stocked(World *world, Entity *room, uint32_t fingerprint);
void room_set_refill(World *world, Entity *room, Milliseconds refill_at);

// Whether one can see in a room, by day or by a light.
bool room_is_lit(const Entity *room);

// Whether anyone in a room has a light, which would go on with them.
bool room_has_light_bearer(const Entity *room);

// Makes a room the home of a mobile that has none.
void room_add_resident(World *world, Entity *room, Entity *mobile, uint32_t outfit);

// Returns how an exit's door is; an exit without one is open.
DoorState room_door_state(const Entity *room, const Exit *exit);

// Whether an exit is hidden, and has not been found.
bool room_hides_exit(const Entity *room, const Exit *exit);

// Changes this side of an exit; `hidden` counts only for one that starts so. Returns the entity
// that records it, or NULL if it is now as it starts.
Entity *room_set_door(World *world, Entity *room, const Exit *exit, DoorState state, bool hidden);

// Has the clients of those in a room brought up to date, when what they see has changed
// unannounced.
void room_tell_clients(const Entity *room);
