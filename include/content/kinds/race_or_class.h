// Races and classes, which have the same fields, and what they and the game let a character learn.
#pragma once

#include "traits.h"

typedef struct SkillOffer {
    const Definition *skill;
    int32_t level;
    const char *point; // empty for the skill's own
} SkillOffer;

typedef struct PointGain {
    const char *key; // the type of point
    const Formula *amount;
} PointGain;

typedef struct SkillList {
    LIST(SkillOffer) skills;
    LIST(PointGain) points;
} SkillList;

typedef struct RaceOrClass {
    const char *name;
    const char *description;
    SkillList skill_list;
    Traits traits;
    const Definition *element;
    const char *prompt;
} RaceOrClass;

// A character has one of each.
typedef enum RaceOrClassKind { CHOSEN_RACE, CHOSEN_CLASS, CHOSEN_COUNT } RaceOrClassKind;

static inline Kind race_or_class_kind(RaceOrClassKind which) {
    return which == CHOSEN_RACE ? KIND_RACE : KIND_CLASS;
}

static inline const RaceOrClass *as_race_or_class(const Definition *definition) {
    return definition->data;
}

// The lists that one character draws on: the game's, the race's and the class's.
typedef struct SkillLists {
    const SkillList *at[1 + CHOSEN_COUNT];
    size_t count;
} SkillLists;

// The race and the class may each be NULL.
SkillLists skill_lists_of(const SkillList *game,
                          const Definition *const race_and_class[CHOSEN_COUNT]);

// Returns an array by level, for the caller to free, with each skill once and its `point` set.
SkillOffer *skill_lists_offers(const SkillLists *skill_lists);

// Returns all the points of a type that the levels up to this one earn.
int64_t skill_lists_earned(const SkillLists *skill_lists, const char *point, int32_t level);
