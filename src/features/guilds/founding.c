// Founding, naming and ending a guild, and taking its hall.
#include "base/text.h"
#include "features/workshops/rent.h"
#include "log.h"
#include "membership.h"
#include "rules/beings/spam_limit.h"
#include "rules/items/carrying.h"
#include "rules/items/confirm.h"
#include "rules/items/transfer.h"
#include "verbs.h"
#include "world/beings/being.h"
#include "world/beings/character.h"
#include "world/storage/report.h"

#include <string.h>
#include <utf8proc.h>

enum { NAME_LIMIT = 30, TAG_LIMIT = 5 };

bool guild_check_name(const Call *call, const char *text, size_t most, bool spaced) {
    size_t length = 0;
    bool plain = !strstr(text, "  ");
    for (const char *cursor = text; *cursor; length++) {
        const int32_t character = text_next(&cursor);
        const utf8proc_category_t category = utf8proc_category(character);
        const bool is_mark =
            character == ' ' || character == '\'' || character == '-' || character == '&';
        plain = plain && ((category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_ND) ||
                          (spaced && is_mark && length > 0));
    }
    if (!plain || length < 2 || length > most) {
        return refuse(call->actor,
                      spaced ? N_("That takes from 2 to $1 letters, digits and single spaces.")
                             : N_("That takes from 2 to $1 letters and digits."),
                      most);
    }
    return !command_is_muted(call);
}

static bool is_name_free(const Call *call, const Entity *guild, const char *text) {
    const Entity *other = guild_named(call->world, text);
    if (other && other != guild) {
        return refuse(call->actor, "Another guild goes by that.");
    }
    return true;
}

void guild_list(const Call *call, Entity *guild, const char *rest) {
    (void)guild;
    Buffer screen = {0};
    EACH_IN (each, guilds_all(call->world)) {
        const Guild *state = as_guild(*each);
        if (text_contains(state->name, rest)) {
            sentence_add(&screen,
                         state->tag ? N_("$1 <$4>: $2 $2(member|members), led by $3.\n")
                                    : N_("$1: $2 $2(member|members), led by $3.\n"),
                         state->name, arrlenu(state->members),
                         guild_member(*each, state->leader)->name, state->tag ? state->tag : "");
        }
    }
    sentence_add(&screen, screen.length
                              ? N_("To join one, ask a member to invite you.")
                              : N_("There are none. Type 'guild found' and a name to begin one."));
    notify_screen(call->actor, &screen);
}

void guild_found(const Call *call, Entity *guild, const char *rest) {
    const GuildRules *rules = guild_rules(call->world->content);
    const Goods fee = {.money = money_spendable(rules->fee)};
    if (guild) {
        notify(call->actor, "You are in $1 already.", arg_name(guild));
    } else if (being_stat(call->world, call->actor, STAT_LEVEL) < rules->level) {
        notify(call->actor, "You can found a guild from level $1.", rules->level);
    } else if (guild_check_name(call, rest, NAME_LIMIT, true) && is_name_free(call, NULL, rest) &&
               (fee.money.count == 0 ||
                confirm_loss(call->actor, N_("A guild's charter costs $1."), NULL, &fee.money)) &&
               spam_limit_allows(call->world, call->actor, SPAM_WRITING) &&
               carrying_use_up(call->world, call->actor, &fee)) {
        Entity *founded = guild_make(call->world, call->actor, rest);
        guild_log(call->world, founded, "$1 founded it.", arg_name(call->actor));
        notify(call->actor,
               "You found $1. Give it a 'guild tag', and 'guild invite' others; 'help guild' has "
               "the rest.",
               rest);
    }
}

void guild_set_tag(const Call *call, Entity *guild, const char *rest) {
    const bool none = word_means(rest, "none");
    if (none ||
        (guild_check_name(call, rest, TAG_LIMIT, false) && is_name_free(call, guild, rest))) {
        free(as_guild(guild)->tag);
        guild_change(call->world, guild)->tag = none ? NULL : memory_copy_text(rest);
        notify(call->actor, "In 'who', its members now have <$1>.",
               none ? entity_name(guild) : rest);
    }
}

