// A guild's store and treasury, which are reached at a bank or in its hall.
#pragma once

#include "commands/command.h"
#include "guild.h"

// An item's donor is the member who put it in the store; 0 if they were paid for it; or the guild
// itself, once the item has been taken out.
extern const Component donor_component;
EntityId guild_donor_of(const Entity *item);
void guild_set_donor(World *world, Entity *const *items, EntityId donor);

// Each tells the actor of a refusal.
bool guild_store_is_in_reach(const Call *call, const Entity *guild);
bool guild_store_has_space(const Call *call, const Entity *guild, Entity *const *items);
