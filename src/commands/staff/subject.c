// Finding the player, account, room or thing that a staff command is aimed at, and checking that
// the actor's role is high enough to act on it.
#include "commands/staff/subject.h"

#include "commands/build/session.h"
#include "world/beings/character.h"

static Fit fit_near(const Call *call, const char *words) {
    return target_fit(call, words, SCOPE_NEAR);
}

const char *subject_next_name(const Call *call, const char **cursor) {
    return call_next_whole_name(call, cursor, fit_near);
}

Entity *subject_find(const Call *call, const char *text) {
    Entity *player = target_player(call, text);
    return player && text_equal(entity_name(player), text)
               ? player
               : target_find_one(call, text, SCOPE_NEAR, NULL);
}

Entity *subject_find_player(const Call *call, const char *text) {
    Entity *player = target_player(call, text);
    if (!player) {
        notify(call->actor, "Nobody called '$1' is playing.", text);
    }
    return player;
}

const Definition *subject_find_room(const Call *call, const char *text) {
    const Definition *room =
        content_find(call->world->content, KIND_ROOM, editor_area(call->actor), text);
    if (room) {
        return room;
    }
    const Entity *player = target_player(call, text);
    return player ? player->holder->definition
                  : target_definition(call->world, call->actor, KIND_ROOM, text);
}

static bool reaches(const Call *call, Role role, Reach reach) {
    return role < character_role(call->actor) ||
           (reach == REACH_EQUAL && role == character_role(call->actor));
}

static Entity **all_in_reach(const Call *call, Reach reach) {
    Entity **players = characters_in_game(call->world);
    Entity **reached = NULL;
    EACH_IN (player, players) {
        if (*player != call->actor && reaches(call, character_role(*player), reach)) {
            arrput(reached, *player);
        }
    }
    arrfree(players);
    if (!reached) {
        notify(call->actor, "There is nobody else that you can do that to.");
    }
    return reached;
}

Entity **subject_take_beings(const Call *call, const char **text, Reach reach) {
    const char *name = subject_next_name(call, text);
    if (text_equal(name, "all")) {
        return all_in_reach(call, reach);
    }
    Entity **beings = NULL;
    Entity *named = subject_find(call, name);
    if (named && !is_being(named)) {
        notify(call->actor, "That is for a player or a mobile.");
    } else if (named && subject_is_in_reach(call, named, reach)) {
        arrput(beings, named);
    }
    return beings;
}

Account *subject_open_account(const Call *call, const char *name) {
    Name parsed;
    Error error;
    Account *account = NULL;
    if (!account_read_name(call->world, name, &parsed, &error) ||
        !account_open(call->world, &parsed, &account, &error)) {
        notify(call->actor, "$1", error.text);
    } else if (!account) {
        notify(call->actor, "Nobody is called $1.", parsed.text);
    }
    return account;
}

bool subject_role_is_in_reach(const Call *call, const char *name, Role role, Reach reach) {
    if (!reaches(call, role, reach)) {
        return refuse(call->actor,
                      role > character_role(call->actor) ? N_("$1 has a higher role than you.")
                                                         : N_("$1 has the same role as you."),
                      name);
    }
    return true;
}

bool subject_is_in_reach(const Call *call, const Entity *subject, Reach reach) {
    return subject_role_is_in_reach(call, entity_name(subject), character_role(subject), reach);
}

Entity *subject_open(const Call *call, const char *text) {
    Entity *character = target_fit(call, text, SCOPE_BEINGS) < FIT_WORDS
                            ? character_visit_whole(call->world, text, &(Error){{0}})
                            : NULL;
    return character && !character->listed ? character : subject_find(call, text);
}

void subject_close(const Call *call, Entity *subject) {
    if (subject && is_character(subject)) {
        character_end_visit(call->world, subject);
    }
}
