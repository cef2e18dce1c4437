// Going from room to room.
#pragma once

#include "world/entity.h"

// How much a walker is shown of the room beyond: all of it, all but its description, or nothing.
typedef enum MoveMode { MOVE_WALK, MOVE_RUN, MOVE_TRAVEL } MoveMode;

// Walks through an exit of the mover's room, followers and all, or says why not.
bool movement_walk(World *world, Entity *mover, const Exit *exit, MoveMode mode);

// Ends a run of steps at MOVE_TRAVEL: the mover and their followers see the room, if they have not.
void movement_halt(World *world, Entity *mover);

// Whether nothing bars an exit of the mover's room. A mobile keeps to its area, and out of the
// rooms that have no mobiles.
bool movement_is_open(const Entity *mover, const Exit *exit);

// Returns an open exit at random; NULL if there is none.
const Exit *movement_any_exit(World *world, const Entity *mover);

// Returns the exit that leads a player back the way they came, if it is open; or else any that is.
const Exit *movement_retreat(World *world, const Entity *mover);

// Runs through an exit, out of any fight, alone and at no cost.
void movement_flee(World *world, Entity *mover, const Exit *exit);

// Each goes straight to a room that exists; the second with its own templates for onlookers.
void movement_teleport(World *world, Entity *mover, const Definition *room);
void movement_put(World *world, Entity *mover, const Definition *room, const char *leaving,
                  const char *arriving);

// Goes straight to a room with nobody told, the mover included, and no program set off.
void movement_put_silently(World *world, Entity *mover, const Definition *room);

// Whether the mover can be taken to the start room from here; if not, they are told.
bool movement_may_recall(const World *world, const Entity *mover);

// Whether no feature keeps the mover in their room; if one does, they are told.
bool movement_may_leave(const World *world, const Entity *mover);
