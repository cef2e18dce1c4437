// Collections: the named places in which a holder keeps items and money, and their limits.
#pragma once

#include "base/formula.h"
#include "content/definition.h"

// The names are part of the stored format.
#define COLLECTIONS(X)                                             \
    X(CARRIED, "carried") /* a being's hands, or a room's floor */ \
    X(WORN, "worn")                                                \
    X(VAULT, "vault")       /* a character's, reached at a bank */ \
    X(PACK, "pack")         /* a leader's, shared by the group */  \
    X(CONTENTS, "contents") /* inside an item */                   \
    X(SOCKETS, "sockets")                                          \
    X(AMMUNITION, "ammunition")                                    \
    X(SECOND_HAND, "second_hand") /* in a room, for sale */        \
    X(ROTATING, "rotating")                                        \
    X(KEPT, "kept") /* set aside, as the real purse of someone in a draft is */

typedef enum Collection {
#define X(name, word) COLLECTION_##name,
    COLLECTIONS(X)
#undef X
        COLLECTION_COUNT,
} Collection;

// NULL-ended.
extern const char *const collection_names[COLLECTION_COUNT + 1];

typedef struct KindLimit {
    int32_t which;
    const Definition *subject; // an item, or a type of them
    int32_t count;
} KindLimit;

// The limits on a collection. A member that is NULL or empty is no limit.
typedef struct Limits {
    const char *key; // the collection's name
    References types;
    References refuses;
    const Formula *each;
    LIST(KindLimit) most;
    const Formula *count;
    const Formula *weight;
    Words slots;
    const struct Money *maximums;
} Limits;

typedef LIST(Limits) Collections;

// Whether an item is of a type that the limits let in.
bool limits_admit(const Limits *limits, const Definition *item);

// Returns the limits on one collection, or NULL if it is not among them.
const Limits *collections_find(const Collections *collections, Collection collection);

// Whether the limits are those of a compartment: a part of an item's contents, under any other
// name.
bool limits_are_compartment(const Limits *limits);

// Returns the limits on the compartment of that name, or NULL.
const Limits *collections_compartment(const Collections *collections, const char *name);
