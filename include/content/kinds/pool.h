// Pools: weighted lists that loot and the like are drawn from.
#pragma once

#include "content/values/money.h"

typedef enum PrizeKind {
    PRIZE_ITEM,
    PRIZE_TYPE,
    PRIZE_POOL,
    PRIZE_MONEY,
    PRIZE_NOTHING,
    PRIZE_MOBILE,
    PRIZE_MOBILE_TYPE
} PrizeKind;

typedef struct PoolEntry {
    PrizeKind which;
    const Definition *subject; // an item, a mobile, a type of either, or a pool
    const Money *money;
    bool nothing;
    int32_t weight;
    const Formula *count;
    int32_t min_level;
    int32_t max_level;
} PoolEntry;

typedef struct Pool {
    const char *name;
    const Formula *draws;
    LIST(PoolEntry) entries;
} Pool;

static inline const Pool *as_pool(const Definition *definition) {
    return definition->data;
}

// A pool is checked to need no more picks and items than this, and a draw stops there.
enum { LOOT_LIMIT = 1000 };

typedef struct Loot {
    const Definition **items;   // both are arrays
    const Definition **mobiles; // drawn only by what fills whole rooms
    Money money;
} Loot;

// Adds an item or a mobile.
void loot_add(Loot *loot, const Definition *subject);
void loot_free(Loot *loot);

Loot pool_draw(const Content *content, const Definition *pool, int32_t level, Random *random);
