// A word typed whole wins over one abbreviated. Within each of those, the order is: the table's
// commands, the room's named exits, and the verbs of crafts and actions.
#include "alias.h"
#include "base/nearest.h"
#include "base/text.h"
#include "table.h"
#include "world/holding.h"

#include <ctype.h>
#include <string.h>

void command_show_usage(const Call *call) {
    notify(call->actor, "Usage: %s %s", call->name, call->command->usage);
}

static const Exit *named_exit(const Entity *actor, const char *word, bool abbreviated) {
    EACH (exit, as_room(actor->holder->definition)->exits) {
        if (exit->direction == DIRECTION_NONE &&
            strncmp(exit->key, word, strlen(word) + !abbreviated) == 0) {
            return exit;
        }
    }
    return NULL;
}

static bool resolve(Call *call, const char *word, bool abbreviated) {
    const Role role = character_role(call->actor);
    call->command = abbreviated ? command_abbreviated(word, role) : command_named(word, role);
    if (call->command) {
        call->name = call->command->name;
        return true;
    }
    const Exit *exit = named_exit(call->actor, word, abbreviated);
    const Verb *verb = verb_named(call->world->content, word, abbreviated);
    if (exit) {
        call->command = &command_go;
        call->name = command_go.name;
        call->argument = exit->key;
    } else if (verb) {
        call->command = verb->craft ? &command_craft : &command_action;
        call->name = verb->word;
    }
    return exit || verb;
}

static void refuse_unknown(const Call *call, const char *word) {
    const Role role = character_role(call->actor);
    if (command_named(word, ROLE_OWNER)) {
        notify(call->actor, "You can't do that: '%s' is for staff of a higher role.", word);
        return;
    }
    Nearest nearest = {.wanted = word};
    EACH (each, command_table) {
        const Command *command = *each;
        if (command->role <= role && text_starts_with(command->name, word)) {
            notify(call->actor, "To %s, type the whole word.", command->name);
            return;
        }
        if (command->role <= role) {
            nearest_offer(&nearest, command->name);
        }
    }
    EACH_IN (verb, call->world->content->verbs) {
        nearest_offer(&nearest, verb->word);
    }
    notify(call->actor, "Huh? There is no command '%s'%s", word,
           nearest.best ? nearest_hint(&nearest) : "; 'commands' lists them.");
}

static void run(Call *call) {
    const Command *command = call->command;
    if (call->actor->being.bearing.posture == POSTURE_SLEEPING && !command->while_asleep &&
        command->role == ROLE_PLAYER) {
        notify(call->actor, "You are asleep; 'wake' first.");
        return;
    }
    if (command->usage && *command->usage != '[' && !*call->argument) {
        command_show_usage(call);
        return;
    }
    if (command->target) {
        call->targets = target_find(call->actor, call->argument, command->target);
    }
    if (!command->target || call->targets) {
        command->run(call);
    }
    arrfree(call->targets);
}

static void run_line(Call call, const char *line) {
    char *copy = memory_copy_text(line);
    const char *rest = text_trim(copy);
    Buffer typed = {0};
    Buffer word = {0};
    if (ispunct((unsigned char)*rest)) {
        buffer_add_byte(&typed, *rest);
        rest = text_skip_spaces(rest + 1);
    } else {
        text_next_word(&rest, &typed);
    }
    text_add_lower(&word, buffer_text(&typed));

    call.argument = rest;
    if (word.length == 0) {
        // A blank line only asks for the prompt.
    } else if (resolve(&call, word.bytes, false) || resolve(&call, word.bytes, true)) {
        run(&call);
    } else {
        refuse_unknown(&call, word.bytes);
    }
    buffer_free(&typed);
    buffer_free(&word);
    free(copy);
}

// What the line stands for: itself, or for "!" the one before; NULL if there was none.
static const char *recall(Character *character, const char *line) {
    const char *start = text_skip_spaces(line);
    if (*start == '!' && !*text_skip_spaces(start + 1)) {
        return character->last_line.bytes;
    }
    if (*start) {
        buffer_consume(&character->last_line, character->last_line.length);
        buffer_add(&character->last_line, line);
    }
    return line;
}

// A command takes time in proportion to the items at hand, so among thousands it counts for more.
static int crowding(const Entity *actor) {
    enum { ITEMS_PER_STEP = 1000 };
    return (int)((holding_items(actor, COLLECTION_CARRIED).count +
                  holding_items(actor->holder, COLLECTION_CARRIED).count) /
                 ITEMS_PER_STEP);
}

int dispatch(World *world, Host *host, Entity *actor, const char *line) {
    Character *character = actor->being.character;
    Buffer lines = {0};
    Error error = {"There is nothing to repeat yet."};
    int steps = 0;
    line = recall(character, line);
    if (!line || !alias_expand(character->aliases, line, &lines, &error)) {
        buffer_truncate(&lines, 0);
        notify(actor, "%s", error.text);
    }
    for (size_t at = 0; at < lines.length && actor->listed; at += strlen(lines.bytes + at) + 1) {
        if (steps >= STEPS_PER_LINE) {
            notify(actor, "That is as much as one line can do, so the rest is left.");
            break;
        }
        steps += 1 + crowding(actor);
        run_line((Call){.world = world, .host = host, .actor = actor, .steps = &steps},
                 lines.bytes + at);
    }
    buffer_free(&lines);
    return steps > 0 ? steps : 1;
}
