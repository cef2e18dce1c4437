// Guilds that players found and run, and the command for all of that.
#include "features/feature.h"

#include "log.h"
#include "membership.h"
#include "store.h"
#include "verbs.h"
#include "world/beings/character.h"

#include <string.h>

static const struct {
    const char *words; // the verb and its synonyms, with spaces between
    GuildVerb *run;
    uint32_t needs; // GuildRight
    bool for_anyone;
} verbs[] = {
    {TYPED_("members") " who", .run = guild_show},
    {TYPED_("list"), guild_list, .for_anyone = true},
    {TYPED_("found") " create", guild_found, .for_anyone = true},
    {TYPED_("join") " accept", guild_join, .for_anyone = true},
    {TYPED_("rename"), guild_rename, .for_anyone = true},
    {TYPED_("dissolve"), guild_dissolve, .for_anyone = true},
    {TYPED_("say") " talk tell", .run = guild_say},
    {TYPED_("board"), .run = guild_board},
    {TYPED_("post"), guild_post, .needs = RIGHT_POST},
    {TYPED_("invite"), guild_invite, .needs = RIGHT_INVITE},
    {TYPED_("leave"), .run = guild_leave},
    {TYPED_("expel") " kick", guild_expel, .needs = RIGHT_EXPEL},
    {TYPED_("promote"), guild_promote, .needs = RIGHT_PROMOTE},
    {TYPED_("demote"), guild_demote, .needs = RIGHT_PROMOTE},
    {TYPED_("ranks"), .run = guild_list_ranks},
    {TYPED_("rank"), guild_define_rank, .needs = RIGHT_LEAD},
    {TYPED_("tag"), guild_set_tag, .needs = RIGHT_LEAD},
    {TYPED_("leader"), guild_transfer_leadership, .needs = RIGHT_LEAD},
    {TYPED_("disband"), guild_disband_own, .needs = RIGHT_LEAD},
    {TYPED_("hall"), .run = guild_go_to_hall},
    {TYPED_("store") " treasury", .run = guild_show_store},
    {TYPED_("deposit"), .run = guild_deposit},
    {TYPED_("withdraw") " take", .run = guild_withdraw},
    {TYPED_("log"), .run = guild_show_log},
    {TYPED_("orders"), .run = guild_list_orders},
    {TYPED_("order"), guild_place_order, .needs = RIGHT_ORDER},
    {TYPED_("cancel"), guild_cancel_order, .needs = RIGHT_ORDER},
    {TYPED_("fill"), .run = guild_fill_order},
};

static bool require_right(const Call *call, const Entity *guild, uint32_t right) {
    if (!guild) {
        guild_tell_invitations(call->world, call->actor);
        return refuse(call->actor,
                      "You are in no guild. 'guild list' shows those that there are, and 'guild "
                      "found NAME' begins one.");
    }
    if (guild_allows(guild, call->actor->id, right)) {
        return true;
    }
    if (right == RIGHT_LEAD) {
        return refuse(call->actor, "Only the leader can do that.");
    }
    return refuse(call->actor, "Your rank does not have the right '$1'.",
                  word_shown(right_names[__builtin_ctz(right)]));
}

static void run_verb(const Call *call) {
    const char *rest = call->argument;
    const char *word = call_next_word(call, &rest);
    Entity *guild = guild_of(call->world, call->actor->id);
    EACH_OF (verb, verbs, COUNT_OF(verbs)) {
        // With no word, the first verb is meant.
        if (*word && !word_among(verb->words, word)) {
            continue;
        }
        const bool only_talks = verb->run == guild_say;
        if (!only_talks && call->actor->being.character->in_draft) {
            notify(call->actor, "A guild's business can't be done from a draft area.");
        } else if (!only_talks && call->actor->being.foe) {
            notify(call->actor, "Not in the middle of a fight.");
        } else if (verb->for_anyone || require_right(call, guild, verb->needs)) {
            verb->run(call, guild, rest);
        }
        return;
    }
    notify(call->actor, "A guild has nothing called that; see 'help guild'.");
}

