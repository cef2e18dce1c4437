#include "secret.h"

#include "alias.h"
#include "base/nearest.h"
#include "chain.h"
#include "commands/table.h"
#include "resolve.h"
#include "world/beings/character.h"

#include <ctype.h>
#include <string.h>

// Returns a command with passwords in it, one of whose translations a word is short for; or NULL.
static const Command *secret_command_begun(const char *word) {
    if (!language_now || !*word || word_meanings(word) || command_abbreviated(word, ROLE_PLAYER)) {
        return NULL;
    }
    EACH (each, command_table()) {
        for (const char *const *typed = word_translations((*each)->name); *typed; typed++) {
            if (((*each)->secret || (*each)->relays) && text_begins(*typed, word)) {
                return *each;
            }
        }
    }
    return NULL;
}

static const Command *command_meant(const Content *content, const char *typed, size_t length) {
    Buffer copy = {0};
    Buffer word = {0};
    buffer_append(&copy, typed, length);
    text_add_lower(&word, buffer_text(&copy));
    const char *lower = buffer_text(&word);
    const char *meaning = synonym_meaning(content, lower);
    const Command *command = command_named(command_original(lower), ROLE_OWNER);
    if (!command) {
        command = secret_command_begun(lower);
    }
    if (!command && *lower) {
        const char *promised = command_abbreviated(lower, ROLE_OWNER);
        command = promised ? command_named(promised, ROLE_OWNER) : command_begun(lower, ROLE_OWNER);
    }
    if (!command && meaning) {
        command = command_named(meaning, ROLE_OWNER);
    }
    Nearest nearest = {.wanted = lower};
    nearest_offer(&nearest, command_password.name);
    for (const char *const *typed_as = word_translations(command_password.name); *typed_as;
         typed_as++) {
        nearest_offer(&nearest, *typed_as);
    }
    if (!command && (nearest.best || strcmp(lower, "passwd") == 0)) {
        command = &command_password;
    }

    buffer_free(&copy);
    buffer_free(&word);
    return command;
}

// What is relayed may be an alias's text, whose commands have ";" between them.
Secret secret_in(const Content *content, const char *line) {
    bool relayed = false;
    for (const char *word = text_skip_spaces(line); *word;) {
        const char *end = word + strcspn(word, " ;");
        const Command *command = command_meant(content, word, (size_t)(end - word));
        if (command && command->secret) {
            return (Secret){command, *text_skip_spaces(end) ? (size_t)(end - line) : strlen(line)};
        }
        if (command && command->relays) {
            relayed = true;
            word = text_skip_spaces(strchrnul(text_skip_spaces(end), ' '));
        } else if (relayed && strchr(end, ';')) {
            word = text_skip_spaces(strchr(end, ';') + 1);
        } else {
            break;
        }
    }
    return (Secret){NULL, strlen(line)};
}

// Staff name an account or a definition after their own secret commands.
static size_t length_to_show(const Content *content, const Entity *actor, const char *line) {
    const Secret secret = secret_in(content, line);
    const bool harmless = character_role(actor) > ROLE_PLAYER &&
                          secret.command != &command_password && secret.command != &command_claim;
    return harmless ? strlen(line) : secret.shown;
}

size_t dispatch_public_length(const World *world, const Entity *actor, const char *line) {
    const Character *character = actor->being.character;
    if (character->editor.writing) {
        return strlen(line);
    }
    Buffer word = {0};
    Buffer lines = {0};
    const char *rest = line;
    text_next_word(&rest, &word);
    // A client that logs in by itself may do so when the player is in the game already.
    const char *const logins[] = {"connect", "create", entity_name(actor), NULL};
    bool secret = word_index(logins, buffer_text(&word)) >= 0;
    char *copy = memory_copy_text(line);
    const char **chained = NULL;
    for (char *unread = copy, *command = NULL; (command = strsep(&unread, ";"));) {
        arrput(chained, command);
    }
    alias_expand(character->aliases, chained, &lines, &(Error){{0}});
    arrfree(chained);
    free(copy);
    for (size_t at = 0; !secret && at < lines.length; at += strlen(lines.bytes + at) + 1) {
        const char *each = lines.bytes + at;
        secret =
            strcmp(each, line) != 0 && length_to_show(world->content, actor, each) < strlen(each);
    }
    const size_t first = (size_t)(text_skip_spaces(line) - line) + word.length;
    buffer_free(&word);
    buffer_free(&lines);
    return secret && *rest ? first : length_to_show(world->content, actor, line);
}

bool dispatch_is_plainly_command(const char *line) {
    Buffer typed = {0};
    Buffer word = {0};
    text_next_word(&line, &typed);
    text_add_lower(&word, buffer_text(&typed));
    const Command *command = command_named(buffer_text(&word), ROLE_OWNER);
    buffer_free(&typed);
    buffer_free(&word);
    return command && (!*line || (command->secret && command->role > ROLE_PLAYER));
}

bool dispatch_knows(World *world, Entity *actor, const char *line) {
    const Character *character = actor->being.character;
    line = text_skip_spaces(line);
    Call call = {world, .actor = actor, .argument = line};
    if (character->editor.writing || lines_are_captured(&call)) {
        return true;
    }
    if (ispunct((unsigned char)*line)) {
        return strchr(line, ' ') != NULL;
    }
    const char *word = call_lower(&call, call_next_word(&call, &call.argument));
    return !*word || command_named(word, ROLE_OWNER) || json_object_get(character->aliases, word) ||
           resolve(&call, word);
}
