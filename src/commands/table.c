#include "table.h"

#include "content/skill.h"
#include "rules/channel.h"
#include "rules/skill.h"

#include <string.h>

static const Command *const commands[] = {
#define X(name) &command_##name,
    COMMANDS(X)
#undef X
};

const Commands command_table = {commands, COUNT_OF(commands)};

const Command *command_named(const char *word, Role role) {
    EACH (each, command_table) {
        const Command *command = *each;
        if (command->role <= role &&
            ((*command->name == *word && strcmp(command->name, word) == 0) ||
             (command->alias && *command->alias == *word && strcmp(command->alias, word) == 0))) {
            return command;
        }
    }
    return NULL;
}

static const Command *first_begun(const char *word, Role role, bool late) {
    EACH (each, command_table) {
        const Command *command = *each;
        if (command->role <= role && !command->in_full && command->late == late &&
            strncmp(command->name, word, strlen(word)) == 0) {
            return command;
        }
    }
    return NULL;
}

const Command *command_abbreviated(const char *word, Role role) {
    return first_begun(word, role, false);
}

const Command *command_abbreviated_late(const char *word) {
    return first_begun(word, ROLE_PLAYER, true);
}

const char **command_words(const Content *content, const Entity *actor, Role role) {
    const char **words = NULL;
    EACH (command, command_table) {
        if ((*command)->role == role) {
            arrput(words, (*command)->name);
        }
    }
    EACH_IN (verb, content->verbs) {
        const bool repeated = words && strcmp(arrlast(words), verb->word) == 0;
        const bool foreign =
            verb->skill && !skill_is_craft(verb->skill) && !skill_is_known(actor, verb->skill);
        if (role == ROLE_PLAYER && !repeated && !foreign && !command_named(verb->word, role)) {
            arrput(words, verb->word);
        }
    }
    EACH_IN (channel, content->existing[KIND_CHANNEL]) {
        if (role == ROLE_PLAYER && channel_admits(actor, *channel) &&
            !command_named((*channel)->id, role)) {
            arrput(words, (*channel)->id);
        }
    }
    return words;
}

const char *synonym_meaning(const Content *content, const char *word) {
    EACH (synonym, content->rules->synonyms) {
        if (strcmp(synonym->key, word) == 0) {
            return synonym->command;
        }
    }
    return NULL;
}

// In alphabetical order, a word comes just before those that it abbreviates.
const Verb *verb_named(const Content *content, const char *word, bool abbreviated) {
    size_t first = 0;
    for (size_t end = arrlenu(content->verbs); first < end;) {
        const size_t middle = first + (end - first) / 2;
        if (strcmp(content->verbs[middle].word, word) < 0) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    return first < arrlenu(content->verbs) &&
                   strncmp(content->verbs[first].word, word, strlen(word) + !abbreviated) == 0
               ? &content->verbs[first]
               : NULL;
}

const Command *verb_command(const Definition *skill) {
    return !skill ? &command_action : skill_is_craft(skill) ? &command_attempt : &command_technique;
}

const Definition *social_named(const Content *content, const Definition *area, const char *word) {
    const Definition *own =
        strchr(word, ':') ? NULL : content_find(content, KIND_SOCIAL, area, word);
    if (own) {
        return own;
    }
    const Definition *begun = NULL;
    EACH_IN (social, content->existing[KIND_SOCIAL]) {
        if (strcmp((*social)->id, word) == 0) {
            return *social;
        }
        if (!begun && strncmp((*social)->id, word, strlen(word)) == 0) {
            begun = *social;
        }
    }
    return begun;
}

const Definition *channel_named(const Content *content, const Entity *actor, const char *word,
                                bool abbreviated) {
    const Definition *begun = NULL;
    EACH_IN (channel, content->existing[KIND_CHANNEL]) {
        const bool exact = strcmp((*channel)->id, word) == 0;
        if ((exact ||
             (abbreviated && !begun && strncmp((*channel)->id, word, strlen(word)) == 0)) &&
            channel_admits(actor, *channel)) {
            begun = *channel;
        }
    }
    return begun;
}
