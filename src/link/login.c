// The questions between the greeting and the game. Each step is a row of one table: what is asked,
// whether the answer is shown, and what takes it.
#include "base/log.h"
#include "base/text.h"
#include "content/languages/languages.h"
#include "link/gmcp/gmcp.h"
#include "world/beings/sanction.h"
#include "world/storage/report.h"

#include <assert.h>
#include <sodium.h>
#include <string.h>

enum { LONG_QUEUE = 100 };

// Says what is wrong, and asks `step`'s question.
static void ask_again(Link *link, const char *reason, Step step) {
    link_tell(link, reason);
    login_go_to(link, step);
}

// Leaves the question unanswered: for the name again, or from a password action back to the game.
static void go_back(Link *link) {
    if (link->character) {
        password_action_abandon(link, N_("Nothing is changed."));
    } else {
        login_go_to(link, STEP_NAME);
    }
}

bool login_is_throttled(Link *link) {
    const Milliseconds wait = throttle_wait(&link->set->throttle, link->peer.network,
                                            link->login->account.text, link->world->now);
    if (wait > 0) {
        output_tell(link, "Too many wrong passwords. Try again in $1 seconds.",
                    wait / SECONDS(1) + 1);
        go_back(link);
    }
    return wait > 0;
}

void login_start_job(Link *link, bool verifying) {
    LinkSet *link_set = link->set;
    PasswordJob *job = &link->login->job;
    job->verifying = verifying;
    job->cost = link_set->password_cost;
    login_go_to(link, STEP_HASHING);
    if (link_set->hashing++ >= LONG_QUEUE) {
        output_tell(link, "Many are logging in at once: there are $1 ahead of you. Please wait.",
                    link_set->hashing - 1);
    }
    link_set->hash(link_set->hash_context, link, job);
}

bool login_count_attempt(Link *link) {
    Throttle *throttle = &link->set->throttle;
    const Login *login = link->login;
    if (login->job.succeeded) {
        throttle_succeed(throttle, link->peer.network, login->account.text);
    } else {
        throttle_fail(throttle, link->peer.network, login->account.text, link->world->now);
        report_error(link->world, "wrong password for %s from %s", login->name.text,
                     link->peer.address);
    }
    return login->job.succeeded;
}

// Replaces an imported password hash with our own, once it has been verified.
static void renew_password(Link *link) {
    PasswordJob *job = &link->login->job;
    Account *account = NULL;
    if (*job->renewed.text &&
        account_open(link->world, &link->login->name, &account, &(Error){{0}}) && account &&
        strcmp(account->password.text, job->hash.text) == 0) {
        account_set_password(link->world, account, &job->renewed);
        job->hash = job->renewed;
    }
    account_close(link->world, account);
}

// The throttle is asked again, so that guesses sent at the same time gain nothing.
static void finish_verifying(Link *link) {
    if (login_is_throttled(link)) {
        return;
    }
    if (login_count_attempt(link)) {
        renew_password(link);
        arrival_begin(link);
    } else if (link->login->guided) {
        ask_again(link, N_("Wrong password. Try again, or press Enter to go back."), STEP_PASSWORD);
    } else {
        ask_again(link, N_("Wrong password."), STEP_NAME);
    }
}

bool login_is_allowed(const Link *link, const Account *account, Error *error) {
    const World *world = link->world;
    Sanction sanction;
    const bool barred = sanction_covers(world, link->peer.address,
                                        account ? account->role : ROLE_PLAYER, &sanction) ||
                        (account ? sanction_binds(world, SANCTION_BAN, account, &sanction)
                                 : sanction_find(world, SANCTION_CLOSURE, REGISTRATION, &sanction));
    if (barred) {
        return sanction_refuse(&sanction, error);
    }
    return true;
}

