// Who knows which skill, and how well.
#pragma once

#include "world/entity.h"

bool skill_is_known(const Entity *being, const Definition *skill);

// An array, for the caller to free, of the skills that a character knows, in the order of
// content_all.
const Definition **skills_known(const World *world, const Entity *character);

// Sets the variables that a skill's `effectiveness` reads.
void skill_variables(const World *world, const Entity *being, const Definition *skill,
                     Variables *variables);

// Returns the E with which a being uses a skill, never below 0.
int32_t skill_effectiveness(World *world, const Entity *being, const Definition *skill);

// What a use takes of a vital.
int32_t skill_cost(World *world, const Entity *user, const Definition *skill, Vital vital);

// The percentage of times that a being can bring off a skill that it knows.
int32_t skill_proficiency(const World *world, const Entity *being, const Definition *skill);
void skill_set_proficiency(World *world, Entity *character, const Definition *skill,
                           int32_t percent);

// Rolls against that, and may improve it.
bool skill_try(World *world, Entity *being, const Definition *skill);
