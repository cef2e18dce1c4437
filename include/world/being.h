// The numbers that characters and mobiles share.
#pragma once

#include "base/formula.h"
#include "world/world.h"

int32_t being_stat(const Entity *being, Stat stat);
void being_set_stat(World *world, Entity *being, Stat stat, int32_t value);

// Sets the variables that come from whoever acts: the level and stats.
void being_variables(const Entity *being, Variables *variables);

// Evaluates a formula over those variables, and keeps the result from `least` to `most`.
int32_t being_evaluate(World *world, const Entity *being, const Formula *formula, int32_t least,
                       int32_t most);

int32_t being_max_hp(World *world, const Entity *being);
int32_t being_hp(World *world, const Entity *being);

// Kept from 1 to the maximum.
void being_set_hp(World *world, Entity *being, int64_t hp, Mark mark);
