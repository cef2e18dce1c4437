// Managing accounts: their roles and passwords, invitations, who is connected, and undeleting.
#include "commands/staff/subject.h"
#include "commands/table.h"
#include "rules/beings/deletion.h"
#include "rules/beings/presence.h"

// An owner may give any role. For others, the old role and the new must be below their own.
static void change_role(const Call *call, Account *account, Role role) {
    const Role own = character_role(call->actor);
    if (account == call->actor->being.character->account) {
        notify(call->actor, "You can't change your own role.");
    } else if (own != ROLE_OWNER && (role >= own || account->role >= own)) {
        notify(call->actor, "You can only give and take roles below your own.");
    } else {
        account_set_role(call->world, account, role);
        notify(call->actor, "$1 now has the role $2.", account->slots[0].name.text,
               role_names[role]);
        presence_evacuate(call->world, NULL);
        Entity **players = characters_of(call->world, account);
        EACH_IN (player, players) {
            message_to(*player,
                       &(Message){N_("$n has given you the role $t."), .actor = call->actor,
                                  .text = role_names[role], .kind = MESSAGE_NOTICE});
        }
        arrfree(players);
    }
}

static void role(const Call *call) {
    const char *rest = call->argument;
    const char *name = call_next_word(call, &rest);
    const int wanted = text_index(role_names, rest);
    if (wanted < 0) {
        command_show_usage(call);
        return;
    }
    Account *account = subject_open_account(call, name);
    if (account) {
        change_role(call, account, (Role)wanted);
        account_close(call->world, account);
    }
}

const Command command_role = {
    .name = "role",
    .usage = "NAME player | builder | admin | owner",
    .summary = N_("Set the role of someone's account, whether or not they are playing."),
    .run = role,
    .role = ROLE_ADMIN,
};

static void reset_password(const Call *call) {
    Account *account = subject_open_account(call, call->argument);
    if (account &&
        subject_role_is_in_reach(call, account->slots[0].name.text, account->role, REACH_BELOW)) {
        Listener *listener = call->actor->being.character->listener;
        listener->confirm_password(listener,
                                   (PasswordAction){PASSWORD_ACTION_RESET, account->slots[0].name});
    }
    account_close(call->world, account);
}

const Command command_resetpassword = {
    .name = "resetpassword",
    .usage = "NAME",
    .summary = N_(
        "Have the server make up a new password for someone of a lower role, and show it to you."),
    .run = reset_password,
    .role = ROLE_ADMIN,
    .in_full = true,
    .secret = true,
    .passwords = 1,
};

static void invite(const Call *call) {
    PasswordAction action = {.kind = PASSWORD_ACTION_INVITE};
    Error error;
    if (name_parse(call->argument, &action.other, &error) &&
        account_name_is_free(call->world, &action.other, &error)) {
        Listener *listener = call->actor->being.character->listener;
        listener->confirm_password(listener, action);
    } else {
        notify(call->actor, "$1", error.text);
    }
}

const Command command_invite = {
    .name = "invite",
    .usage = "NAME",
    .summary = N_("Make an account, even while registration is closed, and be shown its password."),
    .run = invite,
    .role = ROLE_ADMIN,
    .in_full = true,
    .secret = true,
    .passwords = 1,
};

static void users(const Call *call) {
    Entity **players = target_players(call);
    Buffer screen = {0};
    EACH_IN (player, players) {
        const Character *character = (*player)->being.character;
        if (character_role(*player) <= character_role(call->actor)) {
            sentence_add(&screen, "$1, of the account $2, in $3, from $4\n", character->name.text,
                         character->account->slots[0].name.text, (*player)->holder->definition->key,
                         character->listener ? character->listener->address : N_("a lost link"));
        }
    }
    notify_screen(call->actor, &screen);
    arrfree(players);
}

const Command command_users = {
    .name = "users",
    .alias = "sockets",
    .summary = N_(
        "List those of no higher role who are playing, with their accounts, rooms and addresses."),
    .run = users,
    .role = ROLE_ADMIN,
};

static bool deletion_matches(const Deletion *deletion, const char *word) {
    int64_t number = 0;
    return text_to_integer(word + (*word == '#'), &number)
               ? (EntityId)number == deletion->id
               : !*word || text_equal(word, deletion->name);
}

static void undelete_one(const Call *call, const Deletion *deletion, const char *typed) {
    Name name;
    Error error;
    if (name_parse(*typed ? typed : deletion->name, &name, &error) &&
        deletion_undo(call->world, deletion, &name, &error)) {
        notify(call->actor, "$1 is back, with all that they had.", name.text);
    } else {
        notify(call->actor, "$1 'undelete $2 NAME' brings them back under another.", error.text,
               deletion->id);
    }
}

static void undelete(const Call *call) {
    const char *typed = call->argument;
    const char *word = call_next_word(call, &typed);
    Deletion *deletions = deletions_list(call->world);
    const Deletion *meant = NULL;
    size_t count = 0;
    Buffer screen = {0};
    EACH_IN (deletion, deletions) {
        if (deletion_matches(deletion, word)) {
            sentence_add(&screen, "$1. $2, level $3, of the account $4, deleted $5\n", deletion->id,
                         deletion->name, deletion->level, deletion->account,
                         arg_age(call->world->now - deletion->at));
            meant = deletion;
            count++;
        }
    }
    if (*word && count == 1) {
        undelete_one(call, meant, typed);
        buffer_free(&screen);
    } else {
        sentence_add(&screen,
                     count > 0 ? N_("'undelete NUMBER' brings one back.")
                               : N_("No such character has been deleted in the last $1 days."),
                     DELETION_DAYS);
        notify_screen(call->actor, &screen);
    }
    arrfree(deletions);
}

const Command command_undelete = {
    .name = "undelete",
    .usage = "[NAME | NUMBER] [NEW]",
    .summary = N_("List the characters that were deleted in the last 30 days, or bring one back, "
                  "under a new name if its own is in use again."),
    .run = undelete,
    .role = ROLE_ADMIN,
};
