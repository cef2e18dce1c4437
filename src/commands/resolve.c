#include "resolve.h"

#include "commands/build/editor.h"
#include "commands/character/help.h"
#include "commands/items/action.h"
#include "commands/naming/phrasal.h"
#include "content/kinds/skill.h"
#include "features/feature.h"
#include "rules/beings/skill.h"
#include "rules/rooms/draft.h"
#include "world/beings/character.h"
#include "world/message.h"
#include "world/perception.h"

#include <ctype.h>
#include <string.h>

static const Exit *named_exit(const Entity *actor, const char *word) {
    const Exit *exit = known_exit(actor, actor->holder->definition, word);
    return exit && exit->direction == DIRECTION_NONE ? exit : NULL;
}

// Chooses among the action, the skills and any `command` that share a verb's word. The result has
// no command if the word is only that of a draft's skill.
static Word choose_verb(const Call *call, const Verb *first, const Command *command) {
    const Verb *end = call->world->content->verbs + arrlenu(call->world->content->verbs);
    const Definition *known = NULL;
    for (const Verb *verb = first; verb < end && strcmp(verb->word, first->word) == 0; verb++) {
        if (!verb->skill && !call->skips_actions && action_is_meant(call, verb->word)) {
            return (Word){first->word, .command = &command_action};
        }
        if (!known && skill_is_known(call->actor, verb->skill)) {
            known = verb->skill;
        }
    }
    if (!known && (command || draft_hides(call->actor, first->skill))) {
        return (Word){.command = command};
    }
    const Definition *skill = known ? known : first->skill;
    return (Word){first->word, verb_command(skill), .subject = skill};
}

static Word find_social(const Call *call, const char *text) {
    const Definition *social =
        social_named(call->world->content, call->actor->holder->definition->area, text);
    if (!social || draft_hides(call->actor, social)) {
        return (Word){0};
    }
    return (Word){social->id, &command_social, social, WORD_SOCIAL};
}

static bool resolve_whole(Call *call, const char *text, Role role) {
    const Command *command = role == character_role(call->actor)
                                 ? command_named_for(text, call->actor)
                                 : command_named(text, role);
    const bool gives_way =
        !command || ((!command->in_full || *call->argument) && !command->performs_action);
    const Exit *exit =
        !command || (gives_way && !*call->argument) ? named_exit(call->actor, text) : NULL;
    const Verb *verb = gives_way ? verb_named(call->world->content, text) : NULL;
    Word word = {.command = command};
    if (exit) {
        call->argument = exit->key;
        word.command = &command_go;
    } else if (verb) {
        const char *promised = command ? NULL : command_abbreviated(text, ROLE_PLAYER);
        word = choose_verb(call, verb, promised ? command_named(promised, ROLE_PLAYER) : command);
    }
    if (!word.command) {
        word = feature_word_named(call->world->content, call->actor, text);
    }
    if (!word.command && !command_abbreviated(text, ROLE_PLAYER)) {
        word = find_social(call, text);
    }
    if (!word.command) {
        return false;
    }
    call->command = word.command;
    call->name = word.command->name ? word.command->name : word.text;
    call->subject = word.subject;
    return true;
}

typedef struct Completion {
    const char *typed;
    const char *best; // NULL until a word that it begins is offered
    WordRank rank;
    bool translated; // it is held against the words' translations
} Completion;

static void offer(Completion *completion, const char *text, WordRank rank) {
    if (!text_begins(completion->translated ? translate_in(GROUP_COMMAND, text) : text,
                     completion->typed)) {
        return;
    }
    int order = completion->best ? (int)rank - (int)completion->rank : -1;
    if (order == 0) {
        order = (int)strlen(text) - (int)strlen(completion->best);
    }
    if (order < 0 || (order == 0 && strcmp(text, completion->best) < 0)) {
        completion->best = text;
        completion->rank = rank;
    }
}

// The player's word that the text is short for, or NULL.
static const char *complete(const Call *call, const char *text, bool translated) {
    const Content *content = call->world->content;
    Completion completion = {.typed = text, .translated = translated};
    EACH (command, command_table()) {
        if ((*command)->role == ROLE_PLAYER) {
            const bool unusable = (*command)->in_full || (*call->argument && !(*command)->usage);
            offer(&completion, (*command)->name, unusable ? WORD_UNUSABLE : WORD_USABLE);
        }
    }
    EACH_SEEN_EXIT (exit, call->actor, call->actor->holder->definition) {
        offer(&completion, exit->key, WORD_USABLE);
    }
    EACH_IN (verb, content->verbs) {
        if (!verb->skill || skill_is_known(call->actor, verb->skill)) {
            offer(&completion, verb->word, WORD_USABLE);
        } else if (!skill_has_effects(verb->skill) && !draft_hides(call->actor, verb->skill)) {
            offer(&completion, verb->word, WORD_UNUSABLE);
        }
    }
    Word *words = feature_words(content, call->actor);
    EACH_IN (word, words) {
        offer(&completion, word->text, word->rank);
    }
    arrfree(words);
    EACH_IN (social, content_all(content, KIND_SOCIAL)) {
        if (!draft_hides(call->actor, *social)) {
            offer(&completion, (*social)->id, WORD_SOCIAL);
        }
    }
    return completion.best;
}

