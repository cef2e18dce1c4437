// Vessels and what is in them. Each function says what it did, or why it could not.
#pragma once

#include "world/entity.h"

bool liquid_is_vessel(const Entity *item);

// The giver is the drinker, unless another holds the vessel for them.
bool liquid_drink(World *world, Entity *giver, Entity *vessel, Entity *drinker);

// Pours as much as fits; onto the ground, if `into` is NULL. A mixture has the lower potency.
bool liquid_pour(World *world, Entity *actor, Entity *from, Entity *into);

// Appends a line on how full a vessel is.
void liquid_describe(const Entity *vessel, Buffer *out);
