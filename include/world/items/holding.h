// Who holds which items and money. Nothing here knows of limits: rules go through a Transfer.
#pragma once

#include "world/entity.h"

Held holding_items(const Entity *holder, Collection collection);

// Walks all of a holder's collections: NULL gives the first item, and the last gives NULL.
Entity *holding_next(const Entity *holder, const Entity *item);

// The body must not move or destroy `name`.
#define EACH_ITEM(name, holder) \
    for (Entity * (name) = holding_next(holder, NULL); (name); (name) = holding_next(holder, name))

// An array of a collection's items, without the dormant ones, for the caller to free.
Entity **holding_list(const Entity *holder, Collection collection);

// Returns the item in a slot, or NULL.
Entity *holding_in_slot(const Entity *holder, Collection collection, const char *slot);

// Whether a holder has no item and no money, in any collection.
bool holding_is_empty(const Entity *holder);

// Returns a collection's limits, from the holder's definition or a being's rules; NULL if none.
const Limits *holding_limits(const Content *content, const Entity *holder, Collection collection);

const Limits *holding_place_limits(const Content *content, Place place); // or its compartment's

Place holding_place(const Entity *item);

// Returns the being, room or other holder that has an item, however deep in containers. What is no
// item is its own keeper.
Entity *holding_keeper(Entity *entity);

// Whether an item that a being holds is carried or worn, and not put by.
bool holding_is_at_hand(const Entity *item);

// An array, for the caller to free, of what a being has at hand or, however deep, in open bags.
Entity **holding_within_reach(const Entity *being);

// Each of these is committed with this pass.
Entity *holding_make(World *world, const Definition *item, Place place);
void holding_move(World *world, Entity *item, Place place);

// Has a character go on knowing where an item is, and what is in it, though they are invisible.
void holding_note_handled(World *world, const Entity *character, Entity *item);

// Returns the money in a collection, never NULL. It may have coins of deleted currencies.
const Money *holding_money(const Entity *holder, Collection collection);
void holding_set_money(World *world, Place place, const Money *money);

// Whether an entity is kept by something other than a room or a being, and so is out of play.
bool holding_is_put_away(Entity *entity);
