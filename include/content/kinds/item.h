// Items, the actions that they offer, and the liquids that they hold.
#pragma once

#include "collection.h"
#include "effect.h"
#include "room.h"
#include "traits.h"

typedef struct Action {
    const char *key; // the verb
    Effects effects;
    const Formula *condition;
    const char *refusal;
    const char *message;
    bool uses_up;
    bool carried;
    int32_t cooldown;
    const char *recovering;
    const Formula *charges;
    References skills;
} Action;

typedef struct Lid {
    DoorState state; // how it starts; DOOR_UNSTATED when there is none
    const Definition *key;
    int32_t pick;
} Lid;

typedef struct Vessel {
    int32_t capacity; // 0 for an item that holds no liquid
    const Definition *liquid;
    bool endless;
} Vessel;

typedef struct Pairing {
    const Definition *with;
    int32_t physical;
    int32_t magical;
} Pairing;

typedef struct Rune {
    const char *prefix;
    const char *suffix;
    const Formula *physical;
    const Formula *magical;
    LIST(Pairing) pairs;
} Rune;

typedef enum Augments { AUGMENTS_DEFENCE, AUGMENTS_ATTACK } Augments;

typedef enum ItemFlag {
    ITEM_FIXED = 1 << 0,
    ITEM_LIGHT = 1 << 1,
    ITEM_INVISIBLE = 1 << 2,
    ITEM_HIDDEN = 1 << 3,
    ITEM_MAGIC = 1 << 4,
    ITEM_NO_DROP = 1 << 5,
    ITEM_NO_REMOVE = 1 << 6,
    ITEM_NO_LOCATE = 1 << 7,
    ITEM_CURSES = ITEM_NO_DROP | ITEM_NO_REMOVE,
} ItemFlag;

typedef struct Disguise {
    const char *noun; // empty if it has none
    References looks;
} Disguise;

typedef struct Item {
    Thing thing;
    const char *ground;
    const char *picture;
    int32_t effectiveness;
    int32_t weight;
    uint32_t flags; // ItemFlag
    bool is_mutable;
    int32_t min_held;
    int32_t max_held;
    int32_t max_in_world;
    int32_t lasts;
    const char *fades;
    LIST(Action) actions;

    Words worn;
    Words covers;
    Bonuses bonuses;
    uint32_t grants; // Trait
    References immunities;
    Resistances resists;
    Augments augments;
    Rune rune;

    Collections collections;
    Lid lid;
    const Definition *loot;
    int32_t restocks;

    References passes;
    Vessel vessel;
    int32_t fuel;
    int32_t seats;
    int32_t comfort;
    const char *preposition;

    Disguise disguise;
} Item;

typedef struct Liquid {
    const char *name;
    Effects effects;
} Liquid;

static inline const Item *as_item(const Definition *definition) {
    return definition->data;
}

static inline const Liquid *as_liquid(const Definition *definition) {
    return definition->data;
}

// Returns an item's action for a verb, or NULL.
const Action *item_action(const Definition *item, const char *verb);

// Appends what an unidentified item is called, which follows from its key and its disguise.
void item_add_disguise(const Definition *item, Buffer *out);
