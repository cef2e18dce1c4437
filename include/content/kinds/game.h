// Definitions about the game as a whole: its rules, its help and its socials.
#pragma once

#include "collection.h"
#include "program.h"
#include "race_or_class.h"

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

typedef enum Posture {
    POSTURE_STANDING,
    POSTURE_SITTING,
    POSTURE_RESTING,
    POSTURE_SLEEPING,
    POSTURE_COUNT
} Posture;

// NULL-ended.
extern const char *const posture_names[];

// One of MSSP's variables.
typedef struct Fact {
    const char *key;
    const char *value;
} Fact;

typedef struct Synonym {
    const char *key;
    const char *command;
} Synonym;

// The sorts of message that players send one another, each with its own rate limit.
typedef enum SpamKind { SPAM_TALK, SPAM_WRITING, SPAM_COUNT } SpamKind;

typedef struct CommunityRules {
    int32_t burst;
    int32_t seconds[SPAM_COUNT];
} CommunityRules;

typedef struct AlignmentRules {
    const Formula *shift; // NULL in a game that has no alignment
    int32_t good;
    int32_t evil;
} AlignmentRules;

typedef struct PracticeRules {
    const Formula *gain; // NULL in a game where a skill is either known or not
    int32_t most;
    const Formula *improves;
    bool guildmasters;
} PracticeRules;

typedef struct Rules {
    const char *name;
    const char *greeting;
    const char *title_screen;
    const char *banner;
    const char *credits;
    const char *welcome;
    LIST(Fact) listing;
    const char *prompt;
    const char *language;
    Words languages;
    LIST(Synonym) synonyms;
    int32_t stats[STAT_COUNT];
    const struct Money *money;
    const Formula *maximums[VITAL_COUNT];
    int32_t tick_seconds;
    const Formula *regeneration[VITAL_COUNT];
    const Formula *hunger;
    const Formula *thirst;
    Bonuses modifiers;
    const Formula *level_experience;
    Collections collections;
    const char *weapon_slot;
    Calendar calendar;
    int32_t max_level;
    const Definition *race_and_class[CHOSEN_COUNT];
    SkillList skill_list;
    int32_t recovery[POSTURE_COUNT];
    const Definition *lockpicking;
    bool list_closed_doors;
    const Formula *saving_throw;
    AlignmentRules alignment;
    PracticeRules practice;
    CommunityRules community;
    Programs programs;
} Rules;

typedef struct Social {
    const char *alone;
    const char *at;
    const char *at_self;
    // Each is empty where the template for everyone will do.
    const char *actor_alone;
    const char *actor_at;
    const char *actor_at_self;
    const char *target_at;
} Social;

static inline const Social *as_social(const Definition *definition) {
    return definition->data;
}

typedef struct Help {
    const char *name;
    Words keywords;
    const char *text;
    bool staff;
} Help;

static inline const Help *as_help(const Definition *definition) {
    return definition->data;
}

struct Content;

// Appends a line for each of the different notices of the areas that are open.
void notices_add(const struct Content *content, Buffer *out);

// Finds a race or class by its name, id or number, or else by the start of its name; or NULL.
const Definition *race_or_class_named(const struct Content *content, RaceOrClassKind which,
                                      const char *text);

// Appends a numbered line for each race or class, with its description.
void race_or_class_list(const struct Content *content, RaceOrClassKind which, Buffer *out);
