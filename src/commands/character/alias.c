// Making, listing and removing aliases. See commands/alias.h for how one is expanded.
#include "commands/alias.h"

#include "commands/secret.h"
#include "commands/table.h"
#include "world/beings/character.h"

#include <string.h>

enum { ALIAS_NAME_LIMIT = 32 };

// Shows the alias of that name, or all of them if it is empty.
static void list_aliases(const Call *call, const char *wanted) {
    json_t *aliases = call->actor->being.character->aliases;
    Buffer screen = {0};
    const char *name = NULL;
    json_t *text = NULL;
    json_object_foreach(aliases, name, text) {
        if (!*wanted || strcmp(name, wanted) == 0) {
            buffer_printf(&screen, "  %s: %s\n", name, json_string_value(text));
        }
    }
    buffer_add(&screen, screen.length > 0 ? ""
                        : *wanted         ? translate("You have no such alias.")
                                          : translate("You have no aliases."));
    notify_screen(call->actor, &screen);
}

static void alias(const Call *call) {
    const json_t *aliases = call->actor->being.character->aliases;
    const char *text = call->argument;
    const char *word = call_lower(call, call_next_word(call, &text));
    const Secret secret = secret_in(call->world->content, call->line);
    if (!*text) {
        list_aliases(call, word);
    } else if (secret.command == &command_password && call->line[secret.shown]) {
        notify(call->actor, "An alias can't give a password, so nothing may follow 'password'.");
    } else if (strcmp(word, command_alias.name) == 0 || strcmp(word, command_unalias.name) == 0 ||
               strcmp(word, "!") == 0) {
        notify(call->actor, "You will need '$1' as it is.", word);
    } else if (strlen(word) > ALIAS_NAME_LIMIT || strlen(text) > ALIAS_TEXT_LIMIT) {
        notify(call->actor, "An alias's name can be $1 bytes long, and its text $2.",
               ALIAS_NAME_LIMIT, ALIAS_TEXT_LIMIT);
    } else if (json_object_size(aliases) >= ALIAS_LIMIT && !json_object_get(aliases, word)) {
        notify(call->actor, "You can have no more than $1 aliases.", ALIAS_LIMIT);
    } else {
        character_set_alias(call->world, call->actor, word, text);
        notify(call->actor, "The alias '$1' now stands for: $2", word, arg_verbatim(text));
    }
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
    const char *rest = call->argument;
    const char *name = call_lower(call, call_next_word(call, &rest));
    if (json_object_get(call->actor->being.character->aliases, name)) {
        character_set_alias(call->world, call->actor, name, NULL);
        notify(call->actor, "The alias '$1' is gone.", name);
    } else {
        list_aliases(call, name);
    }
}

const Command command_unalias = {
    .name = "unalias",
    .usage = "NAME",
    .summary = N_("Remove an alias."),
    .run = unalias,
    .while_asleep = true,
};
