// What a being is, beyond its numbers: its race and class, the states that it is in, and what
// follows from those and from its skills.
#pragma once

#include "content/kinds/effect.h"
#include "world/beings/character.h"
#include "world/entity.h"

// Returns a character's race or class; NULL for a mobile, or in a game that has none.
const Definition *traits_race_or_class(const World *world, const Entity *being,
                                       RaceOrClassKind which);

// Returns a being's element, or NULL.
const Definition *traits_element(const World *world, const Entity *being);

// All of a being's Trait flags; and whether it has any of these.
uint32_t traits_of(const Entity *being);
bool traits_have(const Entity *being, Trait trait);

// Whatever changes a being's states, skills, race, class or gear calls this.
static inline void traits_changed(Entity *being) {
    being->being.traits_edition = 0;
    if (is_character(being)) {
        being->being.character->totals.edition = 0;
    }
}

// Whether a being is immune to a state, or `passes` a skill that a room requires.
bool traits_cover(const World *world, const Entity *being, const Definition *subject);

// The share of some damage that gets past a being's resistances, from an attacker of an Alignment.
double traits_damage_factor(const World *world, const Entity *being, DamageType type,
                            uint32_t from);

// Adds the bonuses of a being's traits to `stats`, whose level is read.
void traits_add_bonuses(const World *world, const Entity *being, int64_t stats[STAT_COUNT]);

// Returns a being's affect of that state, or NULL. It is good until its states next change.
Affect *traits_affect(const Entity *being, const Definition *state);

// Puts a being in a state, in place of any earlier affect of it; or takes it out of one.
void traits_set_affect(World *world, Entity *being, Affect affect);
void traits_clear_affect(World *world, Entity *being, const Definition *state);
