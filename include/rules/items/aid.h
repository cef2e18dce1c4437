// Using an item on another: feeding them, or giving them a potion or a drink. They must be of one's
// group, or helpless while it can do no harm, or else agree.
#pragma once

#include "world/entity.h"

// Uses the item on the receiver, or asks the receiver, or tells the giver why not.
void aid_offer(World *world, Entity *giver, Entity *item, const char *verb, Entity *receiver);

// Takes a line as the answer to what a being has been offered. False if it is none.
bool aid_take_answer(World *world, Entity *receiver, const char *line);
