// What a newcomer is taught, step by step, and the hints that follow.
#pragma once

#include "base/formula.h"
#include "content/definition.h"

typedef enum ExerciseKind {
    EXERCISE_COMMAND,
    EXERCISE_ROOM,
    EXERCISE_ITEM,
    EXERCISE_BEGUN,
    EXERCISE_COMPLETED
} ExerciseKind;

typedef struct Exercise {
    const char *key;
    ExerciseKind which;
    const char *command;
    const Definition *subject;
    const char *text;
    const char *hint;
} Exercise;

typedef enum HintTrigger { HINT_ANY, HINT_HURT, HINT_TIRED, HINT_DARK, HINT_CORPSE } HintTrigger;

typedef struct Hint {
    const char *key;
    const char *text;
    HintTrigger trigger;
    const Formula *condition;
    const Definition *after;
    const Definition *during;
    const Definition *until;
    const Definition *unvisited;
} Hint;

typedef struct Tutorial {
    LIST(Exercise) exercises;
    const char *farewell;
    LIST(Hint) hints;
} Tutorial;

static inline const Tutorial *as_tutorial(const Definition *definition) {
    return definition->data;
}

extern KindInfo tutorial_kind;

#define KIND_TUTORIAL (&tutorial_kind)
