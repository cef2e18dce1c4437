// What a being is, beyond its numbers: its race and class, the states that it is in, and what
// follows from those and from its skills.
#pragma once

#include "world/entity.h"

// Returns a character's race or class; NULL for a mobile, or in a game that has none.
const Definition *traits_race_or_class(const World *world, const Entity *being,
                                       RaceOrClassKind which);

// Returns a being's element, or NULL.
const Definition *traits_element(const World *world, const Entity *being);

// Whether a being, which must be in a room, has any of these traits.
bool traits_have(const Entity *being, Trait trait);

bool traits_give_immunity(const World *world, const Entity *being, const Definition *state);

// Whether a being can see its room; the second is for when it is known whether that is lit.
bool traits_can_see(const Entity *being);
bool traits_can_see_by(const Entity *being, bool lit);

// Adds the bonuses of a being's traits to `stats`, whose level is read.
void traits_add_bonuses(const World *world, const Entity *being, int64_t stats[STAT_COUNT]);

// Returns a being's affect of that state, or NULL. It is good until its states next change.
Affect *traits_affect(const Entity *being, const Definition *state);

// Puts a being in a state, in place of any earlier affect of it; or takes it out of one.
void traits_set_affect(World *world, Entity *being, Affect affect);
void traits_clear_affect(World *world, Entity *being, const Definition *state);
