// Mobiles: everyone whom no player plays.
#pragma once

#include "combat.h"
#include "creature.h"
#include "quest.h"
#include "thing.h"

// What a mobile does unprompted; see rules/personality.h.
typedef enum Habit {
    HABIT_STAY = 1 << 0,
    HABIT_WANDER = 1 << 1,
    HABIT_PATROL = 1 << 2,
    HABIT_HUNT = 1 << 3,
    HABIT_FLEE = 1 << 4,
    HABIT_SCAVENGE = 1 << 5,
    HABIT_HELP = 1 << 6,
    HABIT_PEACEFUL = 1 << 7,
} Habit;

typedef enum Pronoun { PRONOUN_THEY, PRONOUN_HE, PRONOUN_SHE, PRONOUN_IT } Pronoun;

typedef struct Tactic {
    const Definition *skill;
    int32_t chance;
} Tactic;

typedef struct Lesson {
    int32_t which;             // the field that gave `subject`
    const Definition *subject; // a skill, a recipe or a category
    const struct Money *price;
    int32_t level;
} Lesson;

typedef struct Mobile {
    Thing thing;
    const char *ground;
    int32_t pronoun; // Pronoun
    int32_t stats[STAT_COUNT];
    int32_t wanders;
    uint32_t personality; // Habit
    References route;
    const Definition *kin;
    const Definition *element;
    References immunities;
    Attack attack;
    LIST(Tactic) skills;
    const Definition *loot;
    LIST(Lesson) teaches;
    LIST(Topic) topics;
    Trainer trainer;
} Mobile;

static inline const Mobile *as_mobile(const Definition *definition) {
    return definition->data;
}
