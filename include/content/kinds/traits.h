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
    TRAIT_BREATHES_WATER = 1 << 12,
    TRAIT_PASS_DOOR = 1 << 13,
    TRAIT_DETECT_GOOD = 1 << 14,
    TRAIT_DETECT_EVIL = 1 << 15,
    TRAIT_CHARMED = 1 << 16,
    TRAIT_NO_RECALL = 1 << 17,
    TRAIT_NO_SUMMON = 1 << 18,
    TRAIT_NO_TRACK = 1 << 19,
    TRAIT_CHANGED_SEX = 1 << 20,
    TRAITS_OF_STEALTH = TRAIT_INVISIBLE | TRAIT_HIDDEN | TRAIT_SNEAKING,
} Trait;

// As bits, so that a field can have a set of them.
typedef enum Alignment {
    ALIGNMENT_GOOD = 1 << 0,
    ALIGNMENT_NEUTRAL = 1 << 1,
    ALIGNMENT_EVIL = 1 << 2
} Alignment;

typedef enum Blows { BLOWS_ALL, BLOWS_PHYSICAL, BLOWS_MAGICAL } Blows;

typedef struct Resistance {
    int32_t percent;
    const Definition *element; // NULL for any
    Blows blows;
    uint32_t from; // Alignment; 0 for any
} Resistance;

typedef LIST(Resistance) Resistances;

typedef struct Traits {
    Bonuses bonuses;
    uint32_t flags; // Trait
    References immunities;
    Resistances resists;
    References passes; // skills that rooms require
} Traits;
