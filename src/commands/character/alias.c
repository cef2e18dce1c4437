#include "commands/alias.h"

#include "base/text.h"
#include "commands/secret.h"
#include "commands/table.h"
#include "world/beings/character.h"
#include "world/message.h"

#include <string.h>

enum { ALIAS_NAME_LIMIT = 32 };

static json_t *aliases_of(const Call *call) {
    return call->actor->being.character->aliases;
}

// Reads the first word of the argument in lower case, and returns the rest.
static const char *read_name(const Call *call, Buffer *name) {
    Buffer word = {0};
    const char *rest = call->argument;
    text_next_word(&rest, &word);
    text_add_lower(name, buffer_text(&word));
    buffer_free(&word);
    return rest;
}

// All of them, if `wanted` is empty.
static void list_aliases(const Call *call, const char *wanted) {
    Buffer screen = {0};
    const char *name = NULL;
    json_t *text = NULL;
    json_object_foreach(aliases_of(call), name, text) {
        if (!*wanted || strcmp(name, wanted) == 0) {
            buffer_printf(&screen, "  %s: %s\n", name, json_string_value(text));
        }
    }
    buffer_add(&screen, screen.length > 0 ? ""
                        : *wanted         ? N_("You have no such alias.")
                                          : N_("You have no aliases."));
    notify_screen(call->actor, &screen);
}

static void alias(const Call *call) {
    Buffer name = {0};
    const char *text = read_name(call, &name);
    const char *word = buffer_text(&name);
    const Secret secret = secret_in(call->world->content, call->line);
    if (!*text) {
        list_aliases(call, word);
    } else if (secret.command == &command_password && call->line[secret.shown]) {
        notify(call->actor, "An alias can't give a password, so nothing may follow 'password'.");
    } else if (strcmp(word, command_alias.name) == 0 || strcmp(word, command_unalias.name) == 0 ||
               strcmp(word, "!") == 0) {
        notify(call->actor, "You will need '$1' as it is.", word);
    } else if (name.length > ALIAS_NAME_LIMIT || strlen(text) > ALIAS_TEXT_LIMIT) {
        notify(call->actor, "An alias's name can be $1 bytes long, and its text $2.",
               ALIAS_NAME_LIMIT, ALIAS_TEXT_LIMIT);
    } else if (json_object_size(aliases_of(call)) >= ALIAS_LIMIT &&
               !json_object_get(aliases_of(call), word)) {
        notify(call->actor, "You can have no more than $1 aliases.", ALIAS_LIMIT);
    } else {
        character_set_alias(call->world, call->actor, word, text);
        notify(call->actor, "The alias '$1' now stands for: $2", word, text);
    }
    buffer_free(&name);
}

const Command command_alias = {
    .name = "alias",
    .usage = "[NAME [TEXT]]",
    .summary = N_("List your aliases, or make a word stand for other commands."),
    .run = alias,
    .relays = true,
    .while_asleep = true,
};

static void unalias(const Call *call) {
    Buffer name = {0};
    read_name(call, &name);
    if (json_object_get(aliases_of(call), name.bytes)) {
        character_set_alias(call->world, call->actor, name.bytes, NULL);
        notify(call->actor, "The alias '$1' is gone.", name.bytes);
    } else {
        list_aliases(call, name.bytes);
    }
    buffer_free(&name);
}

const Command command_unalias = {
    .name = "unalias",
    .usage = "NAME",
    .summary = N_("Remove an alias."),
    .run = unalias,
    .while_asleep = true,
};
