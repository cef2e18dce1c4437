#include "rules/beings/group.h"

#include "rules/items/transfer.h"
#include "world/beings/character.h"
#include "world/items/holding.h"
#include "world/message.h"

static Entity *followed_by(const World *world, const Entity *follower) {
    return entity_find(world, follower->being.leader);
}

static void tell_both(const char *template, const Entity *actor, const Entity *target) {
    const Message message = {template, .actor = actor, .target = target};
    message_to_pair(&message);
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
                      message_name_for(leader, follower));
    }
    for (const Entity *ahead = leader; ahead; ahead = followed_by(world, ahead)) {
        if (ahead == follower) {
            return refuse(follower, "You would only go round in circles: $1 is following you.",
                          entity_name(leader));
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

static bool leads(const Entity *leader, const Entity *follower) {
    if (follower->being.leader != leader->id) {
        return refuse(leader, "$1 isn't following you.", entity_name(follower));
    }
    return true;
}

bool group_admit(World *world, Entity *leader, Entity *follower) {
    if (group_leader(world, leader) != leader) {
        return refuse(leader, "Only your group's leader can take someone in.");
    }
    if (!leads(leader, follower)) {
        return false;
    }
    Entity **members = group_members(world, follower);
    const bool alone = arrlenu(members) == 1;
    arrfree(members);
    if (!alone) {
        return refuse(leader, "$1 is already in a group.", entity_name(follower));
    }
    follower->being.grouped = true;
    tell_both(N_("$n take$(s) $N into the group."), leader, follower);
    return true;
}

bool group_dismiss(World *world, Entity *leader, Entity *follower) {
    const bool led = leads(leader, follower);
    if (led) {
        stop_following(world, follower);
    }
    return led;
}

void group_part(World *world, Entity *being) {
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

static void share_out(World *world, Entity *actor, Entity *const *others, const Money *money,
                      const Money *share) {
    Transfer transfer = {.world = world, .actor = actor};
    EACH_IN (other, others) {
        transfer_take_money(&transfer, (Place){.holder = actor}, share);
        transfer_give_money(&transfer, (Place){.holder = *other}, share);
    }
    if (transfer_finish(&transfer)) {
        Buffer each = {0};
        money_describe(share, false, &each);
        const Message message = {N_("$n split$(s) $o; a share is $t."), .actor = actor,
                                 .money = money, .text = each.bytes};
        message_to(actor, &message);
        EACH_IN (other, others) {
            message_to(*other, &message);
        }
        buffer_free(&each);
    }
}

void group_split(World *world, Entity *actor, const Money *money, bool quietly) {
    Entity **others = group_present(world, actor);
    arrdel(others, 0);
    Money share = {0};
    EACH_IN (family, world->content->currencies) {
        money_add_worth(world->content, &share, *family,
                        money_worth(money, *family) / (Worth)(arrlenu(others) + 1), ROUND_DOWN);
    }
    if (money_times_affordable(holding_money(actor, COLLECTION_CARRIED), money) == 0) {
        notify(actor, "You don't have that much.");
    } else if (arrlenu(others) > 0 && share.count > 0) {
        share_out(world, actor, others, money, &share);
    } else if (!quietly) {
        notify(actor, "$1",
               arrlenu(others) > 0 ? N_("That is too little to share.")
                                   : N_("Nobody of your group is here."));
    }
    arrfree(others);
}