static bool may_create(const Link *link, Error *error) {
    if (!login_is_allowed(link, NULL, error)) {
        return false;
    }
    const Milliseconds wait = throttle_creation_wait(
        &link->set->throttle, link->peer.network, link->set->accounts_per_hour, link->world->now);
    if (wait > 0) {
        return error_sentence(
            error, "Too many new accounts have been made from your address. Try again in $1.",
            arg_span(wait));
    }
    return true;
}

static void finish_creating(Link *link) {
    const Login *login = link->login;
    Error error = {N_("The server is short of memory; try again.")};
    Account *account = NULL;
    if (login->job.succeeded && may_create(link, &error)) {
        account = account_create(link->world, &login->name, &login->job.hash, &error);
    }
    if (account) {
        throttle_create(&link->set->throttle, link->peer.network, link->set->accounts_per_hour,
                        link->world->now);
        arrival_begin(link);
    } else {
        ask_again(link, error.text, STEP_NAME);
    }
    account_close(link->world, account);
}

void link_password_done(Link *link) {
    assert(link_is_hashing(link));
    link->set->hashing--;
    link->login->step = STEP_NAME;
    link_mark_dirty(link);
    Language *former = link_use_language(link);
    if (link->character) {
        password_action_continue(link);
    } else if (!link->closed && link->login->job.verifying) {
        finish_verifying(link);
    } else if (!link->closed) {
        finish_creating(link);
    }
    language_use(former);
}

static void take_password(Link *link, const char *password) {
    PasswordJob *job = &link->login->job;
    if (!*password) {
        link->login->declined = true;
        go_back(link);
    } else if (!login_is_throttled(link)) {
        // A password that is too long is checked as the empty one, which is always wrong.
        snprintf(job->password, sizeof job->password, "%s",
                 strlen(password) <= PASSWORD_LONGEST ? password : "");
        login_start_job(link, true);
    }
}

// Keeps a new password, or says what is wrong with it.
static bool keep_password(Link *link, const char *password) {
    Error error;
    if (!password_is_acceptable(password, &error)) {
        link_tell(link, error.text);
        return false;
    }
    snprintf(link->login->job.password, sizeof link->login->job.password, "%s", password);
    return true;
}

static void take_new_password(Link *link, const char *password) {
    if (!*password && link->character) {
        link->login->declined = true;
        go_back(link);
    } else if (keep_password(link, password)) {
        login_go_to(link, STEP_REPEAT_PASSWORD);
    }
}

static void take_repeated_password(Link *link, const char *password) {
    if (strcmp(password, link->login->job.password) == 0) {
        login_start_job(link, false);
    } else {
        ask_again(link, N_("The two are not the same."), STEP_NEW_PASSWORD);
    }
}

// Reads an answer. False, once the player has been told, if it is neither yes nor no.
static bool read_yes_or_no(Link *link, const char *answer, bool *yes) {
    *yes = word_means(answer, "yes") || (*answer && translation_begins("yes", answer));
    const bool understood =
        *yes || word_means(answer, "no") || (*answer && translation_begins("no", answer));
    if (!understood) {
        link_tell(link, N_("Please answer yes or no."));
    }
    return understood;
}

static void take_screen_reader(Link *link, const char *answer) {
    if (read_yes_or_no(link, answer, &link->login->screen_reader)) {
        login_go_to(link, STEP_NEW_PASSWORD);
    }
}

static Step first_step_of_creating(const Link *link) {
    return output_is_spoken(link) ? STEP_NEW_PASSWORD : STEP_SCREEN_READER;
}

static void take_confirmation(Link *link, const char *answer) {
    bool yes = false;
    if (read_yes_or_no(link, answer, &yes)) {
        login_go_to(link, yes ? first_step_of_creating(link) : STEP_NAME);
    }
}

typedef enum Intent { INTENT_EITHER, INTENT_CREATE, INTENT_CONNECT } Intent;

static Intent intent_of(const Buffer *word) {
    if (word_means(buffer_text(word), "create")) {
        return INTENT_CREATE;
    }
    return word_means(buffer_text(word), "connect") ? INTENT_CONNECT : INTENT_EITHER;
}

