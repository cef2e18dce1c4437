// Stalls: players leave lots for sale in a room flagged `market`, and the money comes to them by
// post. A lot is bought by its number, which no other will have, and its price never changes; so
// nothing can be switched under a buyer.
#pragma once

#include "rules/items/carrying.h"

// Whether the character can deal here; if not, they are told why.
// The functions below are for after this, and likewise tell of a refusal.
bool market_attend(const Entity *character);

// An array of the lots that can be bought, and the character's own, for the caller to free.
Entity **market_survey(const Entity *character);

Money market_price(const World *world, const Entity *lot, size_t count);

// Puts up an array of items that are alike, at a price for each.
bool market_offer(World *world, Entity *seller, const Goods *goods, const Money *price);
bool market_buy(World *world, Entity *buyer, Entity *lot, size_t count);

// For its seller; or for staff, who send it back to them.
bool market_withdraw(World *world, Entity *character, Entity *lot);

// Sends back some of the lots that are stale, or whose room is gone or closed. To be called now and
// then.
void markets_tidy(World *world);

// Destroys the lots of a character who is being deleted.
void markets_forget(World *world, const Entity *seller);
