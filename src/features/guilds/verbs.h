// The verbs of `guild`. Each is given the actor's guild, and what follows its word; the rights
// that it needs have been checked.
#pragma once

#include "commands/command.h"
#include "guild.h"

typedef void GuildVerb(const Call *call, Entity *guild, const char *rest);

// These are for anyone, so the guild may be NULL. The last is in members.c, and the others in
// founding.c.
GuildVerb guild_list, guild_found, guild_rename, guild_dissolve, guild_join;

// founding.c
GuildVerb guild_set_tag, guild_disband_own, guild_go_to_hall;

// members.c
GuildVerb guild_show, guild_invite, guild_leave;

// ranks.c
GuildVerb guild_expel, guild_promote, guild_demote, guild_transfer_leadership, guild_list_ranks,
    guild_define_rank;

// talk.c
GuildVerb guild_say, guild_board, guild_post;

// store.c
GuildVerb guild_show_store, guild_deposit, guild_withdraw, guild_show_log;

// orders.c
GuildVerb guild_list_orders, guild_place_order, guild_fill_order, guild_cancel_order;

// Whether a text can be a guild's name, tag or rank: from 2 to `most` letters and digits, and if
// `spaced`, a few marks. If not, the actor is told.
bool guild_check_name(const Call *call, const char *text, size_t most, bool spaced);

// Tells a character who is in no guild of those that have invited them.
void guild_tell_invitations(World *world, Entity *character);
