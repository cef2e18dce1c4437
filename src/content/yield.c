#include "content/yield.h"

#include "content/item.h"
#include "content/mobile.h"
#include "content/pool.h"
#include "content/shop.h"

typedef struct Visit {
    YieldVisitor *visit;
    void *context;
} Visit;

static void offer(const Visit *visit, const Definition *yielded) {
    if (yielded) {
        visit->visit(yielded, visit->context);
    }
}

static void offer_from_effect(const Effect *effect, void *visit) {
    if (effect->which == EFFECT_GIVE || effect->which == EFFECT_DRAW) {
        offer(visit, effect->subject);
    }
}

static void offer_from_room(const Visit *visit, const Room *room) {
    EACH (spawn, room->spawns) {
        offer(visit, spawn_definition(spawn));
        EACH (belonging, spawn->holds) {
            offer(visit, belonging->item);
            EACH (inner, belonging->holds) {
                offer(visit, *inner);
            }
        }
    }
    EACH (exit, room->exits) {
        offer(visit, exit->dungeon);
    }
    offer(visit, room->shop);
}

void definition_each_yield(const Definition *definition, YieldVisitor *visit, void *context) {
    Visit each = {visit, context};
    definition_each_effect(definition, offer_from_effect, &each);
    switch (definition->kind) {
    case KIND_ROOM:
        offer_from_room(&each, as_room(definition));
        break;
    case KIND_SHOP:
        offer(&each, as_shop(definition)->rotating);
        EACH (ware, as_shop(definition)->sells) {
            offer(&each, ware->item);
        }
        break;
    case KIND_POOL:
        EACH (prize, as_pool(definition)->entries) {
            offer(&each, prize->which == PRIZE_TYPE ? NULL : prize->subject);
        }
        break;
    case KIND_DUNGEON: // what it names: pools and keys, its overrides, and its maps
    case KIND_MAP:
        EACH_IN (used, definition->uses) {
            offer(&each, *used);
        }
        break;
    case KIND_MOBILE:
        offer(&each, as_mobile(definition)->loot);
        break;
    case KIND_ITEM:
        offer(&each, as_item(definition)->loot);
        offer(&each, as_item(definition)->vessel.liquid);
        break;
    default:
        break;
    }
}

static void strike_off(const Definition *yielded, void *context) {
    const Definition **sought = context;
    if (*sought == yielded) {
        *sought = NULL;
    }
}

bool definition_yields(const Definition *definition, const Definition *thing) {
    definition_each_yield(definition, strike_off, (void *)&thing);
    return !thing;
}
