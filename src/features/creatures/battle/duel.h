// The turns of a battle, as arithmetic. Nothing here touches a world, so the codex's simulator runs
// the very code that players do.
#pragma once

#include "base/sentence.h"
#include "features/creatures/creature.h"

typedef struct Fighter {
    Entity body; // in no world: what messages and effects go by. It is `listed` until it faints
    char *name;
    const Definition **moves; // an array
    EntityId creature;        // the one that it stands for, or 0
    Variables base;
    int32_t hp;
    Affect *affects; // an array; `until` is the turns that are left, counting this one
    const struct Duel *duel;
} Fighter;

typedef enum ChoiceKind { CHOICE_NONE, CHOICE_MOVE, CHOICE_SWITCH, CHOICE_ITEM } ChoiceKind;

typedef struct Choice {
    ChoiceKind kind;
    const Definition *move;
    size_t fighter;
    EntityId item;
} Choice;

typedef struct Side {
    Fighter *team; // an array
    size_t active;
    Choice choice;
} Side;

// A `program` effect that has come up in a turn, for the battle to queue.
typedef struct DuelProgram {
    const Code *code;
    size_t side;      // of its user
    const char *user; // that one's name
    int32_t potency;
} DuelProgram;

// Set all but `sides` and `turn`, and enlist at least one on each side.
typedef struct Duel {
    const CreatureRules *rules;
    Random *random;
    const char *weather;    // its key, or ""
    Story *story;           // gains a line for each thing that happens; NULL if nobody is listening
    DuelProgram **programs; // an array that gains those; NULL if there is no world
    Side sides[2];
    int32_t turn; // how many are over
} Duel;

// Adds a fighter with just the teammate's moves, and `bonuses` to its stats. Copies the name.
Fighter *duel_enlist(Duel *duel, size_t side, const char *name, const Teammate *teammate,
                     const int64_t bonuses[STAT_COUNT]);

// Adds a trainer's fighter, which knows all its species' moves if the teammate lists none.
Fighter *duel_enlist_teammate(Duel *duel, size_t side, const char *name, const Teammate *teammate);
void duel_free(Duel *duel);

Fighter *duel_active(const Duel *duel, size_t side);
int32_t duel_max_hp(const Fighter *fighter);
bool duel_is_beaten(const Duel *duel, size_t side);

// Returns a trainer's choice: the move that is worth most, with a little chance in it.
Choice duel_decide(const Duel *duel, size_t side);

// Uses the item that a side has chosen, when its time comes, through duel_apply.
typedef void ItemUser(void *context, size_t side);

// Plays out both choices, and clears them. Afterwards each active fighter can fight, unless its
// side is beaten.
void duel_play_turn(Duel *duel, ItemUser *use_item, void *context);

// Plays both sides as trainers would, until one is beaten or the turns run out.
void duel_play_out(Duel *duel);

// Runs effects on a side's own active fighter, with an item's variables.
void duel_apply(Duel *duel, size_t side, const Effects *effects, const Variables *item);
