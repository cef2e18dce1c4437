// Joining and leaving a guild, and its ranks. Nobody acts on one of their own rank or above.
#include "base/text.h"
#include "features/workshops/street.h"
#include "log.h"
#include "membership.h"
#include "rules/beings/spam_limit.h"
#include "rules/items/confirm.h"
#include "verbs.h"
#include "world/beings/character.h"
#include "world/items/holding.h"
#include "world/perception.h"

#include <string.h>

enum { RANK_LIMIT = 10, RANK_NAME_LIMIT = 20, INVITATION_LIMIT = 50, INVITATION_DAYS = 7 };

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

// Those that have lapsed go too.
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
    Entity *chosen = NULL;
    size_t count = 0;
    EACH_IN (each, guilds_all(world)) {
        if (is_invited(world, *each, call->actor->id) &&
            (guild_named(world, rest) ? guild_named(world, rest) == *each
                                      : text_contains(entity_name(*each), rest))) {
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
        guild_end(call, guild, rest);
        return;
    }
    guild_log(call->world, guild, "$1 left.", arg_name(call->actor));
    guild_lose_member(call->world, guild, call->actor->id);
    guild_tell(call->world, guild, "$1 has left $2.", arg_name(call->actor), arg_name(guild));
    notify(call->actor, "You leave $1.", arg_name(guild));
}

static int32_t standing_of(const Entity *guild, const Member *member) {
    return member->character == as_guild(guild)->leader ? RANK_LIMIT : member->rank;
}

// Returns the member of that name, if they are below the actor; or NULL, and the actor is told.
static Member *find_junior(const Call *call, const Entity *guild, const char *name) {
    Member *member = guild_member_named(guild, name);
    if (!member) {
        notify(call->actor, "Give the whole name of a member, as 'guild' lists them.");
    } else if (standing_of(guild, member) >=
               standing_of(guild, guild_member(guild, call->actor->id))) {
        notify(call->actor, "$1 is not below you in rank.", member->name);
        return NULL;
    }
    return member;
}

void guild_expel(const Call *call, Entity *guild, const char *rest) {
    const Member *member = find_junior(call, guild, rest);
    if (!member) {
        return;
    }
    const char *name = call_copy(call, member->name);
    guild_log(call->world, guild, "$1 expelled $2.", arg_name(call->actor), name);
    guild_tell(call->world, guild, "$1 has expelled $2 from $3.", arg_name(call->actor), name,
               arg_name(guild));
    guild_lose_member(call->world, guild, member->character);
}

static int32_t rank_named(const Entity *guild, const char *name) {
    EACH_IN (rank, as_guild(guild)->ranks) {
        if (translation_equals(rank->name, name)) {
            return (int32_t)(rank - as_guild(guild)->ranks);
        }
    }
    return -1;
}

// Reads "bo", for one step, or "bo to warden".
static void move_in_rank(const Call *call, Entity *guild, const char *rest, int32_t step) {
    Member *member = find_junior(call, guild, call_next_word(call, &rest));
    if (!member) {
        return;
    }
    const char *named = word_skip(rest, "to");
    const int32_t rank = *named ? rank_named(guild, named) : member->rank + step;
    if (rank < 0 || rank >= arrlen(as_guild(guild)->ranks)) {
        notify(call->actor, "There is no such rank for $1; see 'guild ranks'.", member->name);
    } else if (rank >= standing_of(guild, guild_member(guild, call->actor->id))) {
        notify(call->actor, "You can give only a rank that is below your own.");
    } else {
        const char *name = guild_change(call->world, guild)->ranks[rank].name;
        member->rank = rank;
        guild_log(call->world, guild, "$1 gave $2 the rank of $3.", arg_name(call->actor),
                  member->name, name);
        guild_tell(call->world, guild, "$1 now has the rank of $2.", member->name, name);
        guild_update_hall(call->world, guild);
    }
}

void guild_promote(const Call *call, Entity *guild, const char *rest) {
    move_in_rank(call, guild, rest, 1);
}

