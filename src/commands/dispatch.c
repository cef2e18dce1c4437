// Runs a line: aliases, then the checks that every command shares, then the command.
#include "commands/dispatch.h"

#include "alias.h"
#include "chain.h"
#include "commands/build/editor.h"
#include "commands/naming/pronoun.h"
#include "commands/task.h"
#include "features/feature.h"
#include "intercept.h"
#include "resolve.h"
#include "rules/effects/affect.h"
#include "rules/items/aid.h"
#include "rules/programs/program.h"
#include "secret.h"
#include "world/beings/character.h"
#include "world/beings/permit.h"
#include "world/storage/report.h"
#include "world/time/cost.h"

#include <assert.h>
#include <string.h>

#define TOO_MUCH N_("That is as much as one line can do, so the rest is left.")

// Shows a command to any snooper and, if it is for staff, writes it in the audit log.
static void audit_and_snoop(const Call *call) {
    const bool audited = call->command->role > ROLE_PLAYER;
    if (!audited && !character_snooper(call->actor)) {
        return;
    }
    Buffer line = {0};
    buffer_printf(&line, "%s%s%s", call->name, *call->argument ? " " : "", call->argument);
    if (call->command->secret && audited) {
        buffer_truncate(&line, strlen(call->name) + 1 + strcspn(call->argument, " "));
    } else if (call->command->secret || call->command->relays) {
        buffer_truncate(&line, secret_in(call->world->content, line.bytes).shown);
    }
    message_overhear(call->actor, "%>", line.bytes);
    if (audited) {
        report_file(call->world, REPORT_AUDIT, call->actor, "%s%s%s", line.bytes,
                    call->forcer ? ", forced by " : "",
                    call->forcer ? entity_name(call->forcer) : "");
    }
    buffer_free(&line);
}

static bool feature_takes_command(const Call *call) {
    EACH_FEATURE (feature, take_command) {
        if (feature->take_command(call)) {
            return true;
        }
    }
    return false;
}

// A player cannot get round being ignored by having a follower speak from afar.
static bool can_be_forced(const Call *call) {
    if (!is_mobile(call->actor)) {
        return !call->command->secret;
    }
    return call->command->for_mobiles &&
           (character_role(call->forcer) > ROLE_PLAYER || !command_is_confidential(call->command));
}

static void run(Call *call) {
    const Command *command = call->command;
    if (call->forcer && !can_be_forced(call)) {
        notify(call->forcer, "$1 can't be forced to $2.", arg_name(call->actor), call->name);
        return;
    }
    const Entity *responsible = call->forcer && is_mobile(call->actor) ? call->forcer : call->actor;
    if (!permit_allows(responsible, call->name, ROLE_PLAYER)) {
        notify(responsible, "The command '$1' has been taken from you.", call->name);
        return;
    }
    audit_and_snoop(call);
    if (command->secret) {
        call->actor->being.character->passwords_due = command->passwords;
    }
    if (command->speaks && command_is_muted(call)) {
        return;
    }
    const bool must_be_awake = !command->while_asleep && command->role == ROLE_PLAYER;
    if (must_be_awake && call->actor->being.posture == POSTURE_SLEEPING) {
        notify(call->actor, command->walks ? N_("You can't go yet. You are asleep; 'wake' first.")
                                           : N_("You are asleep; 'wake' first."));
        return;
    }
    if (must_be_awake && !command->walks && !affects_allow(call->actor, TRAIT_HELPLESS)) {
        return;
    }
    if (command->peaceful && call->actor->being.foe) {
        notify(call->actor, "Not in the middle of a fight!");
        return;
    }
    if (command->usage && *command->usage != '[' && !*call->argument) {
        command_show_usage(call);
        return;
    }
    if (command->target) {
        call->targets = target_find(call, call->argument, command->target, command->suits);
    }
    if ((!command->target || call->targets) && !feature_takes_command(call)) {
        command->run(call);
    }
    arrfree(call->targets);
}

// Hides the next lines if one that was not run may have been meant to ask for passwords.
static void expect_passwords(const Call *call) {
    const Command *meant = secret_in(call->world->content, call->line).command;
    call->actor->being.character->passwords_due = meant ? meant->passwords : 0;
}

