#include "intercept.h"

#include "commands/build/session.h"
#include "commands/table.h"
#include "resolve.h"
#include "rules/programs/event.h"
#include "rules/programs/sleeper.h"
#include "secret.h"
#include "world/beings/character.h"
#include "world/beings/traits.h"

#include <string.h>

static bool is_reserved(const Command *command) {
    return command->role > ROLE_PLAYER || command->secret || command == &command_quit ||
           command == &command_exit;
}

// The word of an array that is just this or, if `begun`, the first that this begins; or NULL.
static const char *find_word(const char *const *words, const char *typed, bool begun) {
    EACH_IN (word, words) {
        if (!strchr(*word, '*') && (begun ? text_begins(*word, typed) : word_means(typed, *word))) {
            return *word;
        }
    }
    return NULL;
}

// Fills in what a line means to the triggers that have these words. False if it is not for them.
static bool read_event(const Call *call, const char *const *words, const char *word, Event *event) {
    const Command *command = call->command;
    // A trigger's whole word comes before what it would be short for.
    const bool is_short =
        command && !word_means(word, call->name) && !command_named(word, ROLE_OWNER) &&
        !command_abbreviated(word, ROLE_PLAYER) && !command_is_confidential(command);
    const char *own = !command || is_short ? find_word(words, word, false) : NULL;
    if (!own && !command) {
        own = find_word(words, word, true);
    }
    if (own || !command) {
        event->command = own ? own : word;
        const bool may_be_staff =
            command_named(word, ROLE_OWNER) && !(own && character_role(call->actor) == ROLE_PLAYER);
        return !may_be_staff && !secret_in(call->world->content, call->line).command;
    }
    const bool by_alias = find_word(words, word, false) && !find_word(words, call->name, false);
    if (!by_alias) {
        event->command = call->name;
        event->text = call->argument;
    }
    event->is_known = true;
    event->must_be_named = command->acting == ACTING_NEVER;
    if (find_word(words, event->command, false)) {
        Entity **items = target_candidates(call, SCOPE_ITEMS);
        event->item = target_pick(call, event->text, items, NULL);
        arrfree(items);
    }
    return !is_reserved(command) && !command_is_confidential(command);
}

bool intercept_command(Call *call, const char *word, const char *argument) {
    Entity *actor = call->actor;
    if (call->forcer || !is_character(actor) || actor->being.posture == POSTURE_SLEEPING) {
        return false;
    }
    const char **words = event_command_words(call->world, actor);
    if (!words) {
        return false;
    }
    call->argument = call_copy(call, call->argument); // a program may take away the exit that it is
    Event event = {EVENT_COMMAND,    actor,           .room = actor->holder,
                   .text = argument, .command = word, .word = word};
    const bool offered =
        read_event(call, words, word, &event) && !traits_have(actor, TRAIT_HELPLESS);
    arrfree(words);
    return offered && event_is_taken(call->world, &event);
}

bool intercept_knows(const Call *call, const char *word) {
    const char **words = event_command_words(call->world, call->actor);
    const bool known = find_word(words, word, false) != NULL;
    arrfree(words);
    return known;
}

// Whether one command of a line is for the game, even while a question is open. A word that is only
// short for one may well be an answer, unless more follows.
static bool is_game_command(const Call *call, const char *line) {
    Call trial = *call;
    trial.line = line;
    trial.skips_actions = true;
    const char *word = *line ? resolve_first_word(&trial) : "";
    const Command *whole = command_named_for(command_original(word), call->actor);
    if (secret_in(call->world->content, line).command ||
        (whole && (is_reserved(whole) || whole == &command_recall))) {
        return true;
    }
    if (!*word || !*trial.argument) {
        return false;
    }
    return json_object_get(call->actor->being.character->aliases, word) ||
           (resolve(&trial, word) && command_is_confidential(trial.command) &&
            (!trial.subject || word_means(word, trial.name)));
}

bool intercept_answer(const Call *call) {
    if (!sleeper_question(call->world, call->actor) || call->actor->being.foe ||
        editor_subject(call->world, call->actor)) {
        return false;
    }
    const char *line = text_trim(call_copy(call, call->line));
    bool answers = *line;
    for (char *rest = call_copy(call, line); rest && answers;) {
        answers = !is_game_command(call, text_trim(strsep(&rest, ";")));
    }
    if (answers) {
        sleeper_answer(call->world, call->actor, line);
    }
    return answers;
}
