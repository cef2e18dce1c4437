// A player's account: quitting, its characters, its password, and claiming the game.
#include "base/log.h"
#include "commands/build/editor.h"
#include "commands/build/session.h"
#include "commands/table.h"
#include "rules/beings/deletion.h"
#include "rules/beings/presence.h"
#include "world/storage/report.h"

#include <sodium.h>
#include <string.h>

static void quit(const Call *call) {
    notify(call->actor, "Farewell, $1. Everything is saved.", arg_name(call->actor));
    presence_leave(call->world, call->actor);
}

const Command command_quit = {
    .name = "quit",
    .summary = N_("Leave the game. You keep everything that you carry."),
    .run = quit,
    .while_asleep = true,
    .peaceful = true,
    .in_full = true,
};

const Command command_exit = {
    .name = "exit",
    .summary = N_("Leave the game, as 'quit' does."),
    .run = quit,
    .while_asleep = true,
    .peaceful = true,
    .in_full = true,
};

static bool is_former_name(const Call *call, const CharacterSlot *slot) {
    Entity *character = character_visit(call->world, slot->name.text, &(Error){{0}});
    if (!character) {
        return false;
    }
    character_end_visit(call->world, character);
    return strcmp(entity_name(character), slot->name.text) != 0;
}

static void characters(const Call *call) {
    Account *account = call->actor->being.character->account;
    Name name;
    Error error;
    if (!*call->argument) {
        Phrases names = {0};
        EACH_OF (slot, account->slots, account->slot_count) {
            if (!is_former_name(call, slot)) {
                buffer_add(phrases_next(&names), slot->name.text);
            }
        }
        notify(call->actor, "Your account has $1. 'characters add NAME' adds another.", &names);
    } else if (!word_after(call->argument, "add")) {
        command_show_usage(call);
    } else if (name_parse(word_after(call->argument, "add"), &name, &error) &&
               account_add_name(call->world, account, &name, &error)) {
        notify(call->actor, "$1 is now yours. Log in as $1, with the password that you have now.",
               name.text);
    } else {
        notify(call->actor, "$1", error.text);
    }
}

const Command command_characters = {
    .name = "characters",
    .usage = "[add NAME]",
    .summary = N_("List your account's characters, or add one. They share your password."),
    .run = characters,
    .while_asleep = true,
};

static void claim(const Call *call) {
    char *code = call->host->claim_code;
    const size_t length = strlen(code);
    if (length == 0) {
        notify(call->actor, "This game already has an owner.");
    } else if (strlen(call->argument) != length ||
               sodium_memcmp(call->argument, code, length) != 0) {
        log_write(LOG_WARNING, "%s tried a wrong claim code", entity_name(call->actor));
        notify(call->actor, "That is not the code. The server's log has it.");
    } else {
        *code = '\0';
        account_set_role(call->world, call->actor->being.character->account, ROLE_OWNER);
        report_file(call->world, REPORT_AUDIT, call->actor, "claim, and is now the owner");
        notify(call->actor, "You are now the owner of this game. See 'help staff'.");
    }
}

const Command command_claim = {
    .name = "claim",
    .usage = "CODE",
    .summary = N_("Become the owner of a game that has none, with the code from the server's log."),
    .run = claim,
    .secret = true,
    .while_asleep = true,
};

static void save(const Call *call) {
    notify(call->actor, "Everything is saved as it happens.");
}

const Command command_save = {
    .name = "save",
    .summary = N_("There is no need to: whatever the game has told you is already stored."),
    .run = save,
    .while_asleep = true,
};

static void confirm_password(const Call *call) {
    const PasswordAction action = {.kind = (PasswordActionKind)call->command->variant};
    Listener *listener = call->actor->being.character->listener;
    if (action.kind == PASSWORD_ACTION_DELETE) {
        notify(call->actor,
               "This deletes $1, with all that they carry and have in the bank, the mail, a market "
               "or a corpse. For $2 days the staff can bring them back; after that nobody can.",
               arg_name(call->actor), DELETION_DAYS);
    } else if (*call->argument) {
        notify(call->actor, "Passwords are only taken where they are not shown.");
    }
    buffer_free(&call->actor->being.character->last_line); // it may have a password in it
    listener->confirm_password(listener, action);
}

// Deletes the definition that a builder names or has open; otherwise, the actor's character.
static void delete_something(const Call *call) {
    if (character_role(call->actor) > ROLE_PLAYER &&
        (*call->argument || editor_subject(call->world, call->actor))) {
        call->actor->being.character->passwords_due = 0;
        manage_delete(call);
    } else if (*call->argument) {
        command_show_usage(call);
    } else {
        confirm_password(call);
    }
}

const Command command_password = {
    .name = "password",
    .summary = N_("Change your account's password. You are asked for the old one and the new."),
    .run = confirm_password,
    .while_asleep = true,
    .peaceful = true,
    .secret = true,
    .passwords = 3,
    .variant = PASSWORD_ACTION_CHANGE,
};

const Command command_delete = {
    .name = "delete",
    .summary = N_("Delete this character, after giving your password. For a builder, with "
                  "KIND ID or in the editor, it deletes a definition."),
    .run = delete_something,
    .in_full = true,
    .while_asleep = true,
    .peaceful = true,
    .secret = true,
    .passwords = 1,
    .variant = PASSWORD_ACTION_DELETE,
};
