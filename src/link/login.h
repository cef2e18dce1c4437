// The questions that a link asks outside the game's commands. login.c has their table.
#pragma once

#include "internal.h"

typedef enum Step {
    STEP_NAME,
    STEP_PASSWORD,
    STEP_CONFIRM_NAME,
    STEP_SCREEN_READER,
    STEP_NEW_PASSWORD,
    STEP_REPEAT_PASSWORD,
    STEP_RACE,
    STEP_CLASS,
    STEP_CONFIRM_PASSWORD,
    STEP_HASHING,
} Step;

enum { MADE_UP_SIZE = 15 };

// With a character, the link is confirming a PasswordAction and not logging in.
struct Login {
    Step step;
    Name name;
    Name account;  // the name of the account that `name` belongs to
    bool guided;   // the password was asked for, and not given with the name
    bool declined; // a blank line has ended the action
    bool screen_reader;
    const Definition *race_and_class[CHOSEN_COUNT];
    PasswordAction action;
    char made_up[MADE_UP_SIZE]; // the password for another's account
    PasswordJob job;
};

// login.c
void login_go_to(Link *link, Step step);

void login_start_job(Link *link, bool verifying);

// Whether no sanction keeps out that account or, for NULL, a new one. The error is for the player.
bool login_is_welcome(const Link *link, const Account *account, Error *error);

// Whether too many wrong passwords mean that the player must wait; if so, they are told.
bool login_is_throttled(Link *link);

// Counts a password that has been checked, and returns whether it was right.
bool login_count_attempt(Link *link);

// arrival.c: from a password that is right, through any choice of race and class, into the game.
void arrival_begin(Link *link);
void arrival_take_choice(Link *link, const char *answer);
void arrival_fail(Link *link, const Error *error);

// password_action.c
void password_action_continue(Link *link);

// The same before all was asked. What was typed ahead is dropped, as it may be passwords.
void password_action_abandon(Link *link, const char *cause);