static const Command command_guild = {
    .name = "guild",
    .alias = "clan",
    .usage = "[WORDS]",
    .summary = N_("See your guild, or found, join or run one; see 'help guilds'."),
    .help = N_(
        "Anyone: list, found NAME, join [NAME].\n"
        "Any member: say TEXT, board [NUMBER | remove NUMBER], ranks, hall, store, log [WORD], "
        "orders, leave.\n"
        "At a bank or in the hall: deposit THINGS, withdraw THINGS, fill NUMBER.\n"
        "With a right: invite NAME, expel NAME, promote NAME [to RANK], demote NAME, post [TEXT], "
        "order THINGS [of QUALITY] [for PRICE], cancel NUMBER.\n"
        "The leader: tag TAG, rank RANK RIGHTS, rank RANK rename NAME, rank RANK remove, leader "
        "NAME, disband.\n"
        "The staff: rename GUILD to NAME, dissolve GUILD."),
    .run = run_verb,
};

static void guildsay(const Call *call) {
    Entity *guild = guild_of(call->world, call->actor->id);
    if (require_right(call, guild, 0)) {
        guild_say(call, guild, call->argument);
    }
}

static const Command command_guildsay = {
    .name = "guildsay",
    .alias = "clantalk",
    .usage = "TEXT",
    .summary = N_("Speak to your guild, as 'guild say' does."),
    .run = guildsay,
    .while_asleep = true,
    .speaks = true,
};

static void record_seen(World *world, Entity *character) {
    Entity *guild = guild_of(world, character->id);
    if (guild) {
        guild_change(world, guild);
        guild_member(guild, character->id)->seen_at = world->now;
    }
}

// Once an hour of a member's play, records that they were seen, and checks for an absent leader.
static void character_tick(World *world, Entity *character) {
    Entity *guild = guild_of(world, character->id);
    if (guild && guild_member(guild, character->id)->seen_at + SECONDS(60 * 60) <= world->now) {
        record_seen(world, character);
        guild_check_leader(world, guild);
    }
}

static void greet(World *world, Entity *character) {
    Entity *guild = guild_of(world, character->id);
    record_seen(world, character);
    guild_tell_invitations(world, character);
    if (guild) {
        guild_check_leader(world, guild);
    }
}

static void character_renamed(World *world, Entity *character, const char *former) {
    (void)former;
    Entity *guild = guild_of(world, character->id);
    if (guild) {
        guild_change(world, guild);
        Member *member = guild_member(guild, character->id);
        free(member->name);
        member->name = memory_copy_text(entity_name(character));
        guild_update_hall(world, guild);
    }
}

static void deleting(World *world, Entity *character) {
    Entity *guild = guild_of(world, character->id);
    if (guild) {
        guild_log(world, guild, "$1 is gone for good.", arg_name(character));
        guild_drop_member(world, guild, character->id);
    }
}

static void add_who_tag(const World *world, const Entity *character, Buffer *out) {
    const Entity *guild = guild_of(world, character->id);
    if (guild) {
        buffer_printf(out, " <%s>",
                      as_guild(guild)->tag ? as_guild(guild)->tag : entity_name(guild));
    }
}

static void add_profile(const Entity *character, Buffer *out) {
    const Entity *guild =
        character->holder ? guild_of(character->holder->room.world, character->id) : NULL;
    if (guild) {
        sentence_add(out,
                     as_guild(guild)->leader == character->id ? N_("Leads $1.\n")
                                                              : N_("A member of $1.\n"),
                     arg_name(guild));
    }
}

const Feature guilds_feature = {
    .name = "guilds",
    .extensions = LIST_OF(Extension, &guild_rules_extension),
    .entity_types = LIST_OF(const EntityType, &entity_type_guild),
    .components = LIST_OF(const Component, &guild_component, &donor_component),
    .registers = LIST_OF(const Register, &guild_log_register),
    .commands = LIST_OF(const Command, &command_guild, &command_guildsay),
    .greet = greet,
    .character_tick = character_tick,
    .logged_out = record_seen,
    .character_renamed = character_renamed,
    .deleting = deleting,
    .add_who_tag = add_who_tag,
    .add_profile = add_profile,
};
