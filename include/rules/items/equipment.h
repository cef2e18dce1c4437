// Wearing things, and setting runes in them. Each function says what it did, or why it could not.
#pragma once

#include "world/entity.h"

// The slot that an item would go in: a free one, or else the first that it fits. NULL if none.
const char *equipment_slot(const World *world, const Entity *wearer, const Entity *item);

// The slot of that name, if the item fits it and nothing is in the way; or NULL.
const char *equipment_slot_named(const World *world, const Entity *wearer, const Entity *item,
                                 const char *name);

// Whether an item could go in a slot with nothing taken off.
bool equipment_slot_is_free(const Entity *wearer, const Entity *item, const char *slot);

// Wears an item, taking off whatever is in the way.
bool equipment_wear(World *world, Entity *wearer, Entity *item);
bool equipment_remove(World *world, Entity *wearer, Entity *item);

// Sets a rune in a socket of its host; for a NULL socket, the first that is free.
bool equipment_socket(World *world, Entity *actor, Entity *rune, Entity *host, const char *socket);
bool equipment_unsocket(World *world, Entity *actor, Entity *rune);

// Shows the stats that the actor would have with an item worn, or with a rune set. `other` is the
// item to hold it against or the rune's host; if NULL, the likely one.
void equipment_compare(World *world, const Entity *actor, const Entity *item, const Entity *other);

// What a being wields, or NULL.
Entity *equipment_weapon(const World *world, const Entity *being);
