// Instances: one party's copy of a dungeon.
//
// An instance is an entity that its entrance holds, with the layout in its row. Its rooms are
// entities that it holds, made as players come near. Each has a Definition of its own, improvised
// from the layout, so that rules treat it as any room. Those are freed with the instance: keep no
// pointer to one past the pass.
#pragma once

#include "content/layout.h"
#include "world.h"

typedef struct Instance {
    Entity *entity; // its definition is the dungeon
    Layout layout;
    Direction way_out; // from the start: up, or else an exit called "out"
    EntityId *members; // an array of the characters that it is kept for

    // These are not stored.
    Entity **rooms; // an array of those that have been made
    IdTable cells;  // their definitions and their neighbours', by spot
    Activity activity;
    Milliseconds used_at; // when a player was last known to be in it
} Instance;

// Takes the layout.
Instance *instance_open(World *world, const Definition *dungeon, Entity *entrance,
                        Direction way_out, Layout layout);

// Destroys it with all that is in it, which must be no character.
void instance_destroy(World *world, Instance *instance);

bool instance_has_member(const Instance *instance, const Entity *character);
void instance_set_member(World *world, Instance *instance, const Entity *character, bool member);

// NULL if the layout has no room there.
const Definition *instance_room(World *world, Instance *instance, Spot spot);

// The same, but NULL too if no player has come near it.
const Definition *instance_find_room(const Instance *instance, Spot spot);

// Each takes a room's definition. This is NO_SPOT for an ordinary one.
Spot instance_spot(const Definition *room);

// Brings a room of an instance, and those that its exits lead to, up to date with the content.
void instance_furnish(World *world, const Definition *room);

// Seen from `here`: the copy of `room` in the same instance if it has one, and otherwise `room`.
const Definition *instance_counterpart(World *world, const Definition *here,
                                       const Definition *room);

Site instance_site(const World *world, const Instance *instance);
