// The values that formulas can name. Every formula in the game is evaluated over one layout: the
// variables below, and then the attributes of the definition that holds the formula.
#pragma once

#include "base/formula.h"

#include <stdint.h>

enum {
    STAT_LIMIT = 10000,
    VITAL_STAT_LIMIT = 1000000,
    EFFECTIVENESS_LIMIT = 1000000,
    NEED_LIMIT = 100,
    ALIGNMENT_LIMIT = 1000,
    ATTRIBUTE_LIMIT = 64
};

// The stats that a definition gives and gear changes: name, word, label, range and default.
#define STATS(X)                                                                            \
    X(STR, "str", N_("Strength"), 1, STAT_LIMIT, 10)                                        \
    X(INT, "int", N_("Intelligence"), 1, STAT_LIMIT, 10)                                    \
    X(WIS, "wis", N_("Wisdom"), 1, STAT_LIMIT, 10)                                          \
    X(DEX, "dex", N_("Dexterity"), 1, STAT_LIMIT, 10)                                       \
    X(CON, "con", N_("Constitution"), 1, STAT_LIMIT, 10)                                    \
    X(PHYSICAL_ATTACK, "physical_attack", N_("Physical attack"), 0, STAT_LIMIT, 0)          \
    X(MAGICAL_ATTACK, "magical_attack", N_("Magical attack"), 0, STAT_LIMIT, 0)             \
    X(PHYSICAL_DEFENCE, "physical_defence", N_("Physical defence"), 0, STAT_LIMIT, 0)       \
    X(MAGICAL_DEFENCE, "magical_defence", N_("Magical defence"), 0, STAT_LIMIT, 0)          \
    X(HEALTH, "health", N_("Extra hit points"), -VITAL_STAT_LIMIT, VITAL_STAT_LIMIT, 0)     \
    X(SPIRIT, "spirit", N_("Extra mana"), -VITAL_STAT_LIMIT, VITAL_STAT_LIMIT, 0)           \
    X(SPEED, "speed", N_("Speed"), 0, STAT_LIMIT, 100) /* blows in a hundred rounds */      \
    X(STAMINA, "stamina", N_("Extra moves"), -VITAL_STAT_LIMIT, VITAL_STAT_LIMIT, 0)        \
    X(HITROLL, "hitroll", N_("Chance to hit"), -STAT_LIMIT, STAT_LIMIT, 0)                  \
    X(DAMROLL, "damroll", N_("Extra damage"), -STAT_LIMIT, STAT_LIMIT, 0)                   \
    X(SAVES, "saves", N_("Saving throws"), -STAT_LIMIT, STAT_LIMIT, 0)                      \
    X(CUSTOM_A, "custom_a",                                                                 \
      N_("A number for the game's own formulas, which players are not shown"), -STAT_LIMIT, \
      STAT_LIMIT, 0)                                                                        \
    X(CUSTOM_B, "custom_b", N_("A second such number"), -STAT_LIMIT, STAT_LIMIT, 0)         \
    X(CUSTOM_C, "custom_c", N_("A third"), -STAT_LIMIT, STAT_LIMIT, 0)

// What a character or a mobile has a number for. Each is also the variable of that number.
typedef enum Stat {
    STAT_LEVEL,
#define X(name, word, label, least, most, initial) STAT_##name,
    STATS(X)
#undef X
        STAT_ALIGNMENT,
    STAT_HUNGER,
    STAT_THIRST,
    STAT_EXPERIENCE, // since the last level
    STAT_COUNT,
} Stat;

static inline bool stat_is_shown(Stat stat) {
    return stat < STAT_CUSTOM_A || stat > STAT_CUSTOM_C;
}

typedef struct StatInfo {
    const char *label;
    int32_t least;
    int32_t most;
} StatInfo;

extern const StatInfo stat_info[STAT_COUNT];

// What is added to each stat; NULL for nothing.
typedef struct Bonuses {
    const Formula *stats[STAT_COUNT];
} Bonuses;

