// Definitions about the game as a whole: its rules and its help.
#pragma once

#include "base/formula.h"
#include "content/definition.h"
#include "content/variable.h"

typedef struct Rules {
    const char *name;
    const char *greeting;
    const char *welcome;
    int32_t stats[STAT_COUNT];
    const Formula *max_hp;
    const Formula *regeneration;
    const Formula *carry_weight;
} Rules;

typedef struct Help {
    const char *name;
    Words keywords;
    const char *text;
    bool staff;
} Help;

static inline const Help *as_help(const Definition *definition) {
    return definition->data;
}
