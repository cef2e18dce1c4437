// Telling staff what goes on in the game, by the subjects that each has turned on.
#include "features/feature.h"

#include "last.h"
#include "world/beings/character.h"
#include "world/storage/report.h"

#include <string.h>
#include <sys/param.h>

typedef enum Subject {
    SUBJECT_LOGINS,
    SUBJECT_DEATHS,
    SUBJECT_LEVELS,
    SUBJECT_ERRORS,
    SUBJECT_REPORTS,
    SUBJECT_AUDIT,
    SUBJECT_COUNT
} Subject;

static const char *const subject_names[] = {"logins",  "deaths", "levels", "errors",
                                            "reports", "audit",  NULL};

static const char *const subject_summaries[SUBJECT_COUNT] = {
    N_("who comes and goes"),    N_("players' deaths"),
    N_("levels gained"),         N_("programs that fail and wrong passwords, for admins"),
    N_("bugs, typos and ideas"), N_("other staff's commands, for admins"),
};

// A bit for each Subject.
static const StateField heard_fields[] = {{"wiznet", 0, STATE_SET, .choices = subject_names}};
static const Component heard_component = {ENTITY_CHARACTER, STATE_TABLE(uint32_t, heard_fields)};

static uint32_t heard_by(const Entity *character) {
    return *(const uint32_t *)component_of(character, &heard_component);
}

// Tells the staff of at least one role who have turned a subject on. `about`, which may be NULL, is
// the character whom the line concerns: they are not told, nor is anyone whom they hide from.
static void announce(World *world, Subject subject, Role least, const Entity *about,
                     const Argument *sentence) {
    EACH_OF (entry, world->characters.entries, table_count(&world->characters)) {
        const Entity *reader = entry->value;
        if (character_role(reader) < least || !reader->listed ||
            !(heard_by(reader) & 1U << subject) || reader == about ||
            (about && character_hides_from(about, reader))) {
            continue;
        }
        Buffer text = {0};
        Language *former = language_use(language_of(reader));
        sentence_write(&text, sentence);
        language_use(former);
        notify(reader, "{cyan}[$1]{/} $2", subject_names[subject], arg_taken(&text));
    }
}

static void happened(World *world, const Event *event) {
    const Entity *actor = event->actor;
    if (event->kind == EVENT_LOGIN) {
        last_record_login(world, event->actor);
        announce(world, SUBJECT_LOGINS, ROLE_BUILDER, actor,
                 ARGUMENTS(N_("$1 has entered the game."), arg_name(actor)));
    } else if (event->kind == EVENT_LEVEL) {
        announce(world, SUBJECT_LEVELS, ROLE_BUILDER, actor,
                 ARGUMENTS(N_("$1 has reached level $2."), arg_name(actor), event->amount));
    } else if (event->kind == EVENT_DEATH && is_character(event->target)) {
        announce(
            world, SUBJECT_DEATHS, ROLE_BUILDER, event->target,
            ARGUMENTS(actor ? N_("$1 has been killed in $2, by $3.") : N_("$1 has died in $2."),
                      arg_name(event->target), event->room->definition->key,
                      actor ? entity_name(actor) : ""));
    }
}

static void logged_out(World *world, Entity *character) {
    announce(world, SUBJECT_LOGINS, ROLE_BUILDER, character,
             ARGUMENTS(N_("$1 has left the game."), arg_name(character)));
}

static void reported(World *world, const char *kind, const Entity *author, const char *text) {
    if (!author) {
        announce(world, SUBJECT_ERRORS, ROLE_ADMIN, NULL, ARGUMENTS("$1", text));
    } else if (strcmp(kind, REPORT_AUDIT) == 0) {
        announce(world, SUBJECT_AUDIT, MAX(ROLE_ADMIN, character_role(author)), author,
                 ARGUMENTS("$1: $2", arg_name(author), text));
    } else if (strcmp(kind, REPORT_GRANT) != 0) {
        announce(world, SUBJECT_REPORTS, ROLE_BUILDER, author,
                 ARGUMENTS("$1, $2: $3", arg_name(author), kind, text));
    }
}

static void list_subjects(const Call *call) {
    Buffer screen = {0};
    for (Subject subject = 0; subject < SUBJECT_COUNT; subject++) {
        sentence_add(&screen,
                     heard_by(call->actor) & 1U << subject ? N_("$1, on: $2\n")
                                                           : N_("$1, off: $2\n"),
                     subject_names[subject], subject_summaries[subject]);
    }
    sentence_add(&screen, "'wiznet SUBJECT' turns one on or off, and 'wiznet on' all of them.");
    notify_screen(call->actor, &screen);
}

static void wiznet(const Call *call) {
    static const char *const states[] = {"off", "on", NULL};
    const char *rest = NULL;
    const int subject = command_take_verb(call, subject_names, &rest);
    const int state = text_index(states, rest);
    if (*rest && state < 0) {
        command_show_usage(call);
        return;
    }
    if (*call->argument) {
        const uint32_t bits = subject < 0 ? (1U << SUBJECT_COUNT) - 1 : 1U << subject;
        uint32_t *heard = component_change(call->world, call->actor, &heard_component);
        const bool on = state < 0 ? !(*heard & bits) : state;
        *heard = on ? *heard | bits : *heard & ~bits;
    }
    list_subjects(call);
}

static const Command command_wiznet = {
    .name = "wiznet",
    .usage = "[SUBJECT] [on | off]",
    .summary = N_("Choose what you are told of as it happens: logins, deaths, levels, errors, "
                  "reports and the audit log."),
    .run = wiznet,
    .role = ROLE_BUILDER,
};

const Feature wiznet_feature = {
    .name = "wiznet",
    .components = LIST_OF(const Component, &heard_component, &last_component),
    .registers = LIST_OF(const Register, &last_register),
    .commands = LIST_OF(const Command, &command_wiznet, &command_last),
    .logged_out = logged_out,
    .happened = happened,
    .reported = reported,
};
