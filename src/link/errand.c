// What a player in the game gives their password for: to change it, or to delete their character.
// It is asked for and throttled as at login.
#include "base/log.h"
#include "login.h"
#include "rules/corpse.h"

void errand_begin(Link *link, Errand errand) {
    if (link->login) {
        return;
    }
    const Character *character = link->character->being.character;
    link->login = memory_allocate(sizeof *link->login);
    *link->login = (Login){.name = character->name,
                           .account = character->account->personas[0].name,
                           .errand = errand,
                           .job.hash = character->account->password};
    login_go_to(link, STEP_VOUCH);
}

void errand_end(Link *link, const char *outcome) {
    client_hide_input(link->client, false);
    link_tell(link, outcome);
    link->asked = true;
    login_free(link);
}

static void delete_character(Link *link) {
    World *world = link->lobby->world;
    Entity *character = link->character;
    if (character->being.bearing.foe) {
        errand_end(link, "Not in the middle of a fight!");
        return;
    }
    log_write(LOG_INFO, "%s is deleted, at their own wish", entity_name(character));
    link_close(link, "Your character is deleted. The name is still yours, to begin again.");
    Entity **corpses = corpses_of(world, character);
    EACH_IN (corpse, corpses) {
        entity_destroy(world, *corpse);
    }
    arrfree(corpses);
    character_delete(world, character);
}

void errand_password_done(Link *link) {
    const Login *login = link->login;
    if (!login->job.verifying) {
        if (login->job.succeeded) {
            account_set_password(link->lobby->world, link->character->being.character->account,
                                 &login->job.hash);
        }
        errand_end(link, login->job.succeeded ? "Your password is changed, for all your characters."
                                              : "The server is short of memory; try again.");
    } else if (login_is_throttled(link)) {
        // The player has been told.
    } else if (!login_count_attempt(link)) {
        errand_end(link, "Wrong password. Nothing is changed.");
    } else if (login->errand == ERRAND_NEW_PASSWORD) {
        login_go_to(link, STEP_NEW_PASSWORD);
    } else {
        delete_character(link);
    }
}
