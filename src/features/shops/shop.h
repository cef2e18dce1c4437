// Buying and selling, at the shop of the customer's room. A shop has endless money.
#pragma once

#include "commands/command.h"
#include "rules/sight/buttons.h"
#include "world/storage/component.h"

extern const Component rotation_component;

// Returns the shop that the customer can trade with; or NULL, and they are told why. Listing,
// buying, selling and valuing are for after this has found one.
const Definition *shop_for(World *world, const Entity *customer);

// One line of a shop's list.
typedef struct Listing {
    const Definition *definition;
    const Entity *sample;       // NULL for a constant good
    const Variation *variation; // a constant good's

    size_t count; // SIZE_MAX for a constant good
    Money price;  // of one, for this customer
} Listing;

// Returns an array for the caller to free: constant goods, then rotating, then second-hand.
Listing *shop_list(World *world, const Entity *customer);

// Buys all `count`, or none.
void shop_buy(World *world, Entity *customer, const Listing *listing, size_t count);

// Sells an array of items: all or none or, if `as_fit`, those that the shop will take.
// The customer is asked first if that is due, or if they were `vague` in naming them; see
// confirm.h.
void shop_sell(World *world, Entity *customer, Entity *const *items, bool as_fit, bool vague);

// Whether the shop would buy an item. Nobody is told anything.
bool shop_would_buy(World *world, const Entity *customer, const Entity *item);

// Tells the customer what the shop would pay, or why it would not.
void shop_value(World *world, const Entity *customer, const Entity *item);

// Whether shop_for would find a shop. Nobody is told anything.
bool shop_is_open(const Entity *customer);

// If the text fits nothing at hand, but is the name or number of something for sale here, sets
// `specimen` to a stand-in for that, which is only to be read.
bool shop_find_specimen(const Call *call, const char *text, Entity *specimen);

// Shows the ware that the text names, if there is one.
bool shop_look_at(const Call *call, const char *text);

// Adds `list` to a shop and its keeper, and to the shop a button that buys each new ware.
void shop_add_buttons(World *world, Entity *customer, const Entity *thing, Button **buttons);

extern const Command command_buy, command_sell, command_list, command_value;
