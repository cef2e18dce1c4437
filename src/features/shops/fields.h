// Shops. A room names its shop, and holds the goods that are not endless.
#pragma once

#include "content/extension.h"
#include "content/kinds/item.h"
#include "content/kinds/variation.h"
#include "content/values/money.h"

typedef struct Ware {
    const Definition *item;
    const Money *price; // each is NULL to take the item's own
    const Money *offer;
    Variation variation;
} Ware;

static inline int32_t ware_effectiveness(const Definition *item, const Variation *variation) {
    return variation->effectiveness > 0 ? variation->effectiveness : as_item(item)->effectiveness;
}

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
    const Formula *sag;
} Shop;

static inline const Shop *as_shop(const Definition *definition) {
    return definition->data;
}

// What shops charge and pay for an item. Either may be NULL.
typedef struct Prices {
    const Money *price;
    const Money *offer;
} Prices;

extern KindInfo shop_kind;

#define KIND_SHOP (&shop_kind)

extern Extension item_prices_extension, room_shop_extension, shop_rules_extension;

static inline const Prices *item_prices(const Definition *item) {
    return extension_in(item->data, &item_prices_extension);
}

// Returns the shop that trades in a room, or NULL.
static inline const Definition *room_shop(const Definition *room) {
    return *(const Definition *const *)extension_in(room->data, &room_shop_extension);
}

typedef struct ShopRules {
    const Formula *discount;
    const Formula *sag;
    int32_t glut_seconds;
} ShopRules;

static inline const ShopRules *shop_rules(const Content *content) {
    return extension_in(content->rules, &shop_rules_extension);
}
