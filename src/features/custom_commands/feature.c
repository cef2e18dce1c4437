// The commands that builders define, each of which runs a program. An area's can be typed only
// there.
#include "features/feature.h"

#include "commands/build/editor.h"
#include "content/kinds/shapes.h"
#include "rules/programs/program.h"
#include "world/beings/character.h"
#include "world/beings/permit.h"

#include <string.h>

typedef struct CustomCommand {
    const char *usage;
    const char *summary;
    const char *help;
    int32_t role;     // Role
    int32_t position; // Posture
    bool in_fight;
    uint32_t target; // Scope
    const Code *program;
    Command command; // worked out from those
} CustomCommand;

static const CustomCommand *as_custom(const Definition *definition) {
    return definition->data;
}

static const char *const scope_names[] = {"beings", "carried", "worn", "ground", NULL};

static const Field custom_fields[] = {
    {MEMBER(CustomCommand, usage), VALUE_LINE,
     .help = "What follows its id, which is the word: `SOMEONE AMOUNT`. Unless it begins with `[`, "
             "something must. With `TEXT` or `WORDS`, a `;` is part of the line."},
    {MEMBER(CustomCommand, summary), VALUE_LINE, .help = "What it does, for `help`."},
    {MEMBER(CustomCommand, help), VALUE_TEXT, .help = "What `help` says after that."},
    {MEMBER(CustomCommand, role), VALUE_CHOICE, .choices = role_names,
     .help = "The least role that has it."},
    {MEMBER(CustomCommand, position), VALUE_CHOICE, .choices = posture_names,
     .initial = POSTURE_RESTING, .help = "The most restful position in which it can be done."},
    {MEMBER(CustomCommand, in_fight), VALUE_FLAG, .initial = true,
     .help = "Whether it can be done in a fight."},
    {MEMBER(CustomCommand, target), VALUE_SET, .choices = scope_names,
     .help = "Where to look for what is named first, which is `target`, and `item` too if it is "
             "one. If `usage` has more words than one, the rest is `text`."},
    {MEMBER(CustomCommand, program), VALUE_CODE, .rules = FIELD_REQUIRED,
     .help = "What it runs; see [Programs](programs.md#commands)."},
    NOTES_FIELD,
};

static const Shape custom_shape = {SHAPE("command", CustomCommand, custom_fields)};

static Fit fit_of_target(const Call *call, const char *words) {
    return target_fit(call, words, (Scope)as_custom(call->subject)->target);
}

static bool is_another(const Call *call, const Entity *candidate) {
    return candidate != call->actor;
}

static void run_custom(const Call *call) {
    const CustomCommand *custom = as_custom(call->subject);
    Event event = {EVENT_COMMAND, call->actor, .room = call->actor->holder, .text = call->argument,
                   .command = call->name};
    if ((int32_t)call->actor->being.posture > custom->position) {
        notify(call->actor, custom->position == POSTURE_STANDING ? N_("You have to stand up first.")
                                                                 : N_("You have to sit up first."));
        return;
    }
    if (custom->target && *call->argument) {
        const bool takes_more = strchr(custom->usage, ' ') && !strchr(custom->usage, '|');
        const char *name =
            takes_more ? call_next_whole_name(call, &event.text, fit_of_target) : call->argument;
        if (!takes_more) {
            event.text = "";
        }
        event.target = target_find_one(call, name, (Scope)custom->target, is_another);
        if (!event.target) {
            return;
        }
        event.item = is_item(event.target) ? event.target : NULL;
    }
    if (custom->program &&
        !program_takes_line(
            call->world, (ProgramCall){custom->program, "command", call->actor, .event = event})) {
        notify(call->actor, "You can't do that just now.");
    }
}

static void make_command(void *data, Arena *arena) {
    (void)arena;
    CustomCommand *custom = data;
    custom->command = (Command){.usage = *custom->usage ? custom->usage : NULL,
                                .summary = custom->summary,
                                .help = custom->help,
                                .run = run_custom,
                                .role = (Role)custom->role,
                                .while_asleep = custom->position == POSTURE_SLEEPING,
                                .peaceful = !custom->in_fight,
                                .for_mobiles = true,
                                .acting = ACTING_AT_HOME};
}

static KindInfo custom_kind = {"command", "commands", .shape = &custom_shape, .is_command = true,
                               .finish = make_command};

#define KIND_CUSTOM_COMMAND (&custom_kind)

// Returns the name of a player's command that a custom command with this word would hide; or NULL.
// Two sorts must not be hidden: one whose text is confidential, and one that the word is a fixed
// abbreviation of.
static const char *command_hidden_by(const char *word) {
    EACH (command, command_table()) {
        if ((*command)->role == ROLE_PLAYER && text_starts_with((*command)->name, word) &&
            command_is_confidential(*command)) {
            return (*command)->name;
        }
    }
    return command_abbreviated(word, ROLE_PLAYER);
}

static void add_defined(const Entity *actor, References defined, Word **words) {
    EACH (each, defined) {
        const Command *command = &as_custom(*each)->command;
        if ((!actor || command->role <= character_role(actor) ||
             permit_allows(actor, (*each)->id, command->role)) &&
            !command_hidden_by((*each)->id)) {
            arrput(*words, ((Word){(*each)->id, command, *each, WORD_USABLE}));
        }
    }
}

// The area's come last, so that one hides the game's of the same word.
static void add_words(const Content *content, const Entity *actor, Word **words) {
    add_defined(actor, content_in_area(content, KIND_CUSTOM_COMMAND, NULL), words);
    if (actor && actor->holder && actor->holder->definition->area) {
        add_defined(actor,
                    content_in_area(content, KIND_CUSTOM_COMMAND, actor->holder->definition->area),
                    words);
    }
}

static void check_custom(const Content *content, const Definition *definition, Findings *findings) {
    const Word other = feature_word_named(content, NULL, definition->id);
    if (command_named(definition->id, ROLE_OWNER) || verb_named(content, definition->id) ||
        (other.subject && other.subject->kind != KIND_CUSTOM_COMMAND)) {
        findings_report(findings, SEVERITY_WARNING, definition, "",
                        "cannot be typed, as '%s' is a command already", definition->id);
    } else if (command_hidden_by(definition->id)) {
        findings_report(findings, SEVERITY_WARNING, definition, "",
                        "cannot be typed, as '%s' is short for %s", definition->id,
                        command_hidden_by(definition->id));
    }
}

EDITOR(cedit, KIND_CUSTOM_COMMAND, N_("Edit a command of this area's, or of the game's."));

const Feature custom_commands_feature = {
    .name = "custom_commands",
    .kinds = LIST_OF(KindInfo, &custom_kind),
    .checks = (const KindCheck[]){{KIND_CUSTOM_COMMAND, check_custom}, {0}},
    .commands = LIST_OF(const Command, &command_cedit),
    .add_words = add_words,
};
