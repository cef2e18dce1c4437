// Asking for a battle, and answering.
#include "arena.h"
#include "world/beings/character.h"
#include "world/message.h"

// A template that says why someone cannot battle, or NULL.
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

// Says to the challenger why either of the two cannot.
static bool is_ready(const World *world, const Entity *challenger, const Entity *being) {
    const char *why = refusal(world, being);
    if (why) {
        message_to(challenger, &(Message){why, .actor = being});
    }
    return !why;
}

bool battle_has_challenged(const World *world, const Entity *being, const Entity *other) {
    const Owner *owner = as_owner(being);
    return owner->challenged == other->id &&
           world->now < owner->challenged_at + SECONDS(CHALLENGE_SECONDS);
}

bool battle_challenge(World *world, Entity *challenger, Entity *other) {
    if (other == challenger) {
        return refuse(challenger, "You can't battle yourself.");
    }
    if (!message_is_heeded(other, challenger)) {
        return false;
    }
    if (!is_ready(world, challenger, challenger) || !is_ready(world, challenger, other)) {
        return false;
    }
    if (is_mobile(other) || battle_has_challenged(world, other, challenger)) {
        battle_begin(world, challenger, other);
    } else if (battle_has_challenged(world, challenger, other)) {
        notify(challenger, "$1 has yet to answer.", entity_name(other));
    } else {
        owner_use(challenger)->challenged = other->id;
        owner_use(challenger)->challenged_at = world->now;
        message_to_room(challenger->holder,
                        &(Message){N_("$n challenge$(s) $N to a battle of creatures."),
                                   .actor = challenger, .target = other});
        notify(other, "Type 'accept' or 'decline'.");
    }
    return true;
}

Entity *battle_challenger(const World *world, const Entity *character) {
    EACH_HELD (being, character->holder->beings) {
        if (battle_has_challenged(world, being, character)) {
            return being;
        }
    }
    return NULL;
}

void battle_decline(Entity *character, Entity *challenger) {
    owner_use(challenger)->challenged = 0;
    message_to_pair(
        &(Message){N_("$n decline$(s) to battle $N."), .actor = character, .target = challenger});
}

bool battle_withdraw(const World *world, Entity *character) {
    const Entity *other = entity_find(world, as_owner(character)->challenged);
    const bool standing = other && battle_has_challenged(world, character, other);
    if (standing) {
        owner_use(character)->challenged = 0;
        message_to_pair(&(Message){N_("$n withdraw$(s) $r challenge to $N."), .actor = character,
                                   .target = other});
    }
    return standing;
}
