// Races and classes, which have the same fields, and what they and the game let a character learn.
#pragma once

#include "traits.h"

typedef struct Opening {
    const Definition *skill;
    int32_t level;
    const char *point; // empty for the skill's own
} Opening;

typedef struct Earning {
    const char *key; // the type of point
    const Formula *amount;
} Earning;

typedef struct Curriculum {
    LIST(Opening) skills;
    LIST(Earning) points;
} Curriculum;

typedef struct Calling {
    const char *name;
    const char *description;
    Curriculum curriculum;
    Traits traits;
    const Definition *element;
    const char *prompt;
} Calling;

// A character has one of each.
typedef enum CallingKind { CALLING_RACE, CALLING_CLASS, CALLING_COUNT } CallingKind;

static inline Kind calling_kind(CallingKind which) {
    return which == CALLING_RACE ? KIND_RACE : KIND_CLASS;
}

static inline const Calling *as_calling(const Definition *definition) {
    return definition->data;
}

// The lists that one character draws on: the game's, the race's and the class's.
typedef struct Curricula {
    const Curriculum *at[1 + CALLING_COUNT];
    size_t count;
} Curricula;

// Either calling may be NULL.
Curricula curricula_of(const Curriculum *game, const Definition *const callings[CALLING_COUNT]);

// An array, for the caller to free, with each skill once and its `point` settled; by level.
Opening *curricula_openings(const Curricula *curricula);

// All the points of a type that the levels up to this one earn.
int64_t curricula_earned(const Curricula *curricula, const char *point, int32_t level);
