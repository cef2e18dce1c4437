// Stalls: players leave lots for sale in a room flagged `market`, and the money comes to them by
// post. A lot's price never changes, and it is bought by its number and only once it has been seen,
// so a buyer never pays what they were not shown.
#pragma once

#include "rules/carrying.h"

// Whether the character can deal here; if not, they are told why. Sends back lots that are stale.
// The functions below are for after this, and likewise tell of a refusal.
bool market_attend(World *world, const Entity *character);

// An array of the lots that can be bought, for the caller to free. The character has now seen them.
Entity **market_survey(const World *world, const Entity *character);

Money market_price(const World *world, const Entity *lot, size_t count);

// Puts up an array of items that are alike, at a price for each.
bool market_offer(World *world, Entity *seller, const Goods *goods, const Money *price);
bool market_buy(World *world, Entity *buyer, Entity *lot, size_t count);

// For its seller; or for staff, who send it back to them.
bool market_withdraw(World *world, Entity *character, Entity *lot);
