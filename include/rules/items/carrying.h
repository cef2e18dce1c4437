// Things changing hands, in the everyday ways.
#pragma once

#include "content/kinds/pool.h"
#include "world/message.h"

// What someone means to move.
typedef struct Goods {
    Entity **items; // an array
    Money money;
    bool as_fit; // as many as can be moved; otherwise all of them or none
} Goods;

// Moves goods and tells the actor's room, with the message once for each stack and for the money;
// or tells the actor why not. Returns whether any money moved.
bool carrying_move(World *world, const Goods *goods, Place from, Place to, Message message);

// Moves all of the goods, with no event and no word; or tells the actor why not.
bool carrying_move_all(World *world, const Entity *actor, const Goods *goods, Place from, Place to);

// Tells the actor's room the message once for each stack of an array of items.
void carrying_tell_stacks(Message message, Entity *const *items);

// Makes a new item for someone. One that they cannot take is set down in their room.
Entity *carrying_receive(World *world, Entity *receiver, const Definition *item);

// Makes a pool's loot for someone, and tells them. An item with a `max_held` is made only if they
// can take it, so that keys do not pile up on the floor.
void carrying_receive_loot(World *world, Entity *receiver, const Loot *loot);

// Destroys items, takes money from the user's purse, and hands them what was inside the items; or
// says why not.
bool carrying_use_up(World *world, Entity *user, const Goods *goods);
