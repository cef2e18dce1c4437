// Runs a line: aliases, then the checks that every command shares, then the command.
#include "commands/dispatch.h"

#include "alias.h"
#include "base/text.h"
#include "commands/build/editor.h"
#include "commands/task.h"
#include "features/feature.h"
#include "resolve.h"
#include "rules/effects/affect.h"
#include "rules/programs/program.h"
#include "secret.h"
#include "world/beings/character.h"
#include "world/message.h"
#include "world/storage/report.h"
#include "world/time/cost.h"

#include <ctype.h>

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

static void run(Call *call) {
    const Command *command = call->command;
    if (call->forcer && (is_mobile(call->actor) ? !command->for_mobiles : command->secret)) {
        notify(call->forcer, "$1 can't be forced to $2.", entity_name(call->actor), call->name);
        return;
    }
    audit_and_snoop(call);
    if (command->secret) {
        call->actor->being.character->passwords_due = command->passwords;
    }
    if (command->speaks && command_is_muted(call)) {
        return;
    }
    if (call->actor->being.posture == POSTURE_SLEEPING && !command->while_asleep &&
        command->role == ROLE_PLAYER) {
        notify(call->actor, "You are asleep; 'wake' first.");
        return;
    }
    if (!command->while_asleep && command->role == ROLE_PLAYER &&
        !affects_allow(call->actor, TRAIT_HELPLESS)) {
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
        call->targets = target_find(call->actor, call->argument, command->target);
    }
    if ((!command->target || call->targets) && !feature_takes_command(call)) {
        command->run(call);
    }
    arrfree(call->targets);
}

// For a line that is not run, but that its player may have meant as a command that asks for them.
static void expect_passwords(const Call *call) {
    const Command *meant = secret_in(call->world->content, call->line).command;
    call->actor->being.character->passwords_due = meant ? meant->passwords : 0;
}

static bool feature_takes_line(const Call *call) {
    EACH_FEATURE (feature, take_line) {
        if (feature->take_line(call)) {
            return true;
        }
    }
    return false;
}

static void run_line(Call call, const char *line) {
    char *copy = memory_copy_text(line);
    const char *rest = text_trim(copy);
    call.line = rest;
    if (editor_take(&call) || feature_takes_line(&call)) {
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
    } else if (resolve(&call, word.bytes)) {
        run(&call);
    } else if (call.forcer) {
        notify(call.forcer, "$1 has no command '$2'.", entity_name(call.actor), word.bytes);
    } else {
        resolve_refuse(&call, word.bytes);
        expect_passwords(&call);
    }
    if (word.length > 0 && is_character(call.actor) && call.actor->listed) {
        FEATURES_CALL(gained_items, call.world, call.actor);
        FEATURES_CALL(command_done, call.world, call.actor, call.name ? call.name : "");
    }
    buffer_free(&typed);
    buffer_free(&word);
    free(copy);
}

static bool is_one_of(const char *const *words, const char *line) {
    char *copy = memory_copy_text(line);
    const bool found = text_index(words, text_trim(copy)) >= 0;
    free(copy);
    return found;
}

static bool is_yes(const char *line) {
    return is_one_of((const char *const[]){"yes", "y", NULL}, line);
}

// Runs a line, which may be the answer to the question of rules/confirm.h, or may raise it.
static void run_or_answer(Call call, const char *line) {
    Character *character = call.actor->being.character;
    if (!character || !*text_skip_spaces(line)) {
        run_line(call, line);
        return;
    }
    Confirmation *confirmation = &character->confirmation;
    const bool asked = confirmation->asked;
    char *earlier = confirmation->line;
    *confirmation = (Confirmation){.agreed = asked && is_yes(line), .about = confirmation->about};
    const char *meant = confirmation->agreed ? earlier : line;
    if (asked && is_one_of((const char *const[]){"no", "n", NULL}, line)) {
        notify(call.actor, "Nothing is changed.");
    } else {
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
        run_or_answer((Call){call->world, call->host, actor, .steps = steps, .forcer = call->actor},
                      line);
    }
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

// All that the frozen can do is quit.
static bool take_if_frozen(const Call *call) {
    Sanction freeze;
    if (!sanction_binds(call->world, SANCTION_FREEZE, call->actor->being.character->account,
                        &freeze)) {
        return false;
    }
    char *copy = memory_copy_text(call->line);
    if (text_equal(text_trim(copy), "quit") && !call->actor->being.foe) {
        command_quit.run(call);
    } else {
        command_is_sanctioned(call, SANCTION_FREEZE);
    }
    expect_passwords(call);
    free(copy);
    return true;
}

// The rest of an alias is no answer to a question that has come up in it, unless it says so.
static void trim_backlog(const Call *call) {
    Backlog *backlog = call->backlog;
    const Character *character = call->actor->being.character;
    if (!call->actor->listed) {
        backlog_clear(backlog);
    } else if (backlog->commands.length == 0) {
        // There is nothing to trim.
    } else if (backlog->steps >= STEPS_PER_LINE) {
        notify(call->actor, TOO_MUCH);
        buffer_free(&backlog->commands);
    } else if (character->passwords_due > 0) {
        buffer_free(&backlog->commands);
    } else if (character->confirmation.asked && !is_yes(backlog->commands.bytes)) {
        notify(call->actor, "The rest of the alias is left.");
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
        char *line = memory_copy_text(backlog->commands.bytes);
        buffer_consume(&backlog->commands, strlen(line) + 1);
        backlog->steps++;
        run_or_answer(*call, line);
        free(line);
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
    Character *character = actor->being.character;
    if (take_if_frozen(&(Call){world, host, actor, .line = line})) {
        return 1;
    }
    if (character->editor.writing) {
        text_edit_take(&(Call){world, host, actor, .line = line});
        return 1;
    }
    Error error = {N_("There is nothing to repeat yet.")};
    backlog->steps = 0;
    line = recall(character, line);
    if (!line || !alias_expand(character->aliases, line, &backlog->commands, &error)) {
        backlog_clear(backlog);
        notify(actor, "$1", error.text);
        return 1;
    }
    return take_turn(world, host, actor, backlog);
}
