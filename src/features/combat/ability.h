// Using spells and techniques.
#pragma once

#include "rules/effects/effect.h"

// Uses a skill, or says why not. A user who is busy does it as soon as they can.
bool ability_use(World *world, Entity *user, const Definition *skill, Aiming aim);

// Uses a being's queued skill, if its lag is over.
void ability_resume(World *world, Entity *user);

// Whether the skill would have a target; if not, the user is told.
bool ability_can_aim(World *world, Entity *user, const Definition *skill, Aiming aim);

// Runs a skill's effects on its targets, with nothing paid or announced, at the `E` of `cause`.
void ability_apply(World *world, const Definition *skill, Aiming aim, const EffectContext *cause);

bool ability_is_hostile(const Definition *skill);

// Whether a being has what a skill's `slot` asks for. A mobile has claws or the like.
bool ability_is_equipped(const Entity *being, const Definition *skill);

// Has a skill used at once and for nothing, known or not. False if it cannot be aimed so.
bool ability_force(World *world, Entity *user, const Definition *skill, Aiming aim,
                   int32_t potency);
