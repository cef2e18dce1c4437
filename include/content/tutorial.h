// What a newcomer is taught, step by step, and the hints that follow.
#pragma once

#include "base/formula.h"
#include "definition.h"

typedef enum Proof { PROOF_COMMAND, PROOF_ROOM, PROOF_ITEM, PROOF_BEGUN, PROOF_COMPLETED } Proof;

typedef struct Exercise {
    const char *key;
    Proof which;
    const char *command;
    const Definition *subject;
    const char *text;
    const char *hint;
} Exercise;

typedef enum Plight { PLIGHT_ANY, PLIGHT_HURT, PLIGHT_TIRED, PLIGHT_DARK, PLIGHT_BEREFT } Plight;

typedef struct Hint {
    const char *key;
    const char *text;
    Plight plight;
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
