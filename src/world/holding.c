#include "world/holding.h"

#include "content/item.h"
#include "content/shop.h"
#include "internal.h"

#include <string.h>

Holding *holding_of(Entity *holder, Collection collection) {
    if (!holder->holdings) {
        holder->holdings = memory_allocate(COLLECTION_COUNT * sizeof(Holding));
    }
    return &holder->holdings[collection];
}

Held holding_items(const Entity *holder, Collection collection) {
    return holder->holdings ? holder->holdings[collection].items : (Held){0};
}

Entity *holding_next(const Entity *holder, const Entity *item) {
    Entity *next = item ? item->next : NULL;
    Collection collection = item ? item->item.collection + 1 : 0;
    for (; !next && holder->holdings && collection < COLLECTION_COUNT; collection++) {
        next = holder->holdings[collection].items.first;
    }
    return next;
}

Entity **holding_list(const Entity *holder, Collection collection) {
    Entity **items = NULL;
    EACH_HELD (item, holding_items(holder, collection)) {
        if (!entity_is_dormant(item)) {
            arrput(items, item);
        }
    }
    return items;
}

Entity *holding_in_slot(const Entity *holder, Collection collection, const char *slot) {
    EACH_HELD (item, holding_items(holder, collection)) {
        if (item->item.slot && strcmp(item->item.slot, slot) == 0) {
            return item;
        }
    }
    return NULL;
}

bool holding_is_empty(const Entity *holder) {
    for (Collection collection = 0; holder->holdings && collection < COLLECTION_COUNT;
         collection++) {
        if (holding_items(holder, collection).first ||
            holding_money(holder, collection)->count > 0) {
            return false;
        }
    }
    return true;
}

const Limits *holding_limits(const Content *content, const Entity *holder, Collection collection) {
    if (holder->kind == ENTITY_ROOM) {
        const Definition *shop = as_room(holder->definition)->shop;
        return shop && collection == COLLECTION_SECOND_HAND ? &as_shop(shop)->second_hand : NULL;
    }
    return collections_find(holder->kind == ENTITY_ITEM ? &as_item(holder->definition)->collections
                                                        : &content->rules->collections,
                            collection);
}

Place holding_place(const Entity *item) {
    return (Place){item->holder, item->item.collection, item->item.slot};
}

Entity *holding_keeper(Entity *entity) {
    while (entity->kind == ENTITY_ITEM) {
        entity = entity->holder;
    }
    return entity;
}

bool holding_is_at_hand(const Entity *item) {
    return item->item.collection == COLLECTION_CARRIED || item->item.collection == COLLECTION_WORN;
}

Entity *holding_make(World *world, const Definition *item, Place place) {
    Entity *entity = entity_new(world, 0, ENTITY_ITEM, item);
    holding_move(world, entity, place);
    const Entity *room = entity_room(entity);
    entity->item.made_in =
        room && definition_is_draft(room->definition) ? room->definition->area : NULL;
    entity->item.native =
        room && room->definition->instance && holding_keeper(entity)->kind != ENTITY_CHARACTER;
    if (entity->item.native && *as_item(item)->disguise.noun &&
        place.collection != COLLECTION_ROTATING) {
        entity->item.condition.disguised = true;
        item_need_name(entity);
    }
    return entity;
}

Entity *holding_make_native(World *world, const Definition *item, Place place) {
    Entity *entity = holding_make(world, item, place);
    entity->item.native = true;
    return entity;
}

void holding_move(World *world, Entity *item, Place place) {
    char *slot = memory_copy_text(place.slot);
    entity_unlist(item);
    free(item->item.slot);
    item->item.slot = slot;
    item->item.collection = place.collection;
    entity_arrive(world, item, place.holder, MARK_NOW);
    const Entity *bearer = holding_keeper(item);
    if (bearer->kind == ENTITY_CHARACTER) {
        item->item.native = false;
        disguise_drop_known(world, bearer, item);
    }
}

const Money *holding_money(const Entity *holder, Collection collection) {
    static const Money none;
    const Money *money = holder->holdings ? holder->holdings[collection].money : NULL;
    return money ? money : &none;
}

Money *holding_purse(Entity *holder, Collection collection) {
    Holding *holding = holding_of(holder, collection);
    if (!holding->money) {
        holding->money = memory_allocate(sizeof(Money));
    }
    return holding->money;
}

void holding_set_money(World *world, Place place, const Money *money) {
    *holding_purse(place.holder, place.collection) = *money;
    changes_mark(world, place.holder, MARK_NOW);
}
