// Order books: what a craft's guild may ask for, of which a few are on offer at a time.
#pragma once

#include "content/kinds/effect.h"
#include "features/crafting/recipe.h"

typedef struct GuildOrder {
    Ingredients wants;
    Effects rewards;
    const char *text;
} GuildOrder;

typedef struct OrderBook {
    const char *name;
    int32_t offers;
    int32_t rotates;
    LIST(GuildOrder) orders;
} OrderBook;

extern KindInfo order_book_kind;
#define KIND_ORDER_BOOK (&order_book_kind)

static inline const OrderBook *as_order_book(const Definition *definition) {
    return definition->data;
}
