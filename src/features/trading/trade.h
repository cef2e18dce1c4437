// Two players trading items, creatures and money.
//
// What is offered stays with its owner until both have confirmed, and then all of it moves or none.
// A confirmation is of the trade exactly as that player was last shown it, down to what is inside
// the items; if anything has changed since, both are shown it again and must confirm anew,
// which for a few seconds after anything has been taken back they cannot.
#pragma once

#include "rules/items/carrying.h"

// Proposes a trade, or takes up one that the other has proposed.
void trade_begin(World *world, Entity *actor, Entity *other);

// Whether a being has proposed a trade or is in one.
bool trade_is_proposed(const Entity *being);

// Returns whom a character is trading with, or NULL. The next three are for one who has a partner.
Entity *trade_partner(const World *world, Entity *character);
void trade_show(World *world, Entity *actor);

// Adds goods to the actor's side, or takes them back. A creature can be among the `items`.
void trade_change(World *world, Entity *actor, const Goods *goods, bool adding);
void trade_confirm(World *world, Entity *actor);

// Ends any trade or proposal of a being's, and tells both sides.
void trade_end(World *world, Entity *being);
