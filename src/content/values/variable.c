#include "content/values/variable.h"

#include "content/kinds/shapes.h"

#include <sys/param.h>

const char *const variable_names[VARIABLE_COUNT + 1] = {
    [STAT_LEVEL] = "level",
    [STAT_ALIGNMENT] = "alignment",
    [VARIABLE_TARGET + STAT_ALIGNMENT] = "target_alignment",
    [VARIABLE_HP] = "hp",
    [VARIABLE_PLAYER] = "player",
    [VARIABLE_TARGET_PLAYER] = "target_player",
    [VARIABLE_TARGET_HP] = "target_hp",
    [STAT_HUNGER] = "hunger",
    [STAT_THIRST] = "thirst",
    [STAT_EXPERIENCE] = "experience",
    [VARIABLE_EFFECTIVENESS] = "E",
    [VARIABLE_WEIGHT] = "weight",
    [VARIABLE_DIFFICULTY] = "difficulty",
    [VARIABLE_BASE] = "base",
    [VARIABLE_ATTACK] = "attack",
    [VARIABLE_DEFENCE] = "defence",
    [VARIABLE_SHARERS] = "sharers",
    [VARIABLE_GENES] = "genes",
    [VARIABLE_TRAINING] = "training",
    [VARIABLE_FACTOR] = "factor",
    [VARIABLE_OWN_ELEMENT] = "own_element",
    [VARIABLE_CRITICAL] = "critical",
    [VARIABLE_MATERIALS] = "materials",
    [VARIABLE_TOOL] = "tool",
    [VARIABLE_STATION] = "station",
    [VARIABLE_MASTERY] = "mastery",
    [VARIABLE_HELPER] = "helper",
    [VARIABLE_FIRST] = "first",
    [VARIABLE_MADE] = "made",
    [VARIABLE_MAKER] = "maker",
    [VARIABLE_CONDITION] = "condition",
    [VARIABLE_SEAM] = "seam",
    [VARIABLE_RECENT] = "recent",

    [VARIABLE_TARGET + STAT_LEVEL] = "target_level",
#define X(name, word, label, least, most, initial) \
    [STAT_##name] = (word), [VARIABLE_TARGET + STAT_##name] = "target_" word,
    STATS(X)
#undef X
};

const StatInfo stat_info[STAT_COUNT] = {
    [STAT_LEVEL] = {N_("Level"), 1, STAT_LIMIT},
    [STAT_ALIGNMENT] = {N_("Alignment"), -ALIGNMENT_LIMIT, ALIGNMENT_LIMIT},
    [STAT_HUNGER] = {N_("Hunger"), 0, NEED_LIMIT},
    [STAT_THIRST] = {N_("Thirst"), 0, NEED_LIMIT},
    [STAT_EXPERIENCE] = {N_("Experience"), 0, INT32_MAX},
#define X(name, word, label, least, most, initial) [STAT_##name] = {label, least, most},
    STATS(X)
#undef X
};

#define X(name, word, label) word,
const char *const vital_names[VITAL_COUNT + 1] = {VITALS(X)};
#undef X

#define X(name, word, label) label,
const char *const vital_labels[VITAL_COUNT + 1] = {VITALS(X)};
#undef X

// clang-format off
static const Field stats_fields[] = {
#define X(name, word, label, lowest, highest, usual)                                                        \
    {word, sizeof(int32_t) * STAT_##name, VALUE_INTEGER, .least = (lowest), .most = (highest),     \
     .initial = (usual), .defines = VARIABLE_BIT(STAT_##name), .help = label "."},
    STATS(X)
#undef X
};

static const Field bonuses_fields[] = {
#define X(name, word, label, lowest, highest, usual)                                                        \
    {word, offsetof(Bonuses, stats[STAT_##name]), VALUE_FORMULA, .help = label "."},
    STATS(X)
#undef X
};
// clang-format on

const Shape stats_shape = {SHAPE("stats", int32_t[STAT_COUNT], stats_fields)};
const Shape bonuses_shape = {SHAPE("bonuses", Bonuses, bonuses_fields)};

int32_t variables_evaluate(const Variables *variables, const Formula *formula, Random *random,
                           int32_t least, int32_t most) {
    const int64_t result = formula_evaluate(formula, variables->values, random);
    return (int32_t)MAX(least, MIN(result, most));
}

void bonuses_add(const Bonuses *bonuses, const Variables *variables, int64_t stats[STAT_COUNT]) {
    for (Stat stat = 0; stat < STAT_COUNT; stat++) {
        if (bonuses->stats[stat]) {
            stats[stat] += variables_evaluate(variables, bonuses->stats[stat], NULL,
                                              -stat_info[stat].most, stat_info[stat].most);
        }
    }
}

bool variables_chance(const Variables *variables, const Formula *percentage, Random *random) {
    const double chance = formula_exact(percentage, variables->values, random) / 100;
    return chance >= 1 || random_fraction(random) < chance;
}

bool variable_gives_way(int variable) {
    const int own = variable >= VARIABLE_TARGET ? variable - VARIABLE_TARGET : variable;
    return (own >= STAT_STAMINA && own <= STAT_ALIGNMENT) ||
           (own >= VARIABLE_HP && own < VARIABLE_TARGET);
}
