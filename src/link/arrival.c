// From a right password, through any choice of race and class, into the game.
#include "base/log.h"
#include "content/languages/languages.h"
#include "internal.h"
#include "rules/beings/presence.h"

#include <string.h>

void arrival_fail(Link *link, const Error *error) {
    log_write(LOG_ERROR, "cannot log %s in: %s", link->login->name.text, error->text);
    link_close(link,
               N_("Your character can't be read just now. Nothing is changed; tell the staff."));
}

static void enter_game(Link *link, Account *account) {
    World *world = link->world;
    const Login *login = link->login;
    Error error;
    Entity *character = character_open(world, account, &login->name, &error);
    if (!character) {
        arrival_fail(link, &error);
        return;
    }
    if (login->screen_reader) {
        Preferences preferences = character->being.character->preferences;
        preferences.toggles[TOGGLE_SCREEN_READER] = true;
        character_set_preferences(world, character, &preferences);
    }
    const char *language = link_wanted_language(link);
    if (language && (login->language || !character->holder)) {
        character_set_language(world, character, language);
    }
    EACH_OF (chosen, login->race_and_class, CHOSEN_COUNT) {
        if (*chosen && !character->holder) {
            character_set_race_or_class(world, character, *chosen);
        }
    }
    client_hide_input(link->client, false);
    link_tell(link, "");
    const char *banner = world->content->rules->banner;
    if (*banner && login->guided && !output_is_spoken(link) &&
        !character_prefers(character, TOGGLE_SCREEN_READER)) {
        output_tell(link, "$1\n", banner);
    }
    ticket_void(world, character);
    log_write(LOG_INFO, "%s logged in from %s", entity_name(character), link->peer.address);
    link_take_character(link, character);
    presence_enter(world, character, &link->listener);
}

// Asks the first question from `which` on that has a choice to it. False if there is none.
static bool ask_race_or_class(Link *link, RaceOrClassKind which) {
    const Content *content = link->world->content;
    while (which < CHOSEN_COUNT && arrlenu(content_all(content, race_or_class_kind(which))) < 2) {
        which++;
    }
    if (which == CHOSEN_COUNT) {
        return false;
    }
    Buffer menu = {0};
    sentence_add(&menu, "\n{bold}The $1{/}\n", race_or_class_kind(which)->plural);
    race_or_class_list(content, which, &menu);
    const Definition *usual = content->rules->race_and_class[which];
    if (usual) {
        sentence_add(&menu, "Press Enter alone for $1.", as_race_or_class(usual)->name);
    }
    link_tell(link, menu.bytes);
    buffer_free(&menu);
    link_start_login_timer(link);
    login_go_to(link, which == CHOSEN_RACE ? STEP_RACE : STEP_CLASS);
    return true;
}

static void continue_login(Link *link, RaceOrClassKind which) {
    const Login *login = link->login;
    Account *account = NULL;
    Error error;
    if (!account_open(link->world, &login->name, &account, &error)) {
        arrival_fail(link, &error);
    } else if (!login_is_allowed(link, account, &error)) {
        log_write(LOG_INFO, "%s is banned, and was turned away from %s", login->name.text,
                  link->peer.address);
        link_close(link, error.text);
    } else if (strcmp(account->password.text, login->job.hash.text) != 0) {
        link_close(link, N_("The password has just been changed."));
    } else if (!login->guided || account_slot(account, &login->name)->character ||
               !ask_race_or_class(link, which)) {
        enter_game(link, account);
    }
    account_close(link->world, account);
}

void arrival_begin(Link *link) {
    continue_login(link, CHOSEN_RACE);
}

void arrival_take_choice(Link *link, const char *answer) {
    const Content *content = link->world->content;
    const RaceOrClassKind which = link->login->step == STEP_RACE ? CHOSEN_RACE : CHOSEN_CLASS;
    const Definition *chosen = *answer ? race_or_class_named(content, which, answer)
                                       : content->rules->race_and_class[which];
    if (chosen) {
        link->login->race_and_class[which] = chosen;
        continue_login(link, which + 1);
    } else {
        link_tell(link, N_("Type one of those names, or its number."));
    }
}
