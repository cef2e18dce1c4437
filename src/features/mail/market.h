// Stalls: players leave lots for sale in a room flagged `market`, and the money comes to them by
// post. A lot is bought by its number, which no other will have, and its price never changes; so
// nothing can be switched under a buyer.
#pragma once

#include "commands/command.h"
#include "rules/items/carrying.h"

// Whether the character can deal here; if not, they are told why. Listing, offering, buying and
// withdrawing are for after this, and likewise tell of a refusal.
bool market_is_open(const Entity *character);

// Returns an array of the lots that can be bought, and the character's own, for the caller to free.
Entity **market_lots(const Entity *character);

Money market_price(const World *world, const Entity *lot, size_t count);

// Puts a price in one kind of coin. False, and the character is told, if it cannot be.
bool market_read_price(const Entity *character, const Money *price, Coins *coins);

// Whether the seller may leave one more lot or bid here. If not, they are told why.
bool market_has_space(const World *world, const Entity *seller);

// Puts up an array of items that are alike, at a price for each.
void market_offer(World *world, Entity *seller, const Goods *goods, const Money *price);
void market_buy(World *world, Entity *buyer, Entity *lot, size_t count);

// Gives a lot back to its seller. Staff can withdraw anyone's, which goes back by post.
void market_withdraw(World *world, Entity *character, Entity *lot);

// Sends back some of the lots that are stale, or whose room is gone or closed.
void markets_expire(World *world);

// Moves the lots of a character who is being deleted into their mailbox.
void markets_remove_seller(World *world, Entity *seller);

// Runs `list`, `buy` or `sell` as the market's, in a room that has a market and nothing else for
// sale. False if it has done nothing.
bool market_take_command(const Call *call);

void markets_rename_seller(World *world, Entity *seller, const char *former);
