#include "content/item.h"
#include "content/recipe.h"
#include "table.h"

// These are warnings, so that a command added to the server never keeps an old area from loading.

static void check_crafts(const Content *content, Findings *findings) {
    EACH_IN (skill, content->existing[KIND_SKILL]) {
        if (command_named(as_skill(*skill)->verb, ROLE_OWNER)) {
            findings_report(findings, SEVERITY_WARNING, *skill, "verb",
                            "'%s' is already a command, so the craft cannot be typed",
                            as_skill(*skill)->verb);
        }
    }
}

static void check_actions(const Content *content, Findings *findings) {
    EACH_IN (item, content->existing[KIND_ITEM]) {
        EACH (action, as_item(*item)->actions) {
            const Command *command = command_named(action->key, ROLE_OWNER);
            if (command && !command->performs_action) {
                findings_report(findings, SEVERITY_WARNING, *item, "actions",
                                "'%s' is already a command, so the action cannot be typed",
                                action->key);
            }
        }
    }
}

static void check_exits(const Content *content, Findings *findings) {
    EACH_IN (room, content->existing[KIND_ROOM]) {
        EACH (exit, as_room(*room)->exits) {
            if (exit->direction == DIRECTION_NONE && command_named(exit->key, ROLE_PLAYER)) {
                findings_report(findings, SEVERITY_WARNING, *room, "exits",
                                "'%s' is already a command, so the exit needs 'go %s'", exit->key,
                                exit->key);
            }
        }
    }
}

void commands_add_checks(Content *content) {
    content_add_check(content, check_crafts);
    content_add_check(content, check_actions);
    content_add_check(content, check_exits);
}