// Returns the word; or, if it is a command that takes nothing and yet something follows, any known
// verb that it begins: "back rat" is a backstab.
static const char *verb_instead(const Call *call, const char *word) {
    const Command *command = *call->argument ? command_named(word, ROLE_PLAYER) : NULL;
    if (!command || command->usage) {
        return word;
    }
    EACH_IN (verb, call->world->content->verbs) {
        if (verb->skill && text_begins(verb->word, word) &&
            skill_is_known(call->actor, verb->skill)) {
            return verb->word;
        }
    }
    return word;
}

static bool resolve_translated(Call *call, const char *word, Role role) {
    const char *const *meanings = word_meanings(word);
    EACH_IN (meaning, meanings) {
        if (resolve_whole(call, *meaning, role)) {
            return true;
        }
    }
    return false;
}

// "y" abbreviates nothing, or an answer that came too late would be yelled.
static bool is_short_yes(const char *word) {
    return strcmp(word, "y") == 0;
}

// A translated word is whole, so it comes before the abbreviations of English ones.
bool resolve(Call *call, const char *typed) {
    const Role role = character_role(call->actor);
    const char *word = verb_instead(call, phrasal_resolve(call, typed));
    if (resolve_whole(call, word, role) || resolve_translated(call, word, role)) {
        return true;
    }
    if (word_meanings(word) && (word_means(word, "yes") || word_means(word, "no"))) {
        return false;
    }
    const char *whole = synonym_meaning(call->world->content, word);
    if (whole) {
        return resolve_whole(call, whole, role);
    }
    if (is_short_yes(word)) {
        return false;
    }
    whole = command_abbreviated(word, ROLE_PLAYER);
    if (!whole && language_now) {
        whole = complete(call, word, true);
    }
    if (!whole) {
        whole = complete(call, word, false);
    }
    if (whole) {
        const Command *command = command_named(whole, ROLE_PLAYER);
        return !(command && command->in_full) && resolve_whole(call, whole, ROLE_PLAYER);
    }
    whole = command_abbreviated(word, role);
    return whole && resolve_whole(call, whole, role);
}

const char *resolve_first_word(Call *call) {
    const bool quote = text_begins(call->line, "'");
    const char *end = call->line;
    if (quote || ispunct((unsigned char)*end)) {
        text_next(&end);
    } else {
        end = strchrnul(end, ' ');
    }
    call->argument = text_skip_spaces(end);
    return quote ? "'" : call_lower(call, call_copy_range(call, call->line, end));
}

void resolve_refuse(const Call *call, const char *word) {
    const Role role = character_role(call->actor);
    if (command_named(word, ROLE_OWNER)) {
        notify(call->actor, "You can't do that: '$1' is for staff of a higher role.", word);
        return;
    }
    if (is_short_yes(word) || word_means(word, "yes") || word_means(word, "no")) {
        notify(call->actor, "There is no question to answer.");
        return;
    }
    const Command *begun = command_begun(word, role);
    if (begun && begun->role == ROLE_PLAYER) {
        notify(call->actor, "To $1, type the whole word.", word_shown(begun->name));
        return;
    }
    if (begun) {
        notify_privately(call->actor,
                         "Huh? There is no command '$1'. For '$2', type the whole word.", word,
                         begun->name);
        return;
    }
    EACH_FEATURE (feature, explain_word) {
        if (feature->explain_word(call, word)) {
            return;
        }
    }

    if (help_has_topic(call, word)) {
        notify(call->actor, "Huh? There is no command '$1', but there is 'help $1'.", word);
        return;
    }
    Nearest nearest = {.wanted = word};
    editor_offer_words(call->world, call->actor, &nearest);
    EACH (each, command_table()) {
        const Command *command = *each;
        if (command->role <= role) {
            nearest_offer(&nearest, command->name);
            nearest_offer(&nearest, word_shown(command->name));
        }
    }
    EACH_IN (verb, call->world->content->verbs) {
        nearest_offer(&nearest, verb->word);
        nearest_offer(&nearest, word_shown(verb->word));
    }
    EACH_IN (social, content_all(call->world->content, KIND_SOCIAL)) {
        nearest_offer(&nearest, (*social)->id);
    }
    notify_privately(call->actor,
                     nearest.best ? N_("Huh? There is no command '$1'; did you mean '$2'?")
                                  : N_("Huh? There is no command '$1'; 'commands' lists them."),
                     word, nearest.best ? word_shown(nearest.best) : NULL);
}
