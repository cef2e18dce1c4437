// What creatures are made from: species, moves, eggs, trainers' teams, and the rules of them all.
#pragma once

#include "content/content.h"
#include "content/extension.h"
#include "content/kinds/effect.h"

enum { TEAM_LIMIT = 6, POINTS_LIMIT = 1000 };

typedef enum Rarity {
    RARITY_COMMON,
    RARITY_UNCOMMON,
    RARITY_RARE,
    RARITY_MYTHIC,
    RARITY_COUNT
} Rarity;

// What a creature has genes and training in: name, word, and the stat that it raises.
#define APTITUDES(X)                                  \
    X(HEALTH, N_("health"), STAT_HEALTH)              \
    X(SPEED, N_("speed"), STAT_SPEED)                 \
    X(STRENGTH, N_("strength"), STAT_PHYSICAL_ATTACK) \
    X(POWER, N_("power"), STAT_MAGICAL_ATTACK)

typedef enum Aptitude {
#define X(name, word, stat) APTITUDE_##name,
    APTITUDES(X)
#undef X
        APTITUDE_COUNT,
} Aptitude;

// Both lists are NULL-ended.
extern const char *const rarity_names[RARITY_COUNT + 1];
extern const char *const aptitude_names[APTITUDE_COUNT + 1];

typedef struct Points {
    int32_t in[APTITUDE_COUNT];
} Points;

typedef struct Species {
    const char *name;
    const char *description;
    const Definition *element;
    Rarity rarity;
    int32_t stats[STAT_COUNT]; // only the six of species_stats_shape
    References moves;
    const char *picture;
} Species;

typedef struct Move {
    const char *name;
    const char *description;
    const Definition *element;
    int32_t damage;
    bool magical;
    const struct Money *price;
    Effects effects;
    const Definition *signature;
} Move;

// An item's `egg` field. The item is an egg if this has an element.
typedef struct Egg {
    const Definition *element;
    Rarity rarity;
    int32_t seconds;
} Egg;

// An item's `battle` field: effects for using it up, and bonuses for having it in hand.
typedef struct BattleUse {
    Effects effects;
    Bonuses bonuses;
} BattleUse;

typedef struct Teammate {
    const Definition *species;
    const char *nickname;
    References moves;
    Points genes;
    Points training;
} Teammate;

// A mobile's `trainer` field. The mobile is a trainer if this has a team.
typedef struct Trainer {
    LIST(Teammate) team;
    const char *greeting;
    const char *beaten;
    Effects prize;
    Effects rewards;
} Trainer;

typedef struct CreatureRules {
    const Definition *incubator;
    int32_t stable;
    int32_t most_genes;
    int32_t most_training;
    const Formula *training_seconds;
    int32_t breeding_seconds;
    const Formula *hatching;
    int32_t shift_seconds;
    const Formula *help;
    const Formula *aptitudes[APTITUDE_COUNT];
    int32_t team;
    int32_t turn_seconds;
    int32_t missed_turns;
    int32_t most_turns;
    int32_t potency;
    const Formula *critical;
    const Formula *damage;
    int32_t first_rating;
    int32_t rating_step;
} CreatureRules;

extern const struct Shape species_stats_shape, creature_rules_shape;

// Returns the stat that a field of species_stats_shape stands for.
static inline Stat species_field_stat(const Field *field) {
    return (Stat)(field->offset / sizeof(int32_t));
}

typedef struct CreatureItem {
    Egg egg;
    BattleUse battle;
} CreatureItem;

extern KindInfo move_kind, species_kind;

#define KIND_MOVE (&move_kind)
#define KIND_SPECIES (&species_kind)

extern Extension creature_item_extension, mobile_trainer_extension, state_turns_extension,
    creature_rules_extension;
extern Extension skill_helpers_extension;
extern ExtraFlag incubator_flag, harness_flag, feed_flag;

// Returns the elements whose creatures can help with a skill.
static inline const References *skill_helpers(const Definition *skill) {
    return extension_in(skill->data, &skill_helpers_extension);
}

static inline const CreatureItem *creature_item(const Definition *item) {
    return extension_in(item->data, &creature_item_extension);
}

static inline const Trainer *mobile_trainer(const Definition *mobile) {
    return extension_in(mobile->data, &mobile_trainer_extension);
}

static inline const CreatureRules *creature_rules(const Content *content) {
    return extension_in(content->rules, &creature_rules_extension);
}

// Returns how many turns a state lasts in a battle.
static inline int32_t state_turns(const Definition *state) {
    return *(const int32_t *)extension_in(state->data, &state_turns_extension);
}

static inline const Species *as_species(const Definition *definition) {
    return definition->data;
}

static inline const Move *as_move(const Definition *definition) {
    return definition->data;
}

// Returns an array, for the caller to free, of the species or, for KIND_ITEM, the eggs of an
// element and a rarity. The game-wide ones are first, and drafts' are there only if wanted.
const Definition **creature_matches(Kind kind, const Definition *element, Rarity rarity,
                                    bool drafts);

// Sets the stats of a creature with those points; STAT_HEALTH is its hit points.
void species_variables(const CreatureRules *rules, const Definition *species, const Points *genes,
                       const Points *training, Variables *variables);
