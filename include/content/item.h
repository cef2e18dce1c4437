// Items, and the actions that they offer.
#pragma once

#include "content/effect.h"
#include "content/thing.h"

enum { EFFECTIVENESS_LIMIT = 1000000 };

typedef struct Action {
    const char *key; // the verb
    Effects effects;
    const Formula *condition;
    const char *refusal;
    const char *message;
    bool uses_up;
    bool carried;
} Action;

typedef enum ItemFlag { ITEM_FIXED = 1 << 0 } ItemFlag;

typedef struct Item {
    Thing thing;
    const char *ground;
    int32_t effectiveness;
    int32_t weight;
    uint32_t flags; // ItemFlag
    bool is_mutable;
    LIST(Action) actions;
} Item;

static inline const Item *as_item(const Definition *definition) {
    return definition->data;
}

// NULL when it does not offer that verb.
const Action *item_action(const Definition *item, const char *verb);