void guild_demote(const Call *call, Entity *guild, const char *rest) {
    move_in_rank(call, guild, rest, -1);
}

void guild_hand_over(const Call *call, Entity *guild, const char *rest) {
    const Member *member = find_junior(call, guild, rest);
    if (member && confirm_loss_of(call->actor, N_("You would no longer lead $1."), guild)) {
        guild_set_leader(call->world, guild, member->character);
    }
}

void guild_ranks(const Call *call, Entity *guild, const char *rest) {
    (void)rest;
    Buffer screen = {0};
    sentence_add(&screen, "  leader: everything\n");
    for (size_t i = arrlenu(as_guild(guild)->ranks); i-- > 0;) {
        const Rank *rank = &as_guild(guild)->ranks[i];
        Phrases rights = {0};
        for (size_t bit = 0; right_names[bit]; bit++) {
            if (rank->rights >> bit & 1U) {
                buffer_add(phrases_next(&rights), word_shown(right_names[bit]));
            }
        }
        sentence_add(&screen, rights.count ? N_("  $1: $2\n") : N_("  $1: no rights\n"),
                     arg_text(rank->name), &rights);
    }
    notify_screen(call->actor, &screen);
}

static bool read_rights(const Call *call, const char *text, uint32_t *rights) {
    static const char *const passed_over[] = {TYPED_("none"), TYPED_("and"), "", NULL};
    *rights = 0;
    for (char *words = call_copy(call, text); words;) {
        const char *word = strsep(&words, " ,");
        const int bit = word_index(right_names, word);
        if (bit < 0 && word_index(passed_over, word) < 0) {
            Buffer choices = {0};
            phrases_add_choices(&choices, right_names);
            return refuse(call->actor, "'$1' is no right. They are $2.",
                          arg_clipped(word, RANK_NAME_LIMIT), arg_taken(&choices));
        }
        if (bit >= 0) {
            *rights |= 1U << (unsigned)bit;
        }
    }
    return true;
}

// Its members go down one.
static void remove_rank(Guild *guild, int32_t place) {
    free(guild->ranks[place].name);
    arrdel(guild->ranks, (size_t)place);
    EACH_IN (member, guild->members) {
        member->rank -= member->rank >= place;
    }
}

static bool change_rank(const Call *call, Entity *guild, const char *name, const char *rest) {
    const int32_t place = rank_named(guild, name);
    Guild *state = guild_change(call->world, guild);
    uint32_t rights = 0;
    if (place >= 0 && word_means(rest, "remove")) {
        if (place == 0) {
            return refuse(call->actor, "The lowest rank can be renamed, but not removed.");
        }
        remove_rank(state, place);
        return true;
    }
    const bool renames = place >= 0 && word_after(rest, "rename");
    if (renames) {
        name = word_after(rest, "rename");
    }
    if (!guild_word_is_fit(call, name, RANK_NAME_LIMIT, false) ||
        (!renames && !read_rights(call, rest, &rights))) {
        return false;
    }
    if (word_means(name, "leader") || (renames && rank_named(guild, name) >= 0)) {
        return refuse(call->actor, "There is a rank of that name already.");
    }
    if (renames) {
        free(state->ranks[place].name);
        state->ranks[place].name = memory_copy_text(name);
    } else if (place >= 0) {
        state->ranks[place].rights = rights;
    } else if (arrlenu(state->ranks) < RANK_LIMIT) {
        arrput(state->ranks, ((Rank){memory_copy_text(name), rights}));
    } else {
        return refuse(call->actor, "A guild has up to $1 ranks.", RANK_LIMIT);
    }
    return true;
}

void guild_define_rank(const Call *call, Entity *guild, const char *rest) {
    const char *name = call_next_word(call, &rest);
    if (!*rest) {
        notify(
            call->actor,
            "After a rank's name, give all of its rights, or 'none', 'rename NAME' or 'remove'.");
    } else if (change_rank(call, guild, name, rest)) {
        guild_update_hall(call->world, guild);
        guild_ranks(call, guild, "");
    }
}
