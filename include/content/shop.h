// Shops. A room names its shop, and holds the goods that are not endless.
#pragma once

#include "collection.h"

typedef struct Ware {
    const Definition *item;
    const struct Money *price; // each is NULL to take the item's own
    const struct Money *offer;
} Ware;

typedef struct Shop {
    const char *name;
    const Definition *keeper;
    LIST(Ware) sells;
    const Definition *rotating;
    int32_t rotates;
    References buys;
    Limits second_hand;
    const Formula *charges;
    const Formula *pays;
} Shop;

static inline const Shop *as_shop(const Definition *definition) {
    return definition->data;
}
