#include "resolve.h"

#include "base/text.h"
#include "commands/build/editor.h"
#include "commands/player/action.h"
#include "commands/player/help.h"
#include "content/skill.h"
#include "rules/draft.h"
#include "rules/skill.h"
#include "table.h"
#include "world/character.h"
#include "world/message.h"

static const Exit *named_exit(const Entity *actor, const char *word, bool abbreviated) {
    EACH (exit, as_room(actor->holder->definition)->exits) {
        if (exit->direction == DIRECTION_NONE &&
            strncmp(exit->key, word, strlen(word) + !abbreviated) == 0) {
            return exit;
        }
    }
    return NULL;
}

// Of all that goes by a verb's word, and `command` if that does too. NULL if it is only a draft's.
static const Command *choose_meaning(Call *call, const Verb *first, const Command *command) {
    const Verb *end = call->world->content->verbs + arrlenu(call->world->content->verbs);
    const Definition *known = NULL;
    for (const Verb *verb = first; verb < end && strcmp(verb->word, first->word) == 0; verb++) {
        if (!verb->skill && action_is_meant(call, verb->word)) {
            return &command_action;
        }
        if (!known && skill_is_known(call->actor, verb->skill)) {
            known = verb->skill;
        }
    }
    call->subject = known ? known : first->skill;
    return known                                               ? verb_command(known)
           : command || draft_hides(call->actor, first->skill) ? command
                                                               : verb_command(first->skill);
}

// What the actor can use comes before a craft that they have yet to learn.
static const Verb *verb_abbreviated(const Call *call, const char *word) {
    const Verb *unlearnt = NULL;
    EACH_IN (verb, call->world->content->verbs) {
        if (strncmp(verb->word, word, strlen(word)) != 0) {
            continue;
        }
        if (!verb->skill || skill_is_known(call->actor, verb->skill)) {
            return verb;
        }
        if (!unlearnt && skill_is_craft(verb->skill) && !draft_hides(call->actor, verb->skill)) {
            unlearnt = verb;
        }
    }
    return unlearnt;
}

static bool resolve_command(Call *call, const char *word, bool abbreviated) {
    const Role role = character_role(call->actor);
    const Command *command =
        abbreviated ? command_abbreviated(word, role) : command_named(word, role);
    const bool yields =
        !command || ((!command->in_full || *call->argument) && !command->performs_action);
    const Exit *exit = !command || (yields && !abbreviated && !*call->argument)
                           ? named_exit(call->actor, word, abbreviated)
                           : NULL;
    const Verb *verb =
        !yields ? NULL
        : abbreviated && !command
            ? verb_abbreviated(call, word)
            : verb_named(call->world->content, abbreviated ? command->name : word, false);
    if (exit) {
        call->argument = exit->key;
    }
    call->command =
        exit   ? &command_go
        : verb ? choose_meaning(call, verb, command ? command : command_abbreviated(word, role))
               : command;
    if (call->command) {
        call->name = call->command->name || !verb ? call->command->name : verb->word;
    }
    return call->command != NULL;
}

// The command that must be typed in full and that the word is the start of, or NULL.
static const Command *cut_short(const Call *call, const char *word) {
    EACH (command, command_table) {
        if ((*command)->role <= character_role(call->actor) && !(*command)->late &&
            text_starts_with((*command)->name, word)) {
            return *command;
        }
    }
    return NULL;
}

static bool resolve_social(Call *call, const char *word) {
    call->subject =
        cut_short(call, word)
            ? NULL
            : social_named(call->world->content, call->actor->holder->definition->area, word);
    if (draft_hides(call->actor, call->subject)) {
        call->subject = NULL;
    }
    call->command = &command_social;
    call->name = call->subject ? call->subject->id : NULL;
    return call->subject != NULL;
}

static bool resolve_late(Call *call, const char *word) {
    call->subject = NULL;
    call->command = command_abbreviated_late(word);
    call->name = call->command ? call->command->name : NULL;
    return call->command != NULL;
}

static bool resolve_channel(Call *call, const char *word, bool abbreviated) {
    call->subject = channel_named(call->world->content, call->actor, word, abbreviated);
    call->command = &command_channel;
    call->name = call->subject ? call->subject->id : NULL;
    return call->subject != NULL;
}

static bool resolve_whole(Call *call, const char *word) {
    return word && (resolve_command(call, word, false) || resolve_channel(call, word, false));
}

static bool resolve_synonym(Call *call, const char *word) {
    return !channel_named(call->world->content, call->actor, word, true) &&
           resolve_whole(call, synonym_meaning(call->world->content, word));
}

bool resolve(Call *call, const char *word) {
    return resolve_whole(call, word) || resolve_command(call, word, true) ||
           resolve_social(call, word) || resolve_synonym(call, word) || resolve_late(call, word) ||
           resolve_channel(call, word, true);
}

void resolve_refuse(const Call *call, const char *word) {
    const Role role = character_role(call->actor);
    if (command_named(word, ROLE_OWNER)) {
        notify(call->actor, "You can't do that: '%s' is for staff of a higher role.", word);
        return;
    }
    if (cut_short(call, word)) {
        notify(call->actor, "To %s, type the whole word.", cut_short(call, word)->name);
        return;
    }
    if (text_to_integer(word, &(int64_t){0})) {
        notify(call->actor, "A number alone chooses a move in a battle, and you aren't in one.");
        return;
    }
    if (strcmp(word, "yes") == 0) {
        notify(call->actor, "There is no question to answer.");
        return;
    }
    if (help_has_topic(call, word)) {
        notify(call->actor, "Huh? There is no command '%s', but there is 'help %s'.", word, word);
        return;
    }
    Nearest nearest = {.wanted = word};
    editor_offer_words(call->world, call->actor, &nearest);
    EACH (each, command_table) {
        const Command *command = *each;
        if (command->role <= role) {
            nearest_offer(&nearest, command->name);
        }
    }
    EACH_IN (verb, call->world->content->verbs) {
        nearest_offer(&nearest, verb->word);
    }
    EACH_IN (social, call->world->content->existing[KIND_SOCIAL]) {
        nearest_offer(&nearest, (*social)->id);
    }
    notify_privately(call->actor, "Huh? There is no command '%s'%s", word,
                     nearest.best ? nearest_hint(&nearest) : "; 'commands' lists them.");
}
