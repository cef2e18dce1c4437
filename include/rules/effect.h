// Making effects happen.
#pragma once

#include "content/effect.h"
#include "content/variable.h"
#include "world/world.h"

typedef struct EffectContext {
    Entity *user;
    const Entity *item; // NULL if there is none
    Variables variables;
} EffectContext;

// An effect cannot fail; one that has nothing to do does nothing.
void effects_run(World *world, const Effects *effects, const EffectContext *context);

// Appends what the effects would do, with formulas filled in: "heals 7d10+4". It may be nothing.
void effects_describe(const Effects *effects, const Variables *variables, Buffer *out);
