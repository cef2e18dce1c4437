// Blows, and the damage that they and anything else do. Any of these may kill the target or make it
// flee; see being_has_stayed.
#pragma once

#include "content/kinds/effect.h"
#include "world/entity.h"

// Strikes once with the attacker's weapon, at a percentage of its damage. A `sure` blow can't miss.
void blow_strike(World *world, Entity *attacker, Entity *target, bool sure, int32_t percent);

// Puts damage through the game's formula and the elements, and takes it off the target. With the
// name of a `state`, it is told as that state's doing.
void blow_deal(World *world, Entity *attacker, Entity *target, DamageType damage_type, int64_t base,
               const char *state);

// Whether the being wields something that takes ammunition, and has some for it.
bool blow_can_shoot(const World *world, const Entity *being);

// Returns what the attacker's blows would take off the target in a round, on average.
double blow_estimate(World *world, Entity *attacker, Entity *target);

// Takes just so many hit points, and returns whether the target lives. The attacker may be NULL.
bool blow_wound(World *world, Entity *attacker, Entity *target, int32_t damage);

// Rolls for a skill's `blocks` or `extra_blow`. False if it has no such `chance`, or is not known.
bool blow_passive_works(World *world, Entity *user, Entity *foe, const Definition *skill,
                        const Formula *chance);
