// Words that content has which something else would get. These are warnings, so that a command
// added to the server never keeps an old area from loading.
#include "content/skill.h"
#include "content/tutorial.h"
#include "table.h"

#include <string.h>

static void check_skill(const Content *content, const Definition *skill, Findings *findings) {
    const char *word = as_skill(skill)->verb;
    if (command_named(word, ROLE_PLAYER) || (*word && command_abbreviated(word, ROLE_PLAYER))) {
        findings_report(findings, SEVERITY_WARNING, skill, "verb",
                        "'%s' is also a command, so one will hide the other", word);
    }
    const Verb *verb = *word ? verb_named(content, word, false) : NULL;
    const Verb *next =
        verb && verb + 1 < content->verbs + arrlenu(content->verbs) ? verb + 1 : NULL;
    if (next && verb->skill == skill && next->skill && strcmp(word, next->word) == 0) {
        findings_report(findings, SEVERITY_WARNING, skill, "verb",
                        "'%s' is also the verb of %s, which this hides from whoever knows both",
                        word, next->skill->key);
    }
}

static void check_exits(const Content *content, const Definition *room, Findings *findings) {
    (void)content;
    EACH (exit, as_room(room)->exits) {
        const Command *command =
            exit->direction == DIRECTION_NONE ? command_named(exit->key, ROLE_PLAYER) : NULL;
        if (command && (!command->late || strcmp(command->name, exit->key) == 0)) {
            findings_report(findings, SEVERITY_WARNING, room, "exits",
                            "'%s' is also a command, so one will hide the other; 'go %s' "
                            "always takes the exit",
                            exit->key, exit->key);
        }
    }
}

static void check_social(const Content *content, const Definition *social, Findings *findings) {
    const char *word = social->id;
    const Command *command = command_named(word, ROLE_PLAYER);
    if (!command) {
        command = command_abbreviated(word, ROLE_PLAYER);
    }
    const Verb *verb = verb_named(content, word, true);
    if (command || verb) {
        findings_report(findings, SEVERITY_WARNING, social, "", "cannot be typed, as '%s' means %s",
                        word, command ? command->name : verb->word);
    } else if (!*as_social(social)->alone && !*as_social(social)->at &&
               !*as_social(social)->actor_alone && !*as_social(social)->actor_at) {
        findings_report(findings, SEVERITY_WARNING, social, "alone",
                        "does nothing until it has this or `at`");
    }
}

static void check_channel(const Content *content, const Definition *channel, Findings *findings) {
    const Command *command = command_named(channel->id, ROLE_OWNER);
    if ((command && command != &command_gossip) || verb_named(content, channel->id, false)) {
        findings_report(findings, SEVERITY_WARNING, channel, "",
                        "cannot be typed, as '%s' is a command", channel->id);
    }
}

static void check_tutorial(const Content *content, const Definition *tutorial, Findings *findings) {
    EACH (exercise, as_tutorial(tutorial)->exercises) {
        const Command *command =
            exercise->which == PROOF_COMMAND ? command_named(exercise->command, ROLE_PLAYER) : NULL;
        if (exercise->which == PROOF_COMMAND &&
            !(command ? strcmp(command->name, exercise->command) == 0
                      : verb_named(content, exercise->command, false) != NULL)) {
            findings_report(
                findings, SEVERITY_WARNING, tutorial, "exercises",
                "'%s' cannot be passed, as '%s' is not the full name of a player's command",
                exercise->key, exercise->command);
        }
    }
}

static void check_synonyms(const Content *content, const Definition *rules, Findings *findings) {
    EACH (synonym, ((const Rules *)rules->data)->synonyms) {
        if (!command_named(synonym->command, ROLE_OWNER) &&
            !verb_named(content, synonym->command, false) &&
            !content_find(content, KIND_CHANNEL, NULL, synonym->command)) {
            findings_report(findings, SEVERITY_WARNING, rules, "synonyms",
                            "'%s' stands for '%s', which is no command or channel", synonym->key,
                            synonym->command);
        }
    }
}

void commands_add_checks(Content *content) {
    content_add_definition_check(content, KIND_RULES, check_synonyms);
    content_add_definition_check(content, KIND_SKILL, check_skill);
    content_add_definition_check(content, KIND_ROOM, check_exits);
    content_add_definition_check(content, KIND_SOCIAL, check_social);
    content_add_definition_check(content, KIND_CHANNEL, check_channel);
    content_add_definition_check(content, KIND_TUTORIAL, check_tutorial);
}