static void run_line(Call call, const char *line) {
    call.line = text_trim(call_copy(&call, line));
    if (editor_take(&call)) {
        return;
    }
    EACH_FEATURE (feature, take_line) {
        if (feature->take_line(&call)) {
            return;
        }
    }
    if (!*call.line) {
        return; // a blank line only asks for the prompt
    }
    pronoun_begin_command(call.actor);
    const char *word = resolve_first_word(&call);
    const char *argument = call.argument;
    const bool known = resolve(&call, word);

    if (intercept_command(&call, word, argument)) {
        call.name = NULL;
    } else if (known) {
        run(&call);
    } else if (call.forcer) {
        notify(call.forcer, "$1 has no command '$2'.", arg_name(call.actor), word);
    } else {
        resolve_refuse(&call, word);
        expect_passwords(&call);
    }
    if (is_character(call.actor) && call.actor->listed) {
        FEATURES_CALL(gained_items, call.world, call.actor);
        FEATURES_CALL(command_done, call.world, call.actor, call.name ? call.name : "");
    }
}

// Whether a line is just that answer, or its first letter.
static bool is_answer(const Call *call, const char *line, const char *answer) {
    const char *word = text_trim(call_copy(call, line));
    return word_means(word, answer) || text_equal(word, (char[]){*answer, '\0'});
}

// Runs a line, which may be the answer to the question of rules/items/confirm.h, or may raise it.
static void run_or_answer(Call call, const char *line) {
    Character *character = call.actor->being.character;
    if (!character || !*text_skip_spaces(line)) {
        run_line(call, line);
        return;
    }
    Confirmation *confirmation = &character->confirmation;
    const bool asked = confirmation->asked;
    char *earlier = confirmation->line;
    *confirmation = (Confirmation){.agreed = asked && is_answer(&call, line, TYPED_("yes")),
                                   .about = confirmation->about};
    const char *meant = confirmation->agreed ? earlier : line;
    if (asked && is_answer(&call, line, TYPED_("no"))) {
        notify(call.actor, "Nothing is changed.");
    } else if (asked || !aid_take_answer(call.world, call.actor, line)) {
        run_line(call, meant);
    }
    confirmation->agreed = false;
    if (confirmation->asked) {
        confirmation->line = memory_copy_text(meant);
    }
    free(earlier);
}

void command_run_as(const Call *call, Entity *actor, const char *line) {
    // Forcing goes only down the roles, so it ends however many it reaches.
    int forced_steps = *call->steps;
    int *steps = actor == call->actor ? call->steps : &forced_steps;
    if (++*steps > STEPS_PER_LINE) {
        notify(call->actor, TOO_MUCH);
        return;
    }
    if (actor == call->actor) {
        run_line((Call){call->world, call->host, actor, .steps = steps, .forcer = call->forcer},
                 line);
    } else {
        actor->being.forcer = is_mobile(actor) && !actor->being.possessor ? call->actor : NULL;
        Language *former = language_use(is_mobile(actor) ? language_now : language_of(actor));
        run_or_answer((Call){call->world, call->host, actor, .steps = steps, .forcer = call->actor},
                      line);
        language_use(former);
        actor->being.forcer = NULL;
    }
}

static bool act(World *world, Entity *being, const char *line, bool at_home, Error *error) {
    int steps = 0;
    Call call = {world, NULL, being, .steps = &steps, .acted = true};
    call.line = text_trim(call_copy(&call, line));
    Character *character = being->being.character;
    if (!*call.line ||
        (character && sanction_binds(world, SANCTION_FREEZE, character->account, &(Sanction){0}))) {
        return true;
    }
    const char *word = resolve_first_word(&call);
    if (!resolve(&call, word)) {
        return error_set(error, "there is no command '%.*s' to act", CLIPPED(word, 60));
    }
    // "equip sword" is `wear`, and must be held to that command's limits.
    if (call.command == &command_equipment && *call.argument && strcmp(word, "equip") == 0) {
        call.command = &command_wear;
        call.name = command_wear.name;
    }
    const Command *command = call.command;
    if (command->role > ROLE_PLAYER ||
        (character ? command->acting == ACTING_NEVER : !command->for_mobiles)) {
        return error_set(error, "%s cannot be made to act '%s'",
                         character ? "a player" : "a mobile", call.name);
    }
    if (!at_home && command->acting != ACTING_ANYWHERE) {
        return error_set(error, "a player can be made to act '%s' only in the program's own area",
                         call.name);
    }
    if (!character) {
        run(&call);
        return true;
    }
    // Whatever it asks them is theirs to answer, in place of any earlier question.
    const Confirmation earlier = character->confirmation;
    character->confirmation = (Confirmation){0};
    run(&call);
    if (character->confirmation.asked) {
        free(earlier.line);
        character->confirmation.line = memory_copy_text(call.line);
    } else {
        character->confirmation = earlier;
    }
    FEATURES_CALL(gained_items, world, being);
    return true;
}

