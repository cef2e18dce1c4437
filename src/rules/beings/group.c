#include "rules/beings/group.h"

#include "rules/items/transfer.h"
#include "world/beings/character.h"
#include "world/items/holding.h"
#include "world/message.h"
#include "world/perception.h"

#include <assert.h>

static Entity *followed_by(const World *world, const Entity *follower) {
    return entity_find(world, follower->being.leader);
}

static void tell_both(const char *template, const Entity *actor, const Entity *target) {
    const Message message = {template, .actor = actor, .target = target};
    message_to(actor, &message);
    if (can_know_of(target, actor) || target->being.grouped) {
        message_to(target, &message);
    }
}

static void stop_following(const World *world, Entity *follower) {
    const Entity *leader = followed_by(world, follower);
    Being *own = &follower->being;
    if (leader) {
        tell_both(own->grouped ? N_("$n stop$(s) following $N, and leave$(s) the group.")
                               : N_("$n stop$(s) following $N."),
                  follower, leader);
    }
    own->leader = 0;
    own->grouped = false;
}

bool group_follow(World *world, Entity *follower, Entity *leader) {
    if (leader == followed_by(world, follower)) {
        return refuse(follower,
                      leader ? N_("You are already following $1.")
                             : N_("You are following nobody."),
                      arg_name_for(leader, follower));
    }
    for (const Entity *ahead = leader; ahead; ahead = followed_by(world, ahead)) {
        if (ahead == follower) {
            return refuse(follower, "You would only go round in circles: $1 is following you.",
                          arg_name(leader));
        }
    }
    stop_following(world, follower);
    if (leader) {
        follower->being.leader = leader->id;
        tell_both(N_("$n now follow$(s) $N."), follower, leader);
    }
    return true;
}

Entity *group_leader(const World *world, Entity *being) {
    Entity *leader = being->being.grouped ? followed_by(world, being) : NULL;
    return leader ? leader : being;
}

Entity **group_members(const World *world, Entity *being) {
    Entity *leader = group_leader(world, being);
    Entity **members = NULL;
    Entity **everyone = characters_in_game(world);
    arrput(members, leader);
    EACH_IN (each, everyone) {
        if ((*each)->being.grouped && (*each)->being.leader == leader->id) {
            arrput(members, *each);
        }
    }
    arrfree(everyone);
    return members;
}

bool group_admit(World *world, Entity *leader, Entity *follower) {
    if (group_leader(world, leader) != leader) {
        return refuse(leader, "Only your group's leader can take someone in.");
    }
    if (follower->being.leader != leader->id) {
        return refuse(leader, "$1 isn't following you.", arg_name(follower));
    }
    Entity **members = group_members(world, follower);
    const bool alone = arrlenu(members) == 1;
    arrfree(members);
    if (!alone) {
        return refuse(leader, "$1 is already in a group.", arg_name(follower));
    }
    follower->being.grouped = true;
    tell_both(N_("$n take$(s) $N into the group."), leader, follower);
    return true;
}

bool group_dismiss(World *world, Entity *leader, Entity *follower) {
    if (follower->being.leader != leader->id) {
        return refuse(leader, "$1 isn't following you.", arg_name(follower));
    }
    stop_following(world, follower);
    return true;
}

void group_leave_game(World *world, Entity *being) {
    stop_following(world, being);
    Entity **everyone = characters_in_game(world);
    EACH_IN (each, everyone) {
        if ((*each)->being.leader == being->id) {
            stop_following(world, *each);
        }
    }
    arrfree(everyone);
}

Entity **group_present(const World *world, Entity *actor) {
    Entity **here = NULL;
    arrput(here, actor);
    const Entity *leader = group_leader(world, actor);
    EACH_HELD (being, actor->holder->beings) {
        if (being != actor && group_leader(world, being) == leader) {
            arrput(here, being);
        }
    }
    return here;
}

// `present` has the actor first.
static void share_out(World *world, Entity *const *present, const Money *money,
                      const Money *share) {
    Transfer transfer = {.world = world, .actor = present[0]};
    for (size_t i = 1; i < arrlenu(present); i++) {
        transfer_take_money(&transfer, (Place){.holder = present[0]}, share);
        transfer_give_money(&transfer, (Place){.holder = present[i]}, share);
    }
    if (transfer_finish(&transfer)) {
        EACH_IN (member, present) {
            message_to(*member,
                       &(Message){N_("$n split$(s) $o; a share is $1."), present[0], .money = money,
                                  .arguments = ARGUMENTS(arg_money(share))});
        }
    }
}

void group_split(World *world, Entity *actor, const Money *money, bool quietly) {
    Entity **present = group_present(world, actor);
    const size_t count = arrlenu(present);
    assert(count > 0);
    Money share = {0};
    EACH_IN (family, world->content->currencies) {
        money_add_worth(world->content, &share, *family, money_worth(money, *family) / (Worth)count,
                        ROUND_DOWN);
    }
    if (money_times_affordable(holding_money(actor, COLLECTION_CARRIED), money) == 0) {
        notify(actor, "You don't have that much.");
    } else if (count > 1 && share.count > 0) {
        share_out(world, present, money, &share);
    } else if (!quietly) {
        notify(actor, count > 1 ? N_("That is too little to share.")
                                : N_("Nobody of your group is here."));
    }
    arrfree(present);
}
