// Creatures: entities that are made from a species, and are always in some character's stable.
#pragma once

#include "entity.h"

// It knows the first of its species' moves, and goes last in the stable.
Entity *creature_make(World *world, const Definition *species, const Points *genes, Entity *owner);

// Puts it last in a stable, which may be the one that it is in.
void creature_move(World *world, Entity *creature, Entity *owner);

// Marks it, and returns its state to be changed.
Creature *creature_change(World *world, Entity *creature);

// An array, for the caller to free, of those that an owner has, in order. It leaves out the
// dormant; and in a draft area the real ones, which nothing there may change.
Entity **creatures_of(const Entity *owner);

// See species_variables.
void creature_variables(const World *world, const Entity *creature, Variables *variables);
