// Beings falling into states and coming out of them. A state runs on the wall clock, so it also
// wears off while a character is away, though it then does nothing.
#pragma once

#include "world/entity.h"

// Puts a being in a state. This replaces an earlier affect of that state, unless that is stronger,
// and never cuts it short.
void affect_begin(World *world, Entity *being, const Definition *state, int32_t potency,
                  const Entity *giver);

// Takes a being out of a state. False if it was not in it.
bool affect_remove(World *world, Entity *being, const Definition *state);

typedef enum AffectGroup { AFFECTS_ALL, AFFECTS_HARMFUL, AFFECTS_FRAGILE } AffectGroup;

// Ends a group of a being's affects; all of them, as at death, in silence. False if it had none.
bool affects_end(World *world, Entity *being, AffectGroup which);

// Sets the timer of a being that has just come into play.
void affects_wake(World *world, Entity *being);

// Whether the being is free of a trait that would stop it; if not, it is told which state that is.
bool affects_allow(const Entity *being, Trait trait);
bool affects_allow_walking(const Entity *being);

// Ends the states that give any of these traits. False if there was none.
bool affects_end_traits(World *world, Entity *being, Trait traits);

// Gives a being, by chance, the states on an item that have `rubs_off`.
void affects_rub_off(World *world, const Entity *item, Entity *being, const Entity *giver);
