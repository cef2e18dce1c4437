// A word typed whole wins over one abbreviated. Within each of those, the order is: the table's
// commands, the room's named exits, and the verbs of skills and actions. Socials come after both,
// and then the `late` commands and the channels.
//
// A command gives way to content that has its very word, where that is plainly meant: an exit typed
// alone, an action of the item named, or a skill that the actor knows. So a command added to the
// server takes nothing from an area that was there first.
#include "alias.h"
#include "base/nearest.h"
#include "base/text.h"
#include "build/editor.h"
#include "content/skill.h"
#include "creatures/naming.h"
#include "player/action.h"
#include "rules/affliction.h"
#include "rules/draft.h"
#include "rules/program.h"
#include "rules/skill.h"
#include "rules/tutorial.h"
#include "table.h"
#include "world/holding.h"
#include "world/report.h"
#include "world/sanction.h"

#include <ctype.h>
#include <string.h>

#define TOO_MUCH "That is as much as one line can do, so the rest is left."

void command_show_usage(const Call *call) {
    notify(call->actor, "Usage: %s %s", call->name,
           call->command->usage ? call->command->usage : "");
}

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
        known = !known && skill_is_known(call->actor, verb->skill) ? verb->skill : known;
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
        unlearnt =
            !unlearnt && skill_is_craft(verb->skill) && !draft_hides(call->actor, verb->skill)
                ? verb
                : unlearnt;
    }
    return unlearnt;
}

