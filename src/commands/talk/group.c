// Following, groups, and sharing money.
#include "rules/beings/group.h"
#include "commands/table.h"
#include "world/beings/being.h"
#include "world/beings/character.h"
#include "world/perception.h"

static void follow(const Call *call) {
    Entity *leader = call->targets ? call->targets[0] : NULL;
    group_follow(call->world, call->actor, leader == call->actor ? NULL : leader);
}

const Command command_follow = {
    .name = "follow",
    .usage = "SOMEONE | me",
    .summary = N_("Go wherever someone walks. Following yourself stops it."),
    .run = follow,
    .target = SCOPE_BEINGS,
    .suits = target_is_player,
    .for_mobiles = true,
    .acting = ACTING_AT_HOME,
};

const Command command_unfollow = {
    .name = "unfollow",
    .summary = N_("Stop following, and leave your group."),
    .run = follow,
    .while_asleep = true,
    .for_mobiles = true,
    .acting = ACTING_AT_HOME,
};

static void list_group(const Call *call) {
    Entity **members = group_members(call->world, call->actor);
    Buffer screen = {0};
    size_t known = 0;
    EACH_IN (member, members) {
        if (!can_know_of(call->actor, *member)) {
            continue;
        }
        const Gauge hp = being_gauge(call->world, *member, VITAL_HP);
        sentence_add(&screen,
                     (*member)->holder == call->actor->holder && can_see(call->actor, *member)
                         ? N_("  $1, level $2, $3/$4 hit points\n")
                     : can_see(call->actor, call->actor->holder)
                         ? N_("  $1, level $2, $3/$4 hit points, elsewhere\n")
                         : N_("  $1, level $2, out of sight\n"),
                     arg_name(*member), being_stat(call->world, *member, STAT_LEVEL), hp.now,
                     hp.most);
        known++;
    }
    sentence_wrap(&screen,
                  known > 1 ? N_("$2's group:\n$1") : N_("You are in no group; see 'help groups'."),
                  can_know_of(call->actor, members[0]) ? entity_name(members[0]) : N_("Someone"));
    notify_screen(call->actor, &screen);
    arrfree(members);
}

// Does something to each follower that the argument names, by name or as "all".
static void for_followers(const Call *call, bool (*act)(World *, Entity *, Entity *)) {
    const bool all = !*call->argument || word_means(call->argument, "all");
    Entity **players = characters_in_game(call->world);
    const Entity *named = all ? NULL : target_player(call, call->argument);
    bool any = false;
    EACH_IN (each, players) {
        const Being *own = &(*each)->being;
        if ((named && *each == named) ||
            (all && own->leader == call->actor->id &&
             (act != group_admit || (!own->grouped && can_know_of(call->actor, *each))))) {
            any = any || own->grouped || can_know_of(call->actor, *each);
            if (own->grouped) {
                group_dismiss(call->world, call->actor, *each);
            } else {
                act(call->world, call->actor, *each);
            }
        }
    }
    if (!any) {
        notify(call->actor, all ? N_("Nobody else is following you.")
                                : N_("Nobody of that name is following you."));
    }
    arrfree(players);
}

static void group(const Call *call) {
    if (*call->argument) {
        for_followers(call, group_admit);
    } else {
        list_group(call);
    }
}

const Command command_group = {
    .name = "group",
    .usage = "[FOLLOWER | all]",
    .summary = N_("List your group, or take a follower into it or put one out."),
    .run = group,
    .while_asleep = true,
};

static void ungroup(const Call *call) {
    if (!*call->argument && call->actor->being.grouped) {
        group_follow(call->world, call->actor, NULL);
    } else {
        for_followers(call, group_dismiss);
    }
}

const Command command_ungroup = {
    .name = "ungroup",
    .usage = "[FOLLOWER]",
    .summary = N_("Stop someone following you; or, alone, break up your group or leave it."),
    .run = ungroup,
    .while_asleep = true,
};

static void gtell(const Call *call) {
    Entity **members = group_members(call->world, call->actor);
    if (arrlenu(members) > 1) {
        EACH_IN (member, members) {
            message_to(*member, &(Message){N_("$n tell$(s) the group, '$t'"), .actor = call->actor,
                                           .text = call->argument, .kind = MESSAGE_GROUP});
        }
    } else {
        list_group(call);
    }
    arrfree(members);
}

const Command command_gtell = {
    .name = "gtell",
    .usage = "TEXT",
    .summary = N_("Speak to your group, wherever they are."),
    .run = gtell,
    .speaks = true,
    .while_asleep = true,
};

static void split(const Call *call) {
    Money money;
    Error error;
    if (money_parse(call->world->content, call->argument, &money, &error)) {
        group_split(call->world, call->actor, &money, false);
    } else {
        notify(call->actor, "$1.", error.text);
    }
}

const Command command_split = {
    .name = "split",
    .usage = "AMOUNT CURRENCY",
    .summary = N_("Share money equally among those of your group who are here, yourself included."),
    .run = split,
};
