#include "world/items/holding.h"

#include "content/kinds/item.h"
#include "features/feature.h"
#include "world/beings/character.h"
#include "world/internal.h"
#include "world/items/item.h"
#include "world/rooms/instance.h"
#include "world/world.h"

#include <assert.h>
#include <string.h>

Held holding_items(const Entity *holder, Collection collection) {
    return collection < holder->holding_count ? holder->holdings[collection].items : (Held){0};
}

Entity *holding_next(const Entity *holder, const Entity *item) {
    Entity *next = item ? item->next : NULL;
    Collection collection = item ? item->item.collection + 1 : 0;
    for (; !next && collection < holder->holding_count; collection++) {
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
    for (Collection each = 0; each < holder->holding_count; each++) {
        if (holding_items(holder, each).first || holding_money(holder, each)->count > 0) {
            return false;
        }
    }
    return true;
}

const Limits *holding_limits(const Content *content, const Entity *holder, Collection collection) {
    if (is_room(holder)) {
        EACH_FEATURE (feature, room_limits) {
            const Limits *limits = feature->room_limits(holder->definition, collection);
            if (limits) {
                return limits;
            }
        }
        return NULL;
    }
    return collections_find(is_item(holder) ? &as_item(holder->definition)->collections
                                            : &content->rules->collections,
                            collection);
}

const Limits *holding_place_limits(const Content *content, Place place) {
    const Limits *compartment =
        place.collection == COLLECTION_CONTENTS && place.slot && is_item(place.holder)
            ? collections_compartment(&as_item(place.holder->definition)->collections, place.slot)
            : NULL;
    return compartment ? compartment : holding_limits(content, place.holder, place.collection);
}

Place holding_place(const Entity *item) {
    return (Place){item->holder, item->item.collection, item->item.slot};
}

Entity *holding_keeper(Entity *entity) {
    while (is_item(entity)) {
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
    if (as_item(item)->lasts > 0) {
        entity->item.condition.expires_at = world->now + SECONDS(as_item(item)->lasts);
    }
    entity->item.native = room && room->definition->instance &&
                          !room_is_lasting(room->definition) &&
                          !is_character(holding_keeper(entity));
    entity->item.condition.disguised = entity->item.native && *as_item(item)->disguise.noun &&
                                       place.collection != COLLECTION_ROTATING;
    return entity;
}

void disguise_drop_known(World *world, const Entity *character, Entity *item) {
    if (item->item.condition.disguised && character_knows(character, item->definition)) {
        item->item.condition.disguised = false;
        entity_mark(world, item, MARK_NOW);
    }
    EACH_ITEM (inner, item) {
        disguise_drop_known(world, character, inner);
    }
}

void holding_note_handled(World *world, const Entity *character, Entity *item) {
    if (as_item(item->definition)->flags & ITEM_INVISIBLE && item->item.known_to != character->id) {
        item->item.known_to = character->id;
        entity_mark(world, item, MARK_NOW);
    }
    EACH_ITEM (inner, item) {
        holding_note_handled(world, character, inner);
    }
}

void holding_move(World *world, Entity *item, Place place) {
    assert(is_item(item));
    char *slot = memory_copy_text(place.slot);
    item->item.condition.found =
        as_item(item->definition)->flags & ITEM_HIDDEN && (item->holder || !is_room(place.holder));
    entity_unlist(item); // while it still says which collection it is in
    free(item->item.slot);
    item->item.slot = slot;
    item->item.collection = place.collection;
    entity_arrive(world, item, place.holder, MARK_NOW);
    const Entity *keeper = holding_keeper(item);
    if (is_character(keeper)) {
        item->item.native = false;
        disguise_drop_known(world, keeper, item);
        holding_note_handled(world, keeper, item);
    }
}

const Money *holding_money(const Entity *holder, Collection collection) {
    static const Money none;
    const Money *money =
        collection < holder->holding_count ? holder->holdings[collection].money : NULL;
    return money ? money : &none;
}

Money *holding_purse(Entity *holder, Collection collection) {
    Holding *holding = entity_holding(holder, collection);
    if (!holding->money) {
        holding->money = memory_allocate(sizeof(Money));
    }
    return holding->money;
}

void holding_set_money(World *world, Place place, const Money *money) {
    *holding_purse(place.holder, place.collection) = *money;
    entity_mark(world, place.holder, MARK_NOW);
}

bool holding_is_put_away(Entity *entity) {
    const Entity *keeper = holding_keeper(entity);
    return !is_room(keeper) && !is_being(keeper);
}

static void add_with_contents(Entity ***items, Held held) {
    EACH_HELD (item, held) {
        arrput(*items, item);
        if (item->holdings && item_lid(item) == DOOR_OPEN) {
            add_with_contents(items, holding_items(item, COLLECTION_CONTENTS));
        }
    }
}

Entity **holding_within_reach(const Entity *being) {
    Entity **items = NULL;
    add_with_contents(&items, holding_items(being, COLLECTION_CARRIED));
    add_with_contents(&items, holding_items(being, COLLECTION_WORN));
    return items;
}
