// A guild's ranks, and what members do to those below them: expelling, promoting and demoting.
// Nobody acts on a member of their own rank or above.
#include "base/text.h"
#include "log.h"
#include "membership.h"
#include "rules/items/confirm.h"
#include "verbs.h"
#include "world/message.h"

#include <string.h>

enum { RANK_LIMIT = 10, RANK_NAME_LIMIT = 20 };

// Returns a member's rank, which for the leader is above every other.
static int32_t effective_rank(const Entity *guild, const Member *member) {
    return member->character == as_guild(guild)->leader ? RANK_LIMIT : member->rank;
}

// Returns the member of that name, if they are below the actor; or NULL, and the actor is told.
static Member *find_junior(const Call *call, const Entity *guild, const char *name) {
    Member *member = guild_member_named(guild, name);
    if (!member) {
        notify(call->actor, "Give the whole name of a member, as 'guild' lists them.");
    } else if (effective_rank(guild, member) >=
               effective_rank(guild, guild_member(guild, call->actor->id))) {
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
    guild_drop_member(call->world, guild, member->character);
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
    } else if (rank >= effective_rank(guild, guild_member(guild, call->actor->id))) {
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

void guild_transfer_leadership(const Call *call, Entity *guild, const char *rest) {
    const Member *member = find_junior(call, guild, rest);
    if (member && confirm_loss_of(call->actor, N_("You would no longer lead $1."), guild)) {
        guild_set_leader(call->world, guild, member->character);
    }
}

void guild_list_ranks(const Call *call, Entity *guild, const char *rest) {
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
    static const char *const ignored[] = {TYPED_("none"), TYPED_("and"), "", NULL};
    *rights = 0;
    for (char *words = call_copy(call, text); words;) {
        const char *word = strsep(&words, " ,");
        const int bit = word_index(right_names, word);
        if (bit < 0 && word_index(ignored, word) < 0) {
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

// Removes a rank, whose members go down to the one below.
static void remove_rank(Guild *guild, int32_t place) {
    free(guild->ranks[place].name);
    arrdel(guild->ranks, (size_t)place);
    EACH_IN (member, guild->members) {
        if (member->rank >= place) {
            member->rank--;
        }
    }
}

static bool rename_rank(const Call *call, Entity *guild, int32_t place, const char *name) {
    if (!guild_check_name(call, name, RANK_NAME_LIMIT, false)) {
        return false;
    }
    if (word_means(name, "leader") || rank_named(guild, name) >= 0) {
        return refuse(call->actor, "There is a rank of that name already.");
    }
    Rank *rank = &guild_change(call->world, guild)->ranks[place];
    free(rank->name);
    rank->name = memory_copy_text(name);
    return true;
}

// Gives a rank the rights that `text` lists. If no rank has the name, one is added at the top.
static bool set_rank_rights(const Call *call, Entity *guild, const char *name, const char *text) {
    uint32_t rights = 0;
    if (!guild_check_name(call, name, RANK_NAME_LIMIT, false) ||
        !read_rights(call, text, &rights)) {
        return false;
    }
    if (word_means(name, "leader")) {
        return refuse(call->actor, "There is a rank of that name already.");
    }
    const int32_t place = rank_named(guild, name);
    Guild *state = guild_change(call->world, guild);
    if (place >= 0) {
        state->ranks[place].rights = rights;
    } else if (arrlenu(state->ranks) < RANK_LIMIT) {
        arrput(state->ranks, ((Rank){memory_copy_text(name), rights}));
    } else {
        return refuse(call->actor, "A guild has up to $1 ranks.", RANK_LIMIT);
    }
    return true;
}

static bool change_rank(const Call *call, Entity *guild, const char *name, const char *rest) {
    const int32_t place = rank_named(guild, name);
    if (place >= 0 && word_means(rest, "remove")) {
        if (place == 0) {
            return refuse(call->actor, "The lowest rank can be renamed, but not removed.");
        }
        remove_rank(guild_change(call->world, guild), place);
        return true;
    }
    if (place >= 0 && word_after(rest, "rename")) {
        return rename_rank(call, guild, place, word_after(rest, "rename"));
    }
    return set_rank_rights(call, guild, name, rest);
}

void guild_define_rank(const Call *call, Entity *guild, const char *rest) {
    const char *name = call_next_word(call, &rest);
    if (!*rest) {
        notify(
            call->actor,
            "After a rank's name, give all of its rights, or 'none', 'rename NAME' or 'remove'.");
    } else if (change_rank(call, guild, name, rest)) {
        guild_update_hall(call->world, guild);
        guild_list_ranks(call, guild, "");
    }
}
