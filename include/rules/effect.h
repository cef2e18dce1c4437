// Making effects happen.
#pragma once

#include "world/world.h"

typedef struct EffectContext {
    Entity *user;
    Entity *target;    // whom the effects are for
    Entity *named;     // whom a `cast` is aimed at, or NULL
    Entity *item;      // NULL if there is none
    const char *state; // the name of the state whose effects they are, or NULL
    bool is_chief;     // set by effects_run for the first of them, if someone meant it to happen
    bool in_skill;     // then `cast` does nothing
    bool in_blow;      // and then `strike` does nothing, so that neither can go round for ever
    Variables variables;
    const Definition *program; // whose program has applied it, or NULL
} EffectContext;

// With the variables of both beings, and `potency` for E.
EffectContext effect_context(const World *world, Entity *user, Entity *target, int32_t potency);

// An effect cannot fail; one that has nothing to do does nothing. Once a target other than the user
// has died or left the room, the rest of its effects are passed over; as they are for anyone
// who has left a draft.
void effects_run(World *world, const Effects *effects, const EffectContext *context);

// Whether the first effect that is more than words would be allowed; if not, the user is told. This
// is for asking before anything is paid or used up.
bool effects_can_begin(World *world, const Effects *effects, const Entity *user,
                       const Entity *target);

// The first spell that the effects cast, or NULL.
const Definition *effects_spell(const Effects *effects);

// Appends what the effects would do, with formulas filled in: "heals 7d10+4". It may be nothing.
void effects_describe(const Effects *effects, const Variables *variables, Buffer *out);

// Appends the weather that it needs, if it needs any.
void effect_add_weather(const Effect *effect, Buffer *out);