static void begin_creating(Link *link, Intent intent, const char *password) {
    Error error;
    if (!account_name_is_free(link->world, &link->login->name, &error) ||
        !may_create(link, &error)) {
        link_tell(link, error.text);
    } else if (!*password) {
        login_go_to(link,
                    intent == INTENT_CREATE ? first_step_of_creating(link) : STEP_CONFIRM_NAME);
    } else if (keep_password(link, password)) {
        login_start_job(link, false);
    }
}

static void begin_with_name(Link *link, Intent intent, const char *typed, const char *password) {
    Login *login = link->login;
    Account *account = NULL;
    Error error;
    login->guided = !*password;
    if (!name_parse(typed, &login->name, &error)) {
        link_tell(link, error.text);
    } else if ((intent != INTENT_CREATE &&
                !account_read_name(link->world, typed, &login->name, &error)) ||
               !account_open(link->world, &login->name, &account, &error)) {
        arrival_fail(link, &error);
    } else if (account && intent != INTENT_CREATE) {
        login->account = account->slots[0].name;
        login->job.hash = account->password;
        if (*password) {
            take_password(link, password);
        } else {
            login_go_to(link, STEP_PASSWORD);
        }
    } else if (intent == INTENT_CONNECT) {
        output_tell(link, "Nobody is called $1. To be new here, type just the name.",
                    login->name.text);
    } else {
        begin_creating(link, intent, password);
    }
    account_close(link->world, account);
}

static void take_language(Link *link, const char *wanted) {
    const char *code = language_meant(link->world->content, wanted);
    if (code) {
        link->login->language = content_language(link->world->content, code)->code;
        link_tell(link, link->world->content->rules->greeting);
        if (link->gmcp) {
            gmcp_forget(link, PACKAGE_LANGUAGE);
        }
    } else {
        output_tell(link, "This game is not in '$1'.", arg_clipped(wanted, 40));
    }
}

// Whether a line is that command. A translation of it that is also a character's name is not.
static bool is_login_command(const Link *link, const char *line, const char *word) {
    Name name;
    Account *account = NULL;
    Error error;
    if (!word_means(line, word)) {
        return false;
    }
    const bool is_name = name_parse(line, &name, &error) &&
                         account_open(link->world, &name, &account, &error) && account;
    account_close(link->world, account);
    return !is_name;
}

static void take_name(Link *link, const char *line) {
    Buffer word = {0};
    const char *rest = line;
    text_next_word(&rest, &word);
    const Intent intent = intent_of(&word);
    link->login->screen_reader = false;
    if (is_login_command(link, line, TYPED_("quit")) ||
        is_login_command(link, line, TYPED_("exit"))) {
        link_close(link, N_("Farewell."));
    } else if (word_after(line, "language") || (intent == INTENT_EITHER && strlen(rest) == 2 &&
                                                language_meant(link->world->content, rest))) {
        take_language(link, rest);
    } else if (strcmp(line, "MSSP-REQUEST") == 0) {
        mssp_send(link, true);
    } else if (intent != INTENT_EITHER && text_next_word(&rest, &word)) {
        begin_with_name(link, intent, word.bytes, rest);
    } else if (intent != INTENT_EITHER || *rest || is_login_command(link, line, TYPED_("help"))) {
        link_tell(link,
                  N_("Type a name of one word, old or new, and you will be guided from there.\n"
                     "Or type 'create NAME PASSWORD' or 'connect NAME PASSWORD', or 'quit'."));
    } else if (*line) {
        begin_with_name(link, intent, line, "");
        // A password that follows a refused name would be taken for another name, and shown.
        if (link->login && link->login->step == STEP_NAME) {
            typed_ahead_expect(link, 0);
        }
    }
    buffer_free(&word);
}

