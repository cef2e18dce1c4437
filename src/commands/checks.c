// Words that content has which something else would get. These are warnings, so that a command
// added to the server never keeps an old area from loading.
#include "content/room.h"
#include "content/skill.h"
#include "table.h"

#include <string.h>

static void check_skills(const Content *content, Findings *findings) {
    EACH_IN (verb, content->verbs) {
        const Verb *next = verb + 1 < content->verbs + arrlenu(content->verbs) ? verb + 1 : NULL;
        if (verb->skill && command_named(verb->word, ROLE_OWNER)) {
            findings_report(findings, SEVERITY_WARNING, verb->skill, "verb",
                            "'%s' is also a command, so one will hide the other", verb->word);
        } else if (verb->skill && next && next->skill && strcmp(verb->word, next->word) == 0) {
            findings_report(findings, SEVERITY_WARNING, verb->skill, "verb",
                            "'%s' is also the verb of %s, which this hides from whoever knows both",
                            verb->word, next->skill->key);
        }
    }
}

static void check_exits(const Content *content, Findings *findings) {
    EACH_IN (room, content->existing[KIND_ROOM]) {
        EACH (exit, as_room(*room)->exits) {
            if (exit->direction == DIRECTION_NONE && command_named(exit->key, ROLE_PLAYER)) {
                findings_report(findings, SEVERITY_WARNING, *room, "exits",
                                "'%s' is also a command, so one will hide the other; 'go %s' "
                                "always takes the exit",
                                exit->key, exit->key);
            }
        }
    }
}

static void check_socials(const Content *content, Findings *findings) {
    EACH_IN (social, content->existing[KIND_SOCIAL]) {
        const char *word = (*social)->id;
        const Command *command = command_named(word, ROLE_PLAYER);
        command = command ? command : command_abbreviated(word, ROLE_PLAYER);
        const Verb *verb = verb_named(content, word, true);
        if (command || verb) {
            findings_report(findings, SEVERITY_WARNING, *social, "",
                            "cannot be typed, as '%s' means %s", word,
                            command ? command->name : verb->word);
        } else if (!*as_social(*social)->alone && !*as_social(*social)->at) {
            findings_report(findings, SEVERITY_ERROR, *social, "alone",
                            "is required, unless there is `at`");
        }
    }
}

void commands_add_checks(Content *content) {
    content_add_check(content, check_skills);
    content_add_check(content, check_exits);
    content_add_check(content, check_socials);
}