bool dispatch_act(World *world, Entity *being, const char *line, bool at_home, Error *error) {
    Language *former = language_use(language_of(being));
    const bool done = act(world, being, line, at_home, error);
    language_use(former);
    return done;
}

// Returns the line or, for "!", the one before it, which is NULL if there was none.
static const char *expand_repeat(Character *character, const char *line) {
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

// All that the frozen can do is quit.
static bool take_if_frozen(const Call *call) {
    Sanction freeze;
    if (!sanction_binds(call->world, SANCTION_FREEZE, call->actor->being.character->account,
                        &freeze)) {
        return false;
    }
    if (word_means(text_trim(call_copy(call, call->line)), "quit") && !call->actor->being.foe) {
        command_quit.run(call);
    } else {
        command_is_sanctioned(call, SANCTION_FREEZE);
    }
    expect_passwords(call);
    return true;
}

// Drops the rest of an alias if it must not run: above all, as the answer to a question.
static void trim_backlog(const Call *call) {
    Backlog *backlog = call->backlog;
    const Character *character = call->actor->being.character;
    if (!call->actor->listed) {
        backlog_clear(backlog);
    }
    if (backlog->commands.length == 0) {
        return;
    }
    if (backlog->steps >= STEPS_PER_LINE) {
        notify(call->actor, TOO_MUCH);
        buffer_free(&backlog->commands);
    } else if (character->passwords_due > 0) {
        buffer_free(&backlog->commands);
    } else if (character->confirmation.asked && !is_answer(call, backlog->commands.bytes, "yes")) {
        notify(call->actor, "The rest of the line is left.");
        buffer_free(&backlog->commands);
    }
}

static void run_next(const Call *call) {
    Backlog *backlog = call->backlog;
    if (arrlenu(backlog->tasks) > 0) {
        task_continue(call);
        if (arrlenu(backlog->tasks) == 0) {
            FEATURES_CALL(gained_items, call->world, call->actor);
        }
    } else {
        const char *line = call_copy(call, backlog->commands.bytes);
        buffer_consume(&backlog->commands, strlen(line) + 1);
        backlog->steps++;
        run_or_answer(*call, line);
    }
    programs_run(call->world);
    trim_backlog(call);
}

static int take_turn(World *world, Host *host, Entity *actor, Backlog *backlog) {
    const Call call = {world, host, actor, .steps = &backlog->steps, .backlog = backlog};
    const int steps = backlog->steps;
    // Most lines are one command, and need no clock.
    const bool several = backlog->commands.length > strlen(buffer_text(&backlog->commands)) + 1;
    const Microseconds began = several ? cost_so_far(world) : 0;
    do {
        run_next(&call);
    } while (several && arrlenu(backlog->tasks) == 0 && backlog->commands.length > 0 &&
             cost_so_far(world) - began < TURN_TIME);
    return backlog->steps - steps;
}

int dispatch_more(World *world, Host *host, Entity *actor, Backlog *backlog) {
    if (take_if_frozen(&(Call){world, host, actor, .line = ""})) {
        backlog_clear(backlog);
        return 0;
    }
    return take_turn(world, host, actor, backlog);
}

int dispatch(World *world, Host *host, Entity *actor, Backlog *backlog, const char *line) {
    assert(is_character(actor) && backlog_is_empty(backlog));
    Character *character = actor->being.character;
    if (take_if_frozen(&(Call){world, host, actor, .line = line})) {
        return 1;
    }
    if (character->editor.writing) {
        text_edit_take(&(Call){world, host, actor, .line = line});
        return 1;
    }
    if (intercept_answer(&(Call){world, host, actor, .line = line})) {
        programs_run(world);
        return 1;
    }
    Error error = {N_("There is nothing to repeat yet.")};
    backlog->steps = 0;
    const Call call = {world, host, actor, .line = ""};
    Buffer spaced = {0};
    text_add_plain_spaces(&spaced, line);
    line = expand_repeat(character, call_keep(&call, &spaced));
    const char **lines = line ? chain_split(&call, line) : NULL;
    const bool expanded =
        lines && alias_expand(character->aliases, lines, &backlog->commands, &error);
    arrfree(lines);
    if (!expanded) {
        backlog_clear(backlog);
        notify(actor, "$1", arg_text(error.text));
        return 1;
    }
    return take_turn(world, host, actor, backlog);
}
