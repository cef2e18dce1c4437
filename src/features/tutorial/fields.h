// What a newcomer is taught, step by step, and the hints that follow.
#pragma once

#include "base/formula.h"
#include "content/definition.h"

typedef enum Proof { PROOF_COMMAND, PROOF_ROOM, PROOF_ITEM, PROOF_BEGUN, PROOF_COMPLETED } Proof;

typedef struct Exercise {
    const char *key;
    Proof which;
    const char *command;
    const Definition *subject;
    const char *text;
    const char *hint;
} Exercise;

typedef enum HintTrigger { HINT_ANY, HINT_HURT, HINT_TIRED, HINT_DARK, HINT_BEREFT } HintTrigger;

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