// What is spent and comes back: name, word, and what players call it.
#define VITALS(X)                 \
    X(HP, "hp", N_("hit points")) \
    X(MP, "mp", N_("mana"))       \
    X(MV, "mv", N_("moves"))

typedef enum Vital {
#define X(name, word, label) VITAL_##name,
    VITALS(X)
#undef X
        VITAL_COUNT,
} Vital;

// Both NULL-ended.
extern const char *const vital_names[VITAL_COUNT + 1];
extern const char *const vital_labels[VITAL_COUNT + 1];

enum {
    VARIABLE_EFFECTIVENESS = STAT_COUNT,
    VARIABLE_WEIGHT,
    VARIABLE_DIFFICULTY,
    VARIABLE_BASE,
    VARIABLE_ATTACK,
    VARIABLE_DEFENCE,
    VARIABLE_SHARERS,
    VARIABLE_GENES,
    VARIABLE_TRAINING,
    VARIABLE_FACTOR,
    VARIABLE_OWN_ELEMENT,
    VARIABLE_CRITICAL,
    VARIABLE_HP,
    VARIABLE_TARGET_HP,
    VARIABLE_PLAYER, // 1 for a character
    VARIABLE_TARGET_PLAYER,
    VARIABLE_MATERIALS,
    VARIABLE_TOOL,
    VARIABLE_STATION,
    VARIABLE_MASTERY,
    VARIABLE_HELPER,
    VARIABLE_FIRST,
    VARIABLE_MADE,
    VARIABLE_MAKER,
    VARIABLE_CONDITION,
    VARIABLE_SEAM,
    VARIABLE_RECENT,
    VARIABLE_TARGET, // plus a Stat before STAT_HUNGER: the target's
    VARIABLE_COUNT = VARIABLE_TARGET + STAT_HUNGER,
};

// Sets of variables, for Field.reads and Field.defines.
#define VARIABLE_BIT(variable) (UINT64_C(1) << (variable))
#define READS_ACTOR ((VARIABLE_BIT(STAT_COUNT) - 1) | VARIABLE_BIT(VARIABLE_PLAYER))
#define READS_EFFECTIVENESS VARIABLE_BIT(VARIABLE_EFFECTIVENESS)
#define READS_TARGET (VARIABLE_BIT(VARIABLE_TARGET) | VARIABLE_BIT(VARIABLE_TARGET_PLAYER))
#define READS_HIT_POINTS (VARIABLE_BIT(VARIABLE_HP) | VARIABLE_BIT(VARIABLE_TARGET_HP))
#define READS_SKILL (READS_ACTOR | VARIABLE_BIT(VARIABLE_MASTERY) | VARIABLE_BIT(VARIABLE_HELPER))
#define READS_ATTRIBUTES VARIABLE_BIT(VARIABLE_TARGET + 1)
#define READS_CONTEST (READS_ACTOR | READS_EFFECTIVENESS | READS_TARGET)
#define READS_ITEM (READS_EFFECTIVENESS | VARIABLE_BIT(VARIABLE_WEIGHT) | READS_ATTRIBUTES)

typedef struct Variables {
    double values[VARIABLE_COUNT + ATTRIBUTE_LIMIT];
} Variables;

// The variables as a formula spells them; NULL-ended.
extern const char *const variable_names[VARIABLE_COUNT + 1];

// Returns a formula's result, kept from `least` to `most`.
int32_t variables_evaluate(const Variables *variables, const Formula *formula, Random *random,
                           int32_t least, int32_t most);

// Adds each bonus that there is to `stats`.
void bonuses_add(const Bonuses *bonuses, const Variables *variables, int64_t stats[STAT_COUNT]);

// Rolls against a percentage. A certainty takes nothing from `random`.
bool variables_chance(const Variables *variables, const Formula *percentage, Random *random);

// Whether an attribute of the same name is read in a variable's place, as these are names that
// builders give to attributes too: `hp`, `stamina`, `alignment`.
bool variable_gives_way(int variable);
