#include "chain.h"

#include "commands/build/session.h"
#include "features/feature.h"
#include "intercept.h"
#include "resolve.h"
#include "world/beings/character.h"

#include <string.h>

bool lines_are_captured(const Call *call) {
    EACH_FEATURE (feature, takes_lines) {
        if (feature->takes_lines(call->actor)) {
            return true;
        }
    }
    return editor_subject(call->world, call->actor) != NULL;
}

// Whether a semicolon after this command is part of it.
static bool takes_the_rest(const Call *call, const char *command, bool first) {
    if (!*command) {
        return first;
    }
    if (direction_typed(command) != DIRECTION_NONE) {
        return false;
    }
    if (lines_are_captured(call)) {
        return true;
    }
    Call trial = *call;
    trial.line = command;
    const char *word = resolve_first_word(&trial);
    if (json_object_get(call->actor->being.character->aliases, word)) {
        return *trial.argument;
    }
    // An item's verb takes no text, and finding whether one is meant is too slow to do for a whole
    // line.
    Call quick = trial;
    quick.skips_actions = true;
    if (resolve(&quick, word) && !command_takes_text(quick.command)) {
        return false;
    }
    if (!resolve(&trial, word)) {
        return (first || *trial.argument) && !intercept_knows(call, word);
    }
    return command_takes_text(trial.command);
}

const char **chain_split(const Call *call, const char *line) {
    const char **commands = NULL;
    for (const char *end = NULL; (end = strchr(line, ';')) && arrlenu(commands) <= STEPS_PER_LINE;
         line = end + 1) {
        const char *command = text_trim(call_copy_range(call, line, end));
        if (takes_the_rest(call, command, !commands)) {
            break;
        }
        if (*command) {
            arrput(commands, command);
        }
    }
    if (!commands || *text_skip_spaces(line)) {
        arrput(commands, line);
    }
    return commands;
}
