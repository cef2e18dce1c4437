#include "commands/command.h"

#include "base/text.h"
#include "world/beings/character.h"
#include "world/message.h"

void command_show_usage(const Call *call) {
    notify(call->actor, "Usage: $1 $2", call->name,
           call->command->usage ? call->command->usage : "");
}

int command_take_verb(const Call *call, const char *const *verbs, const char **rest) {
    Buffer word = {0};
    *rest = call->argument;
    text_next_word(rest, &word);
    const int verb = text_index(verbs, buffer_text(&word));
    if (verb < 0) {
        *rest = call->argument;
    }
    buffer_free(&word);
    return verb;
}

bool command_is_sanctioned(const Call *call, SanctionKind kind) {
    const Character *character = call->actor->being.character;
    Sanction sanction;
    Error error;
    if (!character || !sanction_binds(call->world, kind, character->account, &sanction)) {
        return false;
    }
    sanction_refuse(&sanction, &error);
    notify(call->actor, "$1", error.text);
    return true;
}

bool command_is_muted(const Call *call) {
    return command_is_sanctioned(call, SANCTION_MUTE);
}

void command_delegate(const Call *call, const Command *command) {
    Call delegated = *call;
    delegated.command = command;
    command->run(&delegated);
}
