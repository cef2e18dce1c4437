#include "commands/table.h"

#include "content/kinds/skill.h"
#include "features/feature.h"
#include "rules/beings/skill.h"
#include "world/beings/character.h"
#include "world/beings/permit.h"

#include <assert.h>
#include <sys/param.h>

// The abbreviations that are promised, whatever commands are added. Each also stands for the longer
// starts of its command. The first that fits is taken.
// clang-format off
static const struct {
    const char *shortest;
    const char *command;
} abbreviations[] = {
    {"n", "north"}, {"e", "east"}, {"s", "south"}, {"w", "west"},
    {"u", "up"}, {"d", "down"}, {"c", "cast"}, {"g", "get"},
    {"h", "help"}, {"i", "inventory"}, {"k", "kill"}, {"l", "look"},
    {"t", "tell"}, {"b", "buy"}, {"f", "follow"}, {"r", "rest"},
    {"as", "assist"}, {"cl", "close"}, {"con", "consider"}, {"dr", "drink"},
    {"eq", "equipment"}, {"ex", "exits"}, {"fl", "flee"}, {"gr", "group"},
    {"gt", "gtell"}, {"li", "list"}, {"op", "open"}, {"sa", "say"},
    {"sc", "score"}, {"sk", "skills"}, {"sl", "sleep"}, {"st", "stand"},
    {"vis", "visible"}, {"wh", "who"}, {"wi", "wield"}, {"got", "goto"}, {"holy", "holylight"},
    {"med", "medit"}, {"oed", "oedit"}, {"pur", "purge"}, {"red", "redit"},
    {"sno", "snoop"}, {"tran", "transfer"}, {"zres", "zreset"},
};
// clang-format on

// These are filled in at their first use, and last as long as the program.
static const Command **commands; // an array
static Table commands_by_name;

Commands command_table(void) {
    if (!commands) {
        EACH_FEATURE (feature, commands) {
            EACH_LISTED (command, feature->commands) {
                arrput(commands, *command);
            }
        }
        EACH_IN (command, commands) {
            assert(!table_get(&commands_by_name, (*command)->name));
            table_put(&commands_by_name, (*command)->name, command);
            if ((*command)->alias) {
                table_put(&commands_by_name, (*command)->alias, command);
            }
        }
    }
    return (Commands){commands, arrlenu(commands)};
}

const Command *command_named(const char *word, Role role) {
    command_table();
    const Command *const *command = table_get(&commands_by_name, word);
    return command && (*command)->role <= role ? *command : NULL;
}

const Command *command_named_for(const char *word, const Entity *actor) {
    const Command *command = command_named(word, ROLE_OWNER);
    return command && (command->role <= character_role(actor) ||
                       permit_allows(actor, command->name, command->role))
               ? command
               : NULL;
}

// A command that someone has been given is listed with those of their own role.
static bool is_listed_under(const Entity *actor, Role role, const char *word,
                            const Command *command) {
    return MIN(command->role, character_role(actor)) == role &&
           permit_allows(actor, word, command->role);
}

static bool begins(const char *name, const char *word) {
    return strncmp(name, word, strlen(word)) == 0;
}

const char *command_abbreviated(const char *word, Role role) {
    EACH_OF (each, abbreviations, COUNT_OF(abbreviations)) {
        if (begins(word, each->shortest) && begins(each->command, word) &&
            command_named(each->command, role)) {
            return each->command;
        }
    }
    return NULL;
}

const Command *command_begun(const char *word, Role role) {
    const Command *shortest = NULL;
    EACH (each, command_table()) {
        if ((*each)->role <= role && begins((*each)->name, word) &&
            (!shortest || strlen((*each)->name) < strlen(shortest->name))) {
            shortest = *each;
        }
    }
    return shortest;
}

Word *feature_words(const Content *content, const Entity *actor) {
    Word *words = NULL;
    FEATURES_CALL(add_words, content, actor, &words);
    return words;
}

Word feature_word_named(const Content *content, const Entity *actor, const char *text) {
    Word *words = feature_words(content, actor);
    Word named = {0};
    EACH_IN (word, words) {
        if (strcmp(word->text, text) == 0) {
            named = *word;
        }
    }
    arrfree(words);
    return named;
}

const char **command_words(const Content *content, const Entity *actor, Role role) {
    const char **words = NULL;
    EACH (command, command_table()) {
        if (is_listed_under(actor, role, (*command)->name, *command)) {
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
    Word *others = feature_words(content, actor);
    EACH_IN (other, others) {
        if (is_listed_under(actor, role, other->text, other->command) &&
            !command_named(other->text, role)) {
            arrput(words, other->text);
        }
    }
    arrfree(others);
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

const Verb *verb_named(const Content *content, const char *word) {
    size_t first = 0;
    for (size_t end = arrlenu(content->verbs); first < end;) {
        const size_t middle = first + (end - first) / 2;
        if (strcmp(content->verbs[middle].word, word) < 0) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    return first < arrlenu(content->verbs) && strcmp(content->verbs[first].word, word) == 0
               ? &content->verbs[first]
               : NULL;
}

const Command *verb_command(const Definition *skill) {
    EACH_FEATURE (feature, skill_command) {
        const Command *command = skill ? feature->skill_command(skill) : NULL;
        if (command) {
            return command;
        }
    }
    return &command_action;
}

const Definition *social_named(const Content *content, const Definition *area, const char *word) {
    const Definition *own =
        strchr(word, ':') ? NULL : content_find(content, KIND_SOCIAL, area, word);
    if (own) {
        return own;
    }
    EACH_IN (social, content_all(content, KIND_SOCIAL)) {
        if (strcmp((*social)->id, word) == 0) {
            return *social;
        }
    }
    return NULL;
}

const char *command_original(const char *word) {
    const char *const *meanings = command_named(word, ROLE_OWNER) ? NULL : word_meanings(word);
    EACH_IN (meaning, meanings) {
        if (command_named(*meaning, ROLE_OWNER)) {
            return *meaning;
        }
    }
    return word;
}