static Entity *find_for_staff(const Call *call, const char *name) {
    Entity *guild = guild_named(call->world, name);
    if (character_role(call->actor) < ROLE_ADMIN) {
        notify(call->actor, "Only the staff can do that.");
        return NULL;
    }
    if (!guild) {
        notify(call->actor, "No guild has that name or tag; see 'guild list'.");
    }
    return guild;
}

// Reads "OLD to NEW", where OLD may itself have " to " in it. The guild's tag is removed, as it may
// be what the staff objected to.
void guild_rename(const Call *call, Entity *guild, const char *rest) {
    char *former = call_copy(call, rest);
    const char *name = "";
    for (char *joint = former; !*name && (joint = word_find(joint, "to")); joint++) {
        *joint = '\0';
        if (guild_named(call->world, former)) {
            name = word_past(joint);
        } else {
            *joint = ' ';
        }
    }
    guild = find_for_staff(call, former);
    if (guild && guild_check_name(call, name, NAME_LIMIT, true) &&
        is_name_free(call, guild, name)) {
        Guild *state = guild_change(call->world, guild);
        report_file(call->world, REPORT_AUDIT, call->actor, "renamed the guild %s to %s",
                    state->name, name);
        free(state->name);
        free(state->tag);
        state->name = memory_copy_text(name);
        state->tag = NULL;
        guild_log(call->world, guild, "The staff renamed it.");
        guild_tell(call->world, guild, "The staff have renamed your guild $1.", name);
        guild_update_hall(call->world, guild);
        notify(call->actor, "It is now $1, and has no tag.", name);
    }
}

static bool confirm_and_disband(const Call *call, Entity *guild, const char *letter) {
    if (!confirm_loss_of(
            call->actor,
            N_("That would end $1 for good, and post all that it has back to its members."),
            guild)) {
        return false;
    }
    if (!guild_disband(call->world, guild, letter)) {
        return refuse(call->actor, "Its leader can't be reached just now.");
    }
    notify(call->actor, "$1 is no more.", arg_name(guild));
    return true;
}

void guild_disband_own(const Call *call, Entity *guild, const char *rest) {
    (void)rest;
    confirm_and_disband(call, guild, N_("$1 has been disbanded."));
}

void guild_dissolve(const Call *call, Entity *guild, const char *rest) {
    guild = find_for_staff(call, rest);
    if (guild && confirm_and_disband(call, guild, N_("The staff have dissolved $1."))) {
        report_file(call->world, REPORT_AUDIT, call->actor, "dissolved the guild %s",
                    entity_name(guild));
    }
}

static Entity *rent_hall(const Call *call, Entity *guild) {
    Entity *street = call->actor->holder;
    if (!guild_allows(guild, call->actor->id, RIGHT_HALL | RIGHT_SPEND) ||
        !street_is_open(street)) {
        notify(call->actor,
               "The guild has no hall. One who has the rights 'hall' and 'spend' can take one, "
               "by typing this in a street of workshops.");
        return NULL;
    }
    const Money rent = rent_for(street, 1);
    if (!rent_is_offered(call->world, call->actor) ||
        (rent.count > 0 &&
         !confirm_loss(
             call->actor,
             N_("A hall here is $1 now, and again as each rent falls due, from the treasury."),
             NULL, &rent))) {
        return NULL;
    }
    Transfer transfer = {.world = call->world, .actor = call->actor, .rounds_change = true};
    transfer_take_money(&transfer, guild_store(guild), &rent);
    if (!transfer_finish(&transfer)) {
        return NULL;
    }
    Entity *hall = workshop_open(call->world, street, call->actor, guild);
    guild_change(call->world, guild)->hall = hall->id;
    guild_update_hall(call->world, guild);
    guild_log(call->world, guild, "$1 took a hall, for $2.", arg_name(call->actor),
              arg_money(&rent));
    guild_tell(call->world, guild, "$1 has a hall, off $2.", arg_name(guild), arg_name(street));
    return hall;
}

void guild_go_to_hall(const Call *call, Entity *guild, const char *rest) {
    (void)rest;
    const Entity *hall = guild_hall(call->world, guild);
    if (!hall) {
        hall = rent_hall(call, guild);
    }
    if (hall && hall->holder == call->actor->holder) {
        workshop_enter(call->world, call->actor, hall);
    } else if (hall) {
        notify(call->actor,
               "The hall is off $1. There, 'guild hall' goes in, and 'workshop' manages it.",
               arg_name(hall->holder));
    }
}
