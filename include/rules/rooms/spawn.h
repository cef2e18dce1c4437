// Keeping rooms stocked.
//
// A room is filled when it is first approached. Once something of its spawns is missing, a clock
// starts, and when that runs out the room is topped up. Items are counted where they lie, with what
// is in them, and mobiles by their home, and both the fill and the clock are stored, so nothing
// piles up, through restarts too. A room of an instance is filled only once, by its maker.
#pragma once

#include "world/entity.h"

// Fills a room, starts its clock or sets its timer, whichever is called for.
void spawn_update_room(World *world, Entity *room);

// Tops a room up: now, or over several passes if it lacks a great many things.
void spawn_fill(World *world, Entity *room);

// To be called before an item is taken from its holder, or an item or a mobile is destroyed.
void spawn_notice_loss(World *world, const Entity *entity);

// Makes an item or a mobile in a room, and sets it going.
Entity *spawn_one(World *world, const Definition *definition, Entity *room);

// Destroys an item or a mobile, with what it holds.
void spawn_destroy(World *world, Entity *entity);
