// What a player in the game gives their password for: to change it, to delete their character, or
// as staff to have one made for someone else. It is asked for and throttled as at login.
#include "base/log.h"
#include "internal.h"
#include "rules/beings/deletion.h"
#include "rules/beings/presence.h"
#include "world/beings/sanction.h"
#include "world/message.h"
#include "world/storage/report.h"

#include <sodium.h>
#include <string.h>

void password_action_begin(Link *link, PasswordAction action) {
    if (link->login) {
        return;
    }
    const Character *character = link->character->being.character;
    link->login = memory_allocate(sizeof *link->login);
    *link->login = (Login){.name = character->name,
                           .account = character->account->slots[0].name,
                           .action = action,
                           .job.hash = character->account->password};
    login_go_to(link, STEP_CONFIRM_PASSWORD);
}

// Tells the player the outcome, and returns them to the game.
static void password_action_end(Link *link, const char *outcome) {
    client_hide_input(link->client, false);
    link_tell(link, outcome);
    link->asked = true;
    login_free(link);
}

void password_action_abandon(Link *link, const char *cause) {
    // After the present password, only a new one is asked for: twice.
    const bool more = link->login->action.kind == PASSWORD_ACTION_CHANGE && !link->login->declined;
    password_action_end(link, cause);
    typed_ahead_expect(link, more ? 2 : 0);
}

static void delete_character(Link *link) {
    Entity *character = link->character;
    if (character->being.foe) {
        password_action_end(link, N_("Not in the middle of a fight!"));
        return;
    }
    log_write(LOG_INFO, "%s is deleted, at their own wish", entity_name(character));
    link_close(link, N_("Your character is deleted. The name is still yours, to begin again."));
    deletion_begin(link->world, character);
}

// Makes a password of three groups of four, with no letters that are easily misread.
static void generate_password(Link *link) {
    static const char letters[] = "abcdefghjkmnpqrstuvwxyz23456789";
    Login *login = link->login;
    for (size_t i = 0; i < GENERATED_SIZE - 1; i++) {
        login->generated[i] =
            (char)(i % 5 == 4 ? '-' : letters[randombytes_uniform(sizeof letters - 1)]);
    }
    memcpy(login->job.password, login->generated, GENERATED_SIZE);
    login_start_job(link, false);
}

// Roles may have changed since the command. Whoever is playing the account is put out.
static void give_password(Link *link) {
    World *world = link->world;
    const Login *login = link->login;
    const Role role = character_role(link->character);
    const Name *name = &login->action.other;
    Account *account = NULL;
    Error outcome = {N_("That is no longer yours to do.")};
    if (role >= ROLE_ADMIN && login->action.kind == PASSWORD_ACTION_INVITE) {
        account = account_create(world, name, &login->job.hash, &outcome);
    } else if (role >= ROLE_ADMIN) {
        account_open(world, name, &account, &outcome);
    }
    if (account && account->role < role) {
        account_set_password(world, account, &login->job.hash);
        Entity **players = characters_of(world, account);
        EACH_IN (player, players) {
            notify(*player, "The staff have changed your password. Ask them for the new one.");
            presence_leave(world, *player);
        }
        arrfree(players);
        report_file(world, REPORT_AUDIT, link->character, "a password is made for %s", name->text);
        error_sentence(
            &outcome,
            "The password of $1 is now $2\nIt is shown only this once; 'password' changes it.",
            name->text, login->generated);
    }
    account_close(world, account);
    password_action_end(link, outcome.text);
}

// The account's other characters are disconnected, as an intruder may be playing one.
static void change_password(Link *link) {
    Account *account = link->character->being.character->account;
    account_set_password(link->world, account, &link->login->job.hash);
    Entity **players = characters_of(link->world, account);
    EACH_IN (player, players) {
        if (*player != link->character) {
            notify(*player, "The account's password has been changed. Log in with the new one.");
            presence_lose_link(link->world, *player, 0);
        }
    }
    arrfree(players);
    password_action_end(link, N_("Your password is changed, for all your characters."));
}

// Goes on from the check of the present password.
static void finish_confirming(Link *link) {
    if (login_is_throttled(link)) {
        return;
    }
    if (!login_count_attempt(link)) {
        password_action_abandon(link, N_("Wrong password. Nothing is changed."));
    } else if (link->login->action.kind == PASSWORD_ACTION_CHANGE) {
        login_go_to(link, STEP_NEW_PASSWORD);
    } else if (link->login->action.kind == PASSWORD_ACTION_DELETE) {
        delete_character(link);
    } else {
        generate_password(link);
    }
}

void password_action_continue(Link *link) {
    const Account *account = link->character->being.character->account;
    if (sanction_binds(link->world, SANCTION_FREEZE, account, &(Sanction){0})) {
        password_action_abandon(link, N_("You are frozen. Nothing is changed."));
    } else if (link->login->job.verifying) {
        finish_confirming(link);
    } else if (!link->login->job.succeeded) {
        password_action_end(link, N_("The server is short of memory; try again."));
    } else if (link->login->action.kind == PASSWORD_ACTION_CHANGE) {
        change_password(link);
    } else {
        give_password(link);
    }
}
