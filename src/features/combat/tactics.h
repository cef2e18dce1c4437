// What mobiles do about fights, by their habits: hunting, helping, fleeing and using skills.
#pragma once

#include "world/entity.h"

// Gives a turn to a being that hunts, so that it looks round.
void tactics_alert(World *world, Entity *being);

// What a mobile does in its turn, before any blows.
void tactics_react(World *world, Entity *mobile);

// Whether a bystander would join a fighter's side.
bool tactics_sides_with(const Entity *mobile, const Entity *fighter);
