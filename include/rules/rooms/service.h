// Finding who or what serves a player: the room, a mobile in it, or an item that is there or in
// hand.
#pragma once

#include "world/entity.h"

// Whether a room, an item or a mobile of that definition has what a customer wants.
typedef bool Offers(const Definition *provider, const Entity *customer);

// Returns one that can serve now, or NULL.
Entity *service_find(const Entity *customer, Offers *offers);

// Does the same; but if there is none, tells the customer that it is shut, or else `absent`, which
// may be NULL.
Entity *service_require(const Entity *customer, Offers *offers, const char *absent);

// Whether there is one, open or not.
bool service_is_here(const Entity *customer, Offers *offers);

// Whether a room, or something that it spawns, has a ServiceFlag.
bool service_is_in(const Definition *room, ServiceFlag service);

Offers service_is_bank;
