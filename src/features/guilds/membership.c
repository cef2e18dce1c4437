// A change of members reaches the hall's guest list and perhaps the leadership. When a guild is
// disbanded, all that it holds is mailed back to its members.
#include "membership.h"

#include "content/kinds/shapes.h"
#include "features/mail/mail.h"
#include "features/mail/note.h"
#include "features/workshops/rent.h"
#include "log.h"
#include "rules/items/transfer.h"
#include "store.h"
#include "world/beings/character.h"
#include "world/items/holding.h"

#include <sys/param.h>

Entity *guild_hall(World *world, const Entity *guild) {
    return as_guild(guild)->hall ? workshop_read(world, as_guild(guild)->hall, NULL) : NULL;
}

static Access access_of(const Entity *guild, const Member *member) {
    return guild_allows(guild, member->character, RIGHT_HALL) ? ACCESS_MANAGE : ACCESS_USE;
}

void guild_update_hall(World *world, const Entity *guild) {
    Entity *hall = guild_hall(world, guild);
    if (!hall) {
        return;
    }
    const Member *leader = guild_member(guild, as_guild(guild)->leader);
    Workshop *state = workshop_begin_change(world, hall);
    workshop_set_tenant(world, hall, leader->character, leader->name);
    EACH_IN (former, state->members) {
        if (!guild_member(guild, former->character)) {
            workshop_forget_guest(state, former->character);
        }
    }
    guests_free(&state->members);
    EACH_IN (member, as_guild(guild)->members) {
        arrput(state->members, ((Guest){member->character, memory_copy_text(member->name),
                                        access_of(guild, member)}));
    }
    workshop_end_change(world, hall);
}

void guild_set_leader(World *world, Entity *guild, EntityId leader) {
    guild_change(world, guild)->leader = leader;
    Member *member = guild_member(guild, leader);
    member->rank = (int32_t)arrlen(as_guild(guild)->ranks) - 1;
    guild_log(world, guild, "$1 became the leader.", member->name);
    guild_tell(world, guild, "$1 now leads $2.", member->name, arg_name(guild));
    guild_update_hall(world, guild);
}

static bool is_active(const World *world, const Member *member) {
    const Entity *character = entity_find(world, member->character);
    const Milliseconds absence = SECONDS(DAY_SECONDS) * guild_rules(world->content)->absence_days;
    return (character && character->listed) || member->seen_at + absence > world->now;
}

// Those who still play come first, and then the highest in rank.
static bool succeeds_before(const World *world, const Member *one, const Member *other) {
    if (is_active(world, one) != is_active(world, other)) {
        return is_active(world, one);
    }
    return one->rank > other->rank;
}

// Returns the member who would be the next leader, or NULL. Of equals, it is the earliest to join.
static const Member *successor_in(const World *world, const Entity *guild) {
    const Member *best = NULL;
    EACH_IN (member, as_guild(guild)->members) {
        if (member->character != as_guild(guild)->leader &&
            (!best || succeeds_before(world, member, best))) {
            best = member;
        }
    }
    return best;
}

void guild_check_leader(World *world, Entity *guild) {
    const Member *leader = guild_member(guild, as_guild(guild)->leader);
    const Member *successor = is_active(world, leader) ? NULL : successor_in(world, guild);
    if (successor && is_active(world, successor)) {
        guild_log(world, guild, "$1 was away too long to lead.", leader->name);
        guild_set_leader(world, guild, successor->character);
    }
}

bool guild_drop_member(World *world, Entity *guild, EntityId character) {
    const Member *successor = successor_in(world, guild);
    if (!successor) {
        return guild_disband(world, guild, N_("$1 has no members left, and is disbanded."));
    }
    if (character == as_guild(guild)->leader) {
        guild_set_leader(world, guild, successor->character);
    }
    guild_remove_member(world, guild, character);
    guild_update_hall(world, guild);
    return true;
}

// Returns a fraction of the treasury, rounded down in each family of coins.
static Money share_of(const Content *content, const Money *treasury, double fraction) {
    Money share = {0};
    EACH_IN (currency, content->currencies) {
        if (as_currency(*currency)->family == *currency) {
            money_add_worth(content, &share, *currency,
                            (Worth)((double)money_worth(treasury, *currency) * fraction),
                            ROUND_DOWN);
        }
    }
    return share;
}

static void pack_member_share(World *world, Entity *guild, const Money *share, Entity *parcel) {
    for (Entity *item = holding_items(guild, COLLECTION_CONTENTS).first, *next = NULL; item;
         item = next) {
        next = item->next;
        if (guild_donor_of(item) == parcel->holder->id) {
            holding_move(world, item, note_contents(parcel));
        }
    }
    Transfer transfer = {.world = world};
    transfer_take_money(&transfer, guild_store(guild), share);
    transfer_give_money(&transfer, note_contents(parcel), share);
    transfer_finish(&transfer);
}

static void return_to_members(World *world, Entity *guild, const Argument *text) {
    const Money treasury = money_spendable(holding_money(guild, COLLECTION_CONTENTS));
    double given = 0;
    EACH_IN (member, as_guild(guild)->members) {
        given += (double)MAX(member->given, 0);
    }
    EACH_IN (member, as_guild(guild)->members) {
        Entity *character = member->character == as_guild(guild)->leader
                                ? NULL
                                : character_visit(world, member->name, &(Error){{0}});
        if (character) {
            const Money share = share_of(world->content, &treasury,
                                         member->given > 0 ? (double)member->given / given : 0);
            Entity *parcel = mail_begin_return(world, character, text);
            pack_member_share(world, guild, &share, parcel);
            mail_announce(parcel);
            character_end_visit(world, character);
        }
    }
}

// The leader is sent whatever is left once the other members have had their shares.
bool guild_disband(World *world, Entity *guild, const char *letter) {
    Entity *leader =
        character_visit(world, guild_member(guild, as_guild(guild)->leader)->name, &(Error){{0}});
    if (!leader) {
        return false;
    }
    Entity *hall = guild_hall(world, guild);
    const Argument *text = ARGUMENTS(letter, arg_name(guild));
    if (hall) {
        workshop_close(world, hall, N_("$1 has been given up."));
    }
    return_to_members(world, guild, text);
    Entity *parcel = mail_begin_return(world, leader, text);
    mail_pack_all(world, guild, parcel);
    mail_announce(parcel);
    character_end_visit(world, leader);
    guild_log_clear(world, guild);
    guild_destroy(world, guild);
    return true;
}
