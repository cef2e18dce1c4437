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

// The limits on a collection. A member that is NULL or empty is no limit.
typedef struct Limits {
    const char *key; // the collection's name
    References types;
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