static bool resolve(Call *call, const char *word, bool abbreviated) {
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
    call->subject = draft_hides(call->actor, call->subject) ? NULL : call->subject;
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

static void refuse_unknown(const Call *call, const char *word) {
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
    notify(call->actor, "Huh? There is no command '%s'%s", word,
           nearest.best ? nearest_hint(&nearest) : "; 'commands' lists them.");
}

// If it is, the actor is told.
static bool is_sanctioned(const Call *call, SanctionKind kind) {
    const Character *character = call->actor->being.character;
    Sanction sanction;
    Error error;
    if (!character || !sanction_binds(call->world, kind, character->account, &sanction)) {
        return false;
    }
    sanction_refuse(&sanction, &error);
    notify(call->actor, "%s", error.text);
    return true;
}

bool command_is_muted(const Call *call) {
    return is_sanctioned(call, SANCTION_MUTE);
}

int command_public_length(const char *line) {
    const char *rest = line;
    const Command *command = NULL;
    Buffer typed = {0};
    Buffer word = {0};
    while (text_next_word(&rest, &typed)) {
        buffer_truncate(&word, 0);
        text_add_lower(&word, typed.bytes);
        command = command_named(word.bytes, ROLE_OWNER);
        command = command ? command : command_abbreviated(word.bytes, ROLE_OWNER);
        if (!command || !command->relays || !text_next_word(&rest, &typed)) {
            break;
        }
    }
    buffer_free(&typed);
    buffer_free(&word);
    return (int)(command && command->secret && *rest ? rest - line - 1 : (ptrdiff_t)strlen(line));
}

// Shows a command to any snooper and, if it is for staff, writes it in the audit log.
static void witness(const Call *call) {
    const bool audited = call->command->role > ROLE_PLAYER;
    if (!audited && !character_snooper(call->actor)) {
        return;
    }
    const size_t first = strcspn(call->argument, " ");
    const size_t shown = call->command->relays
                             ? first + (size_t)command_public_length(call->argument + first)
                         : !call->command->secret ? strlen(call->argument)
                         : audited                ? first
                                                  : 0;
    Buffer line = {0};
    buffer_printf(&line, "%s%s%.*s", call->name, shown > 0 ? " " : "", (int)shown, call->argument);
    message_overhear(call->actor, "%>", line.bytes);
    if (audited) {
        report_file(call->world, REPORT_AUDIT, call->actor, "%s%s%s", line.bytes,
                    call->forcer ? ", forced by " : "",
                    call->forcer ? entity_name(call->forcer) : "");
    }
    buffer_free(&line);
}

static void run(Call *call) {
    const Command *command = call->command;
    if (call->forcer &&
        (call->actor->kind == ENTITY_MOBILE ? !command->for_mobiles : command->secret)) {
        notify(call->forcer, "%s can't be forced to %s.", entity_name(call->actor), call->name);
        return;
    }
    witness(call);
    if (command->speaks && command_is_muted(call)) {
        return;
    }
    if (call->actor->being.bearing.posture == POSTURE_SLEEPING && !command->while_asleep &&
        command->role == ROLE_PLAYER) {
        notify(call->actor, "You are asleep; 'wake' first.");
        return;
    }
    if (!command->while_asleep && command->role == ROLE_PLAYER &&
        !affliction_allows(call->actor, TRAIT_HELPLESS)) {
        return;
    }
    if (command->peaceful && call->actor->being.bearing.foe) {
        notify(call->actor, "Not in the middle of a fight!");
        return;
    }
    if (command->usage && *command->usage != '[' && !*call->argument) {
        command_show_usage(call);
        return;
    }
    if (command->target) {
        call->targets = target_find(call->actor, call->argument, command->target);
    }
    if (!command->target || call->targets) {
        command->run(call);
    }
    arrfree(call->targets);
}

static void run_line(Call call, const char *line) {
    char *copy = memory_copy_text(line);
    const char *rest = text_trim(copy);
    call.line = rest;
    if (editor_take(&call) || battle_take(&call)) {
        free(copy);
        return;
    }
    Buffer typed = {0};
    Buffer word = {0};
    if (ispunct((unsigned char)*rest)) {
        buffer_add_byte(&typed, *rest);
        rest = text_skip_spaces(rest + 1);
    } else {
        text_next_word(&rest, &typed);
    }
    text_add_lower(&word, buffer_text(&typed));

    call.argument = rest;
    if (word.length == 0) {
        // A blank line only asks for the prompt.
    } else if (resolve(&call, word.bytes, false) || resolve_channel(&call, word.bytes, false) ||
               resolve(&call, word.bytes, true) || resolve_social(&call, word.bytes) ||
               resolve_late(&call, word.bytes) || resolve_channel(&call, word.bytes, true)) {
        run(&call);
    } else if (call.forcer) {
        notify(call.forcer, "%s has no command '%s'.", entity_name(call.actor), word.bytes);
    } else {
        refuse_unknown(&call, word.bytes);
    }
    if (word.length > 0 && call.actor->kind == ENTITY_CHARACTER && call.actor->listed) {
        tutorial_notice(call.world, call.actor, call.name ? call.name : "");
    }
    buffer_free(&typed);
    buffer_free(&word);
    free(copy);
}

void command_run_as(const Call *call, Entity *actor, const char *line) {
    // Forcing goes only down the roles, so it ends however many it reaches.
    int forced_steps = *call->steps;
    int *steps = actor == call->actor ? call->steps : &forced_steps;
    if (++*steps > STEPS_PER_LINE) {
        notify(call->actor, TOO_MUCH);
        return;
    }
    run_line((Call){call->world, call->host, actor, .steps = steps,
                    .forcer = actor == call->actor ? call->forcer : call->actor},
             line);
}

// What the line stands for: itself, or for "!" the one before; NULL if there was none.
static const char *recall(Character *character, const char *line) {
    const char *start = text_skip_spaces(line);
    if (*start == '!' && !*text_skip_spaces(start + 1)) {
        return character->last_line.bytes;
    }
    if (*start) {
        buffer_consume(&character->last_line, character->last_line.length);
        buffer_add(&character->last_line, line);
    }
    return line;
}

// A command takes time in proportion to the items at hand, so among thousands it counts for more.
static int crowding(const Entity *actor) {
    enum { ITEMS_PER_STEP = 1000 };
    return (int)((holding_items(actor, COLLECTION_CARRIED).count +
                  holding_items(actor->holder, COLLECTION_CARRIED).count) /
                 ITEMS_PER_STEP);
}

// All that the frozen can do is quit.
static bool take_if_frozen(const Call *call) {
    Sanction freeze;
    if (!sanction_binds(call->world, SANCTION_FREEZE, call->actor->being.character->account,
                        &freeze)) {
        return false;
    }
    char *copy = memory_copy_text(call->line);
    text_equal(text_trim(copy), "quit") && !call->actor->being.bearing.foe
        ? command_quit.run(call)
        : (void)is_sanctioned(call, SANCTION_FREEZE);
    free(copy);
    return true;
}

int dispatch(World *world, Host *host, Entity *actor, const char *line) {
    Character *character = actor->being.character;
    if (take_if_frozen(&(Call){world, host, actor, .line = line})) {
        return 1;
    }
    if (character->desk.writing) {
        manuscript_take(&(Call){world, host, actor, .line = line});
        return 1;
    }
    Buffer lines = {0};
    Error error = {"There is nothing to repeat yet."};
    int steps = 0;
    line = recall(character, line);
    if (!line || !alias_expand(character->aliases, line, &lines, &error)) {
        buffer_truncate(&lines, 0);
        notify(actor, "%s", error.text);
    }
    for (size_t at = 0; at < lines.length && actor->listed; at += strlen(lines.bytes + at) + 1) {
        if (steps >= STEPS_PER_LINE) {
            notify(actor, TOO_MUCH);
            break;
        }
        steps += 1 + crowding(actor);
        run_line((Call){.world = world, .host = host, .actor = actor, .steps = &steps},
                 lines.bytes + at);
        programs_run(world);
    }
    buffer_free(&lines);
    return steps > 0 ? steps : 1;
}
