// What fights are made of: elements, attacks, the words for them, and the states that they leave.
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

// How a weapon, an arrow, a mobile or a bare hand strikes.
typedef struct Attack {
    const Formula *damage; // NULL if it does not
    Harm harm;
    Effects effects;
} Attack;

typedef struct State {
    const char *name;
    const char *description;
    const char *begins;
    const char *ends;
    const Formula *duration;
    int32_t interval;
    int32_t turns;
    Effects effects;
    bool harmful;
    bool fragile;
    Traits traits;
} State;

typedef struct CombatRules {
    int32_t round_seconds;
    bool player_killing;
    Attack unarmed;
    const Formula *hit;
    const Formula *damage;
    const Formula *experience;
    const Formula *escape;
    const Formula *death_cost;
    int32_t corpse_seconds;
} CombatRules;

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
