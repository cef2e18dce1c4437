// What mobiles do unprompted; docs/combat.md lists the habits. A mobile with nothing to do, or in
// an area that is asleep, has no timer.
#pragma once

#include "content/mobile.h"
#include "world/world.h"

bool personality_has(const Entity *being, Habit habit);

// Sets a mobile going, if it has anything to do and is not going already, after the steps that it
// would have taken in the time `missed`.
void personality_start(World *world, Entity *mobile, Milliseconds missed);

// Someone has come into a room: its hunters look up.
void personality_notice(World *world, const Entity *room);

// What a mobile does in its turn, before any blows.
void personality_react(World *world, Entity *mobile);

// Whether a bystander would join a fighter's side.
bool personality_sides_with(const Entity *mobile, const Entity *fighter);
