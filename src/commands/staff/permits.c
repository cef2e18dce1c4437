// Giving one command to a role or a person, and taking one away.
#include "commands/staff/subject.h"
#include "commands/table.h"
#include "world/beings/character.h"
#include "world/beings/permit.h"

static void list_permits(const Call *call) {
    Buffer screen = {0};
    const char *word = NULL;
    json_t *entries = NULL;
    json_object_foreach(registry_entries(call->world, &permits_register), word, entries) {
        const char *whom = NULL;
        json_t *allowed = NULL;
        json_object_foreach(entries, whom, allowed) {
            sentence_add(&screen,
                         json_is_true(allowed) ? N_("'$1' is given to $2.\n")
                                               : N_("'$1' is taken from $2.\n"),
                         word, whom);
        }
    }
    sentence_add(&screen, screen.length > 0
                              ? N_("Giving what is taken, or taking what is given, ends the entry.")
                              : N_("Every command is as its role has it."));
    notify_screen(call->actor, &screen);
}

// Returns the command, skill's verb, social or feature's word that a word names; or NULL. If that
// is a command's alias, `word` is set to the command's name.
static const Command *find_command(const Call *call, const char **word) {
    const Content *content = call->world->content;
    const Command *command = command_named(*word, ROLE_OWNER);
    const Verb *verb = verb_named(content, *word);
    if (command) {
        *word = command->name;
        return command;
    }
    if (verb) {
        return verb_command(verb->skill);
    }
    return social_named(content, NULL, *word) ? &command_social
                                              : feature_word_named(content, NULL, *word).command;
}

// `usual` is whether they have the command with no entry. If that is what is asked for, an earlier
// entry to the contrary is removed, and none is added.
static void set_permit(const Call *call, const char *word, const char *whom, bool usual) {
    const bool allowed = call->command == &command_permit;
    const json_t *earlier = json_object_get(
        json_object_get(registry_entries(call->world, &permits_register), word), whom);
    const bool undoes = earlier && json_is_true(earlier) != allowed && usual == allowed;
    permit_set(call->world, word, whom, undoes ? NULL : json_boolean(allowed));
    notify(call->actor, allowed ? N_("'$1' is given to $2.") : N_("'$1' is taken from $2."), word,
           whom);
}

static void permit(const Call *call) {
    const char *rest = call->argument;
    const char *whom = call_next_word(call, &rest);
    const char *word = call_lower(call, rest);
    if (!*whom) {
        list_permits(call);
        return;
    }
    const Command *command = find_command(call, &word);
    const int role = text_index(role_names, whom);
    if (!command) {
        notify(call->actor,
               *word ? N_("There is no command '$1'; type it whole.") : N_("Name the command too."),
               word);
    } else if (command == &command_permit || command == &command_deny || command == &command_quit ||
               command == &command_exit) {
        notify(call->actor, "'$1' can't be given or taken.", word);
    } else if (role == ROLE_OWNER) {
        notify(call->actor, "An owner has every command.");
    } else if (role >= 0) {
        set_permit(call, word, role_names[role], (Role)role >= command->role);
    } else {
        Account *account = subject_open_account(call, whom);
        if (account && subject_role_is_in_reach(call, account->slots[0].name.text, account->role,
                                                REACH_BELOW)) {
            set_permit(call, word, account->slots[0].name.text, account->role >= command->role);
        }
        account_close(call->world, account);
    }
}

const Command command_permit = {
    .name = "permit",
    .usage = "[NAME WORD | ROLE WORD]",
    .summary = N_("Give one command to someone's account, or to a role and those above it. Alone, "
                  "list what is given and taken."),
    .run = permit,
    .role = ROLE_OWNER,
};

const Command command_deny = {
    .name = "deny",
    .usage = "[NAME WORD | ROLE WORD]",
    .summary = N_("Take one command from someone's account, or from a role."),
    .run = permit,
    .role = ROLE_OWNER,
};
