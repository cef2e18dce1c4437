// What a race, a class, a skill or a state does to whoever has it. Gear and mobiles have the flags.
#pragma once

#include "content/definition.h"
#include "content/values/variable.h"

typedef enum Trait {
    TRAIT_HELPLESS = 1 << 0,
    TRAIT_SILENCED = 1 << 1,
    TRAIT_ROOTED = 1 << 2,
    TRAIT_BLIND = 1 << 3,
    TRAIT_DARK_SIGHT = 1 << 4,
    TRAIT_INVISIBLE = 1 << 5,
    TRAIT_HIDDEN = 1 << 6,
    TRAIT_SNEAKING = 1 << 7,
    TRAIT_SEE_INVISIBLE = 1 << 8,
    TRAIT_SENSE_LIFE = 1 << 9,
    TRAIT_DETECT_MAGIC = 1 << 10,
    TRAIT_FLYING = 1 << 11,
    TRAITS_OF_STEALTH = TRAIT_INVISIBLE | TRAIT_HIDDEN | TRAIT_SNEAKING,
} Trait;

typedef struct Traits {
    Bonuses bonuses;
    uint32_t flags; // Trait
    References immunities;
} Traits;
