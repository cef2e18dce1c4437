// What follows when a guild's members change: its hall's doors, a new leader, or its end.
#pragma once

#include "guild.h"

// Returns a guild's hall, or NULL.
Entity *guild_hall(World *world, const Entity *guild);

// Brings the hall's tenant and rights into step with the guild. To be called after any change to
// its name, its members or their ranks.
void guild_update_hall(World *world, const Entity *guild);

void guild_set_leader(World *world, Entity *guild, EntityId leader);

// Takes a member out. A leader is succeeded; and with the last member, the guild is disbanded.
// False, with nothing done, if that could not be.
bool guild_drop_member(World *world, Entity *guild, EntityId character);

// Replaces a leader who has been away too long, if any member has not.
void guild_check_leader(World *world, Entity *guild);

// Posts everything back, with a letter whose $1 is its name, and destroys it. False, with nothing
// done, if its leader cannot be read.
bool guild_disband(World *world, Entity *guild, const char *letter);
