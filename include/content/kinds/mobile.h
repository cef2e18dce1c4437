// Mobiles: everyone whom no player plays.
#pragma once

#include "thing.h"
#include "traits.h"

typedef enum Pronoun { PRONOUN_THEY, PRONOUN_HE, PRONOUN_SHE, PRONOUN_IT } Pronoun;

// NULL-ended.
extern const char *const pronoun_names[];

typedef struct Tactic {
    const Definition *skill;
    int32_t chance;
} Tactic;

typedef struct Lesson {
    int32_t which;             // the field that gave `subject`
    const Definition *subject; // a skill, or whatever else a feature lets be taught
    const struct Money *price;
    int32_t level;
} Lesson;

typedef struct Mobile {
    Thing thing;
    const char *ground;
    int32_t pronoun; // Pronoun
    int32_t stats[STAT_COUNT];
    const Formula *hit_dice; // or NULL
    const Definition *element;
    uint32_t flags; // Trait
    References immunities;
    Resistances resists;
    int32_t max_in_world;
    LIST(Tactic) skills;
    const Definition *loot;
    LIST(Lesson) teaches;
} Mobile;

static inline const Mobile *as_mobile(const Definition *definition) {
    return definition->data;
}
