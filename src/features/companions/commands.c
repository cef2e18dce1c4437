// Ordering, listing, dismissing and riding followers.
#include "companion.h"
#include "features/feature.h"
#include "rules/effects/affect.h"
#include "rules/items/confirm.h"
#include "rules/items/transfer.h"
#include "world/beings/being.h"

static bool is_mine(const Call *call, const Entity *being) {
    return being_master(call->world, being) == call->actor;
}

static bool require_mine(const Call *call, const Entity *being) {
    if (!is_mine(call, being)) {
        return refuse(call->actor, "$1 is no follower of yours.", arg_name(being));
    }
    return true;
}

static Fit fit_here(const Call *call, const char *words) {
    return target_fit(call, words, SCOPE_BEINGS);
}

static void order(const Call *call) {
    static const char *const everyone[] = {TYPED_("all"), TYPED_("followers"), NULL};
    const char *line = call->argument;
    const char *name = call_next_whole_name(call, &line, fit_here);
    line = word_skip(line, "to");
    if (!*line) {
        command_show_usage(call);
        return;
    }
    const bool all = word_index(everyone, name) >= 0;
    const Entity *named = all ? NULL : target_find_one(call, name, SCOPE_BEINGS, is_mine);
    if (!all && (!named || !require_mine(call, named))) {
        return;
    }
    const Entity *room = call->actor->holder;
    Entity **companions = companions_of(call->world, call->actor);
    size_t ordered = 0;
    EACH_IN (companion, companions) {
        if ((all || *companion == named) && (*companion)->listed && (*companion)->holder == room) {
            message_to_room(room, &(Message){N_("$n give$(s) $N an order."), .actor = call->actor,
                                             .target = *companion});
            command_run_as(call, *companion, line);
            ordered++;
        }
    }
    arrfree(companions);
    if (ordered == 0) {
        notify(call->actor, "You have no follower here.");
    }
}

const Command command_order = {
    .name = "order",
    .usage = "FOLLOWER COMMAND | all COMMAND",
    .summary = N_("Have a pet, or something that you have charmed, do what you say."),
    .run = order,
    .speaks = true,
    .relays = true,
};

static void followers(const Call *call) {
    Entity **companions = companions_of(call->world, call->actor);
    Buffer screen = {0};
    EACH_IN (each, companions) {
        const Entity *companion = *each;
        if (entity_is_dormant(companion)) {
            sentence_add(&screen, "A pet is kept for you until this world has its like again.\n");
            continue;
        }
        sentence_add(&screen,
                     !companion->listed ? N_("$1, $2, is waiting for you to leave this place.\n")
                     : companion->holder == call->actor->holder ? N_("$1, $2, is here.\n")
                                                                : N_("$1, $2, is elsewhere: $3.\n"),
                     arg_capital_name(companion), being_health(call->world, companion),
                     arg_name(companion->holder));
    }
    if (!companions) {
        sentence_add(&screen, "You have no pet, and nothing is under your charm.");
    }
    notify_screen(call->actor, &screen);
    arrfree(companions);
}

const Command command_followers = {
    .name = "followers",
    .summary = N_("List your pets and where they are, and what you have charmed."),
    .run = followers,
    .while_asleep = true,
};

// A pet that has been left behind can be named too.
static Entity *find_follower(const Call *call) {
    Entity **companions = companions_of(call->world, call->actor);
    Entity *found = target_pick(call, call->argument, companions, NULL);
    arrfree(companions);
    if (!found) {
        notify(call->actor, "You have no such follower; see 'followers'.");
    }
    return found;
}

static void dismiss(const Call *call) {
    Entity *follower = find_follower(call);
    if (!follower) {
        return;
    }
    if (!follower->being.owner) {
        affects_end_traits(call->world, follower, TRAIT_CHARMED);
        notify(call->actor, "You let $1 go.", arg_name(follower));
        return;
    }
    if (!confirm_loss_of(call->actor, N_("That sends away $1, for good."), follower)) {
        return;
    }
    if (follower->listed) {
        FEATURES_CALL(leaving, call->world, follower);
    }
    entity_move(call->world, follower, call->actor->holder, MARK_LAZY);
    Transfer transfer = {.world = call->world, .actor = call->actor, .ignores_curses = true};
    transfer_destroy(&transfer, follower);
    if (transfer_finish(&transfer)) {
        message_to_room(call->actor->holder, &(Message){N_("$n send$(s) $t away."), call->actor,
                                                        .text = entity_name(follower)});
    }
}

const Command command_dismiss = {
    .name = "dismiss",
    .usage = "FOLLOWER",
    .summary = N_("End a charm, or part with a pet for good. What it has is left at your feet."),
    .run = dismiss,
    .peaceful = true,
};

static bool is_my_mount(const Call *call, const Entity *being) {
    return is_mine(call, being) && companion_can_be_ridden(being);
}

static void mount(const Call *call) {
    Entity *beast = call->targets[0];
    if (!require_mine(call, beast)) {
        return;
    }
    if (!companion_can_be_ridden(beast)) {
        notify(call->actor, "$1 can't be ridden.", arg_name(beast));
    } else if (call->actor->being.posture != POSTURE_STANDING ||
               beast->being.posture != POSTURE_STANDING) {
        notify(call->actor, "You both have to be standing.");
    } else {
        call->actor->being.mount = beast->id;
        message_to_room(beast->holder,
                        &(Message){N_("$n mount$(s) $N."), .actor = call->actor, .target = beast});
    }
}

const Command command_mount = {
    .name = "mount",
    .alias = "ride",
    .usage = "FOLLOWER",
    .summary = N_("Ride a follower that can carry you. Walking then costs no moves, and you can go "
                  "where it can."),
    .run = mount,
    .offers = is_my_mount,
    .target = SCOPE_BEINGS,
    .suits = is_my_mount,
    .acting = ACTING_AT_HOME,
};

static void dismount(const Call *call) {
    const Entity *beast = being_mount(call->world, call->actor);
    call->actor->being.mount = 0;
    if (beast) {
        message_to_room(beast->holder, &(Message){N_("$n get$(s) down from $N."),
                                                  .actor = call->actor, .target = beast});
    } else {
        notify(call->actor, "You aren't riding anything.");
    }
}

const Command command_dismount = {
    .name = "dismount",
    .summary = N_("Get down from what you are riding."),
    .run = dismount,
    .acting = ACTING_AT_HOME,
};
