#include "checks.h"

#include "commands/table.h"
#include "content/kinds/skill.h"

#include <string.h>

void check_verb(const Content *content, const Definition *skill, Findings *findings) {
    const char *word = as_skill(skill)->verb;
    if (command_named(word, ROLE_PLAYER) || command_abbreviated(word, ROLE_PLAYER)) {
        findings_report(findings, SEVERITY_WARNING, skill, "verb",
                        "'%s' is also a command, so one will hide the other", word);
    }
    const Verb *verb = *word ? verb_named(content, word) : NULL;
    const Verb *next =
        verb && verb + 1 < content->verbs + arrlenu(content->verbs) ? verb + 1 : NULL;
    if (next && verb->skill == skill && next->skill && strcmp(word, next->word) == 0) {
        findings_report(findings, SEVERITY_WARNING, skill, "verb",
                        "'%s' is also the verb of %s, which this hides from whoever knows both",
                        word, next->skill->key);
    }
}

void check_exits(const Content *content, const Definition *room, Findings *findings) {
    (void)content;
    EACH (exit, as_room(room)->exits) {
        const Command *command = command_named(exit->key, ROLE_PLAYER);
        if (exit->direction == DIRECTION_NONE && command && strcmp(command->name, exit->key) == 0) {
            findings_report(findings, SEVERITY_WARNING, room, "exits",
                            "'%s' is also a command, so one will hide the other; 'go %s' "
                            "always takes the exit",
                            exit->key, exit->key);
        }
    }
}

void check_social(const Content *content, const Definition *social, Findings *findings) {
    const char *word = social->id;
    if (command_named(word, ROLE_PLAYER) || verb_named(content, word)) {
        findings_report(findings, SEVERITY_WARNING, social, "",
                        "cannot be typed, as '%s' is a command", word);
    } else if (!*as_social(social)->alone && !*as_social(social)->at &&
               !*as_social(social)->actor_alone && !*as_social(social)->actor_at) {
        findings_report(findings, SEVERITY_WARNING, social, "alone",
                        "does nothing until it has this or `at`");
    }
}

void check_synonyms(const Content *content, const Definition *rules, Findings *findings) {
    EACH (synonym, ((const Rules *)rules->data)->synonyms) {
        if (!command_named(synonym->command, ROLE_OWNER) &&
            !verb_named(content, synonym->command) &&
            !feature_word_named(content, NULL, synonym->command).command) {
            findings_report(findings, SEVERITY_WARNING, rules, "synonyms",
                            "'%s' stands for '%s', which is no command or channel", synonym->key,
                            synonym->command);
        }
    }
}