static void take_ticket(Link *link, const char *name, const char *ticket) {
    Login *login = link->login;
    Account *account = NULL;
    Error error;
    if (name_parse(name, &login->name, &error) &&
        account_open(link->world, &login->name, &account, &error) && account &&
        ticket_is_good(link->world, &login->name, account, ticket)) {
        login->guided = false;
        login->job.hash = account->password;
        arrival_begin(link);
        link->may_type_password = true; // the client has done this by itself
    } else {
        link_tell(link, N_("Please log in again."));
    }
    account_close(link->world, account);
}

void login_take_credentials(Link *link, const char *name, const char *password,
                            const char *ticket) {
    login_go_to(link, STEP_NAME);
    link->login->screen_reader = false;
    if (ticket) {
        take_ticket(link, name, ticket);
    } else if (*password) {
        begin_with_name(link, INTENT_CONNECT, name, password);
    } else {
        link_tell(link, N_("Your client sent no password."));
    }
}

typedef struct Question {
    const char *prompt; // a template, in which $1 is the name
    bool hidden;
    void (*take)(Link *link, const char *answer);
} Question;

static const Question questions[] = {
    [STEP_NAME] = {N_("What is your name? "), .take = take_name},
    [STEP_PASSWORD] = {N_("Password: "), .hidden = true, .take = take_password},
    [STEP_CONFIRM_NAME] = {N_("Create a new character called $1? (y/n) "),
                           .take = take_confirmation},
    [STEP_SCREEN_READER] = {N_("Do you use a screen reader? (y/n) "), .take = take_screen_reader},
    [STEP_NEW_PASSWORD] = {N_("Choose a password: "), .hidden = true, .take = take_new_password},
    [STEP_REPEAT_PASSWORD] = {N_("Type the password again: "), .hidden = true,
                              .take = take_repeated_password},
    [STEP_RACE] = {N_("What is your race? "), .take = arrival_take_choice},
    [STEP_CLASS] = {N_("What is your class? "), .take = arrival_take_choice},
    [STEP_CONFIRM_PASSWORD] = {N_("Your present password, or Enter to go back: "), .hidden = true,
                               .take = take_password},
    [STEP_HASHING] = {.prompt = ""},
};

void login_go_to(Link *link, Step step) {
    link->login->step = step;
    if (step != STEP_HASHING) {
        client_hide_input(link->client, questions[step].hidden);
    }
}

void login_begin(Link *link) {
    Sanction ban;
    Error error;
    link->login = memory_allocate(sizeof *link->login);
    link_start_login_timer(link);
    if (sanction_covers(link->world, link->peer.address, ROLE_PLAYER, &ban)) {
        sanction_refuse(&ban, &error);
        link_tell(link, error.text);
    }
}

void login_take_line(Link *link, const char *line) {
    char *copy = memory_copy_text(line);
    questions[link->login->step].take(link, text_trim(copy));
    free(copy);
}

size_t login_public_length(const Login *login, const char *line) {
    if (login->step != STEP_NAME) {
        const bool harmless = login->step == STEP_RACE || login->step == STEP_CLASS ||
                              strlen(line) < PASSWORD_SHORTEST;
        return harmless ? strlen(line) : 0;
    }
    if (word_after(line, "language")) {
        return strlen(line);
    }
    Buffer word = {0};
    const char *rest = line;
    text_next_word(&rest, &word);
    if (intent_of(&word) != INTENT_EITHER) {
        text_next_word(&rest, &word);
    }
    const bool named =
        word.length < PASSWORD_SHORTEST || name_parse(word.bytes, &(Name){{0}}, &(Error){{0}});
    buffer_free(&word);
    return named ? (size_t)(rest - line) : 0;
}

void login_add_prompt(const Login *login, Buffer *out) {
    sentence_add(out, questions[login->step].prompt, login->name.text);
}

void login_free(Link *link) {
    if (link->login) {
        sodium_memzero(link->login, sizeof *link->login);
        free(link->login);
        link->login = NULL;
    }
}
