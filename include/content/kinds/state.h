// States, which a being can be in for a while; elements; and lists of words.
#pragma once

#include "effect.h"
#include "traits.h"

typedef struct Matchup {
    const Definition *element;
    const Formula *factor;
} Matchup;

typedef struct Element {
    const char *name;
    LIST(Matchup) against;
} Element;

typedef struct WordList {
    Words words;
} WordList;

typedef struct State {
    const char *name;
    const char *description;
    const char *begins;
    const char *ends;
    const Formula *duration;
    int32_t interval;
    Effects effects;
    bool harmful;
    bool fragile;
    bool lasting;
    uint32_t item_flags; // ItemFlag
    bool permanent;
    const char *prefix;
    int32_t rubs_off;
    Traits traits;
} State;

static inline const Element *as_element(const Definition *definition) {
    return definition->data;
}

static inline const WordList *as_word_list(const Definition *definition) {
    return definition->data;
}

static inline const State *as_state(const Definition *definition) {
    return definition->data;
}

// What damage of one element is multiplied by against another; 1 if either is NULL.
double element_factor(const Definition *attacking, const Definition *defending);
