// What a race, a class, a skill or a state does to whoever has it.
#pragma once

#include "content/definition.h"
#include "content/values/variable.h"

typedef enum Trait {
    TRAIT_HELPLESS = 1 << 0,
    TRAIT_SILENCED = 1 << 1,
    TRAIT_ROOTED = 1 << 2,
    TRAIT_BLIND = 1 << 3,
    TRAIT_DARK_SIGHT = 1 << 4,
} Trait;

typedef struct Traits {
    Bonuses bonuses;
    uint32_t flags; // Trait
    References immunities;
} Traits;
