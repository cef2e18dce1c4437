// Beings falling into states and coming out of them. A state runs on the wall clock, so it also
// wears off while a character is away, though it then does nothing.
#pragma once

#include "world/entity.h"

// A second bout replaces the first, unless that is stronger; it never cuts it short.
void affect_begin(World *world, Entity *being, const Definition *state, int32_t potency,
                  const Entity *giver);

// False if it was not in that state.
bool affect_remove(World *world, Entity *being, const Definition *state);

typedef enum AffectGroup { AFFECTS_ALL, AFFECTS_HARMFUL, AFFECTS_FRAGILE } AffectGroup;

// Those that death ends, which are all, end in silence. False if there were none.
bool affects_end(World *world, Entity *being, AffectGroup which);

// Sets the timer of a being that has just come into play.
void affects_wake(World *world, Entity *being);

// Whether the being is free of a trait that would stop it; if not, it is told which state that is.
bool affects_allow(const Entity *being, Trait trait);
