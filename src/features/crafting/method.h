// Methods: how work is judged, timed and rewarded. A recipe takes each field from itself, or else
// from the method that it names, or else from its craft.
#pragma once

#include "content/content.h"
#include "content/extension.h"

// One way of going on with a masterwork.
typedef struct Choice {
    const char *name;
    const Formula *risk;
    const Formula *gain;
    const Formula *loss;
    const char *success;
    const char *mishap;
} Choice;

typedef struct Stage {
    const char *text;
    LIST(Choice) choices;
} Stage;

typedef struct Method {
    const Formula *quality;
    const Formula *mastery;
    const Formula *experience;
    const Formula *seconds;
    LIST(Stage) stages;
} Method;

typedef struct CraftRules {
    int32_t most_mastery;
    int32_t total_mastery;
    int32_t burst_seconds;
    int32_t jobs;
} CraftRules;

#define READS_WORK                                                           \
    (READS_SKILL | READS_EFFECTIVENESS | VARIABLE_BIT(VARIABLE_DIFFICULTY) | \
     VARIABLE_BIT(VARIABLE_MATERIALS) | VARIABLE_BIT(VARIABLE_TOOL) |        \
     VARIABLE_BIT(VARIABLE_STATION) | VARIABLE_BIT(VARIABLE_FIRST) | VARIABLE_BIT(VARIABLE_MADE))

extern const Shape stage_shape;

// The rows of a Method that is so far into its struct.
// clang-format off
#define METHOD_FIELDS(start) \
    {"quality", (start) + offsetof(Method, quality), VALUE_FORMULA, .reads = READS_WORK, \
     .help = "The [effectiveness](crafting.md#quality) of what success makes; without one, `E`."}, \
    {"mastery", (start) + offsetof(Method, mastery), VALUE_FORMULA, .reads = READS_WORK, \
     .help = "The mastery that a success earns, which may be a fraction; without one, none."}, \
    {"experience", (start) + offsetof(Method, experience), VALUE_FORMULA, .reads = READS_WORK, \
     .help = "What a success earns, in place of the game's `craft_experience`."}, \
    {"seconds", (start) + offsetof(Method, seconds), VALUE_FORMULA, .rules = FIELD_NO_DICE, \
     .reads = READS_WORK, .help = "How much of the maker's time one making takes."}, \
    {"masterwork", (start) + offsetof(Method, stages), VALUE_RECORD, FIELD_LIST, \
     .shape = &stage_shape, .reads = READS_SKILL | READS_EFFECTIVENESS | \
     VARIABLE_BIT(VARIABLE_DIFFICULTY), .help = "The stages of a masterwork; without any, there is none."}
// clang-format on

extern KindInfo method_kind;
#define KIND_METHOD (&method_kind)

extern Extension skill_method_extension, craft_rules_extension;

static inline const CraftRules *craft_rules(const Content *content) {
    return extension_in(content->rules, &craft_rules_extension);
}

// Returns a recipe's method, with each field from wherever it is first given.
Method method_of(const Definition *recipe);

// Whether a recipe has the stages of a masterwork, and makes just one thing.
bool method_allows_masterwork(const Definition *recipe);
