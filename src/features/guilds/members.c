// Listing a guild's members, and inviting, joining and leaving.
#include "base/text.h"
#include "content/kinds/shapes.h"
#include "log.h"
#include "membership.h"
#include "rules/beings/spam_limit.h"
#include "verbs.h"
#include "world/beings/character.h"
#include "world/items/holding.h"
#include "world/perception.h"

enum { INVITATION_LIMIT = 50, INVITATION_DAYS = 7 };

static const char *rank_name(const Entity *guild, const Member *member) {
    return member->character == as_guild(guild)->leader ? N_("leader")
                                                        : as_guild(guild)->ranks[member->rank].name;
}

void guild_show(const Call *call, Entity *guild, const char *rest) {
    (void)rest;
    const Money treasury = money_spendable(holding_money(guild, COLLECTION_CONTENTS));
    Buffer screen = {0};
    sentence_add(&screen, "{bold}$1{/}\n", arg_name(guild));
    EACH_IN (member, as_guild(guild)->members) {
        const Entity *character = entity_find(call->world, member->character);
        const bool playing = character && character->listed && can_know_of(call->actor, character);
        sentence_add(&screen, playing ? N_("  $1, $2: playing\n") : N_("  $1, $2: seen $3\n"),
                     member->name, rank_name(guild, member),
                     arg_age(call->world->now - member->seen_at));
    }
    sentence_add(&screen,
                 "The treasury has $1. Things in the store: $2. Orders: $3. 'help guild' says what "
                 "you can do.",
                 arg_money(&treasury), holding_items(guild, COLLECTION_CONTENTS).count,
                 arrlenu(as_guild(guild)->orders));
    notify_screen(call->actor, &screen);
}

static bool is_invited(const World *world, const Entity *guild, EntityId character) {
    EACH_IN (invitation, as_guild(guild)->invitations) {
        if (invitation->character == character && invitation->until > world->now) {
            return true;
        }
    }
    return false;
}

// Removes a character's invitation, and any that have lapsed.
static void remove_invitation(World *world, Entity *guild, EntityId character) {
    Guild *state = guild_change(world, guild);
    for (size_t i = arrlenu(state->invitations); i-- > 0;) {
        if (state->invitations[i].character == character ||
            state->invitations[i].until <= world->now) {
            arrdel(state->invitations, i);
        }
    }
}

static void invite(World *world, const Entity *actor, Entity *guild, Entity *guest) {
    remove_invitation(world, guild, 0);
    if (guild_of(world, guest->id)) {
        notify(actor, "$1 is in a guild already.", arg_name(guest));
    } else if (is_invited(world, guild, guest->id)) {
        notify(actor, "$1 has been invited, and has yet to answer.", arg_name(guest));
    } else if (arrlenu(as_guild(guild)->invitations) >= INVITATION_LIMIT) {
        notify(actor, "$1 invitations are waiting already.", INVITATION_LIMIT);
    } else if (message_is_heeded(guest, actor) && spam_limit_allows(world, actor, SPAM_WRITING)) {
        Guild *state = guild_change(world, guild);
        arrput(state->invitations,
               ((Invitation){guest->id, world->now + SECONDS(DAY_SECONDS) * INVITATION_DAYS}));
        guild_log(world, guild, "$1 invited $2.", arg_name(actor), arg_name(guest));
        notify(actor, "You invite $1, who has $2 days to answer.", arg_name(guest),
               INVITATION_DAYS);
        guild_tell_invitations(world, guest);
    }
}

void guild_tell_invitations(World *world, Entity *character) {
    if (guild_of(world, character->id)) {
        return;
    }
    EACH_IN (guild, guilds_all(world)) {
        if (is_invited(world, *guild, character->id)) {
            notify(character, "You are invited to join $1. To accept, type 'guild join $1'.",
                   arg_name(*guild));
        }
    }
}

void guild_invite(const Call *call, Entity *guild, const char *rest) {
    rest = word_skip(rest, "to");
    Error error;
    Entity *guest = character_visit(call->world, rest, &error);
    if (guest) {
        invite(call->world, call->actor, guild, guest);
        character_end_visit(call->world, guest);
    } else {
        notify(call->actor, "$1", error.text);
    }
}

void guild_join(const Call *call, Entity *guild, const char *rest) {
    World *world = call->world;
    const Entity *named = guild_named(world, rest);
    Entity *chosen = NULL;
    size_t count = 0;
    EACH_IN (each, guilds_all(world)) {
        const bool meant = named ? named == *each : text_contains(entity_name(*each), rest);
        if (meant && is_invited(world, *each, call->actor->id)) {
            chosen = *each;
            count++;
        }
    }
    if (guild) {
        notify(call->actor, "You are in $1 already.", arg_name(guild));
    } else if (count > 1) {
        guild_tell_invitations(world, call->actor);
    } else if (!chosen) {
        notify(call->actor, "You have no such invitation. Ask a member for one.");
    } else if (arrlen(as_guild(chosen)->members) >= guild_rules(world->content)->members) {
        notify(call->actor, "$1 is full.", arg_name(chosen));
    } else {
        remove_invitation(world, chosen, call->actor->id);
        guild_tell(world, chosen, "$1 has joined $2.", arg_name(call->actor), arg_name(chosen));
        guild_add_member(world, chosen, call->actor);
        guild_update_hall(world, chosen);
        guild_log(world, chosen, "$1 joined.", arg_name(call->actor));
        notify(call->actor, "You join $1. Type 'guild' to see it, and 'guild say' to greet it.",
               arg_name(chosen));
    }
}

void guild_leave(const Call *call, Entity *guild, const char *rest) {
    if (arrlenu(as_guild(guild)->members) == 1) {
        guild_disband_own(call, guild, rest);
        return;
    }
    guild_log(call->world, guild, "$1 left.", arg_name(call->actor));
    guild_drop_member(call->world, guild, call->actor->id);
    guild_tell(call->world, guild, "$1 has left $2.", arg_name(call->actor), arg_name(guild));
    notify(call->actor, "You leave $1.", arg_name(guild));
}
