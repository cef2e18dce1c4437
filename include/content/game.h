// Definitions about the game as a whole: its rules and its help.
#pragma once

#include "base/formula.h"
#include "content/collection.h"
#include "content/variable.h"

typedef struct Weather {
    const char *key;
    const char *description;
    const char *begins;
    int32_t weight;
} Weather;

typedef struct Calendar {
    int32_t hour_seconds;
    int32_t dawn;
    int32_t dusk;
    const char *dawn_message;
    const char *dusk_message;
    int32_t weather_hours;
    LIST(Weather) weather;
} Calendar;

typedef struct Rules {
    const char *name;
    const char *greeting;
    const char *welcome;
    const char *prompt;
    int32_t stats[STAT_COUNT];
    const struct Money *money;
    const Formula *maximums[VITAL_COUNT];
    const Formula *regeneration[VITAL_COUNT];
    const Formula *hunger;
    const Formula *thirst;
    Bonuses modifiers;
    const Formula *level_experience;
    const Formula *craft_experience;
    const Formula *discount;
    Collections collections;
    Calendar calendar;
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
