// Asking for a battle, and answering.
#include "base/text.h"
#include "battle.h"
#include "features/quests/quest.h"
#include "world/beings/character.h"
#include "world/message.h"
#include "world/perception.h"

enum { CHALLENGE_SECONDS = 120 };

// Returns a template that says why a being cannot battle, or NULL.
static const char *refusal(const World *world, const Entity *being) {
    const Character *player = being->being.character;
    if (as_owner(being)->in_battle) {
        return N_("$n $(are|is) in a battle already.");
    }
    if (being->being.foe) {
        return N_("$n $(are|is) in the middle of a fight.");
    }
    if (!player) {
        return mobile_trainer(being->definition)->team.count == 0 ? N_("$n has no creatures.")
                                                                  : NULL;
    }
    if (!player->listener || being->being.posture == POSTURE_SLEEPING) {
        return N_("$n can't hear you.");
    }
    Entity **team = battle_team(world, being);
    const char *why = team ? NULL
                           : N_("$n $(have|has) no creature that is free to battle."
                                "$( Type 'creatures' to see why.|)");
    arrfree(team);
    return why;
}

// Whether a being can battle. If not, the challenger is told why.
static bool is_ready(const World *world, const Entity *challenger, const Entity *being) {
    const char *why = refusal(world, being);
    if (why) {
        message_to(challenger, &(Message){why, .actor = being});
    }
    return !why;
}

static bool has_challenged(const World *world, const Entity *being, const Entity *other) {
    const Owner *owner = as_owner(being);
    return owner->challenged == other->id &&
           world->now < owner->challenged_at + SECONDS(CHALLENGE_SECONDS);
}

// Begins a battle with a trainer, or with a player who has asked for one; or else asks the player.
static void challenge_being(World *world, Entity *challenger, Entity *other) {
    if (other == challenger) {
        notify(challenger, "You can't battle yourself.");
        return;
    }
    if (!can_know_of(other, challenger)) {
        notify(challenger, "$1 can't see you, and so can't battle you.", arg_name(other));
        return;
    }
    if (!message_is_heeded(other, challenger) || !is_ready(world, challenger, challenger) ||
        !is_ready(world, challenger, other)) {
        return;
    }
    if (is_mobile(other) || has_challenged(world, other, challenger)) {
        battle_begin(world, challenger, other);
    } else if (has_challenged(world, challenger, other)) {
        notify(challenger, "$1 has yet to answer.", arg_name(other));
    } else {
        owner_use(challenger)->challenged = other->id;
        owner_use(challenger)->challenged_at = world->now;
        message_to_room(challenger->holder,
                        &(Message){N_("$n challenge$(s) $N to a battle of creatures."),
                                   .actor = challenger, .target = other});
        notify(other, "Type 'accept' or 'decline'.");
    }
}

static void challenge(const Call *call) {
    challenge_being(call->world, call->actor, call->targets[0]);
}

static bool can_battle(const Call *call, const Entity *being) {
    return being != call->actor && !refusal(call->world, being);
}

const Command command_challenge = {
    .name = "challenge",
    .usage = "PLAYER | TRAINER",
    .summary = N_(
        "Set your team of creatures against another's. Nobody is hurt, and no creature is lost."),
    .run = challenge,
    .offers = can_battle,
    .target = SCOPE_BEINGS,
    .suits = can_battle,
};

static Entity *first_challenger(const Call *call) {
    EACH_HELD (being, call->actor->holder->beings) {
        if (has_challenged(call->world, being, call->actor) && can_know_of(call->actor, being)) {
            return being;
        }
    }
    return NULL;
}

// Returns the challenger whom the actor names, or else the first; or NULL, and the actor is told.
static Entity *find_challenger(const Call *call) {
    if (!*call->argument) {
        Entity *first = first_challenger(call);
        if (!first) {
            notify(call->actor,
                   "Nobody here has challenged you. For a quest or a trade, type that word first.");
        }
        return first;
    }
    Entity *named = target_find_one(call, call->argument, SCOPE_BEINGS, target_is_player);
    if (named && !has_challenged(call->world, named, call->actor)) {
        notify(call->actor, "Nobody of that name has challenged you. For a quest or a trade, type "
                            "that word first.");
        return NULL;
    }
    return named;
}

// Whether `accept` is meant for a quest, and not for a challenge.
static bool means_quest(const Call *call) {
    if (*call->argument) {
        return word_means(call->argument, "quest") &&
               !target_fit(call, call->argument, SCOPE_BEINGS);
    }
    bool offered = false;
    EACH_HELD (being, call->actor->holder->beings) {
        const Definition **quests = quests_offered(call->world, call->actor, being);
        offered = offered || (quests && can_see(call->actor, being));
        arrfree(quests);
    }
    return offered && !first_challenger(call);
}

static void accept_challenge(const Call *call) {
    if (means_quest(call)) {
        command_run_as(call, call->actor, "quest accept");
        return;
    }
    Entity *challenger = find_challenger(call);
    if (challenger) {
        challenge_being(call->world, call->actor, challenger);
    }
}

const Command command_accept = {
    .name = "accept",
    .usage = "[PLAYER]",
    .summary = N_("Take up a challenge to a battle of creatures."),
    .run = accept_challenge,
};

static void decline(const Call *call) {
    Entity *actor = call->actor;
    const Entity *other = entity_find(call->world, as_owner(actor)->challenged);
    if (!*call->argument && !first_challenger(call) && other &&
        has_challenged(call->world, actor, other)) {
        owner_use(actor)->challenged = 0;
        message_to_pair(
            &(Message){N_("$n withdraw$(s) $r challenge to $N."), .actor = actor, .target = other});
        return;
    }
    Entity *challenger = find_challenger(call);
    if (challenger) {
        owner_use(challenger)->challenged = 0;
        message_to_pair(
            &(Message){N_("$n decline$(s) to battle $N."), .actor = actor, .target = challenger});
    }
}

const Command command_decline = {
    .name = "decline",
    .usage = "[PLAYER]",
    .summary = N_("Turn a challenge down, or withdraw your own. One lapses after two minutes."),
    .run = decline,
};
