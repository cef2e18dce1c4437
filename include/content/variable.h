// The values that formulas can name. Every formula in the game is evaluated over one layout: the
// variables below, and then the attributes of the definition that holds the formula.
#pragma once

#include <stdint.h>

#define STATS(X)                  \
    X(STR, "str", "Strength")     \
    X(INT, "int", "Intelligence") \
    X(WIS, "wis", "Wisdom")       \
    X(DEX, "dex", "Dexterity")    \
    X(CON, "con", "Constitution")

// What a character or a mobile has a number for. Each is also the variable of that number.
typedef enum Stat {
    STAT_LEVEL,
#define X(name, word, label) STAT_##name,
    STATS(X)
#undef X
        STAT_COUNT,
} Stat;

enum {
    VARIABLE_EFFECTIVENESS = STAT_COUNT,
    VARIABLE_WEIGHT,
    VARIABLE_COUNT,
    ATTRIBUTE_LIMIT = 64,
    STAT_LIMIT = 10000,
};

// Sets of variables, for Field.reads and Field.defines.
#define VARIABLE_BIT(variable) (UINT32_C(1) << (variable))
#define READS_ACTOR (VARIABLE_BIT(STAT_COUNT) - 1)
#define READS_ATTRIBUTES VARIABLE_BIT(VARIABLE_COUNT)
#define READS_ITEM \
    (VARIABLE_BIT(VARIABLE_EFFECTIVENESS) | VARIABLE_BIT(VARIABLE_WEIGHT) | READS_ATTRIBUTES)

typedef struct Variables {
    double values[VARIABLE_COUNT + ATTRIBUTE_LIMIT];
} Variables;

// As a formula spells them; NULL-ended.
extern const char *const variable_names[VARIABLE_COUNT + 1];
