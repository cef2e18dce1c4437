// Leaving word for the staff, and their reading of that and of their own logs.
#include "commands/table.h"
#include "world/report.h"

#define BETWEEN_REPORTS SECONDS(5)

enum { REPORTS_SHOWN = 100 };

static void file(const Call *call) {
    Character *character = call->actor->being.character;
    if (call->world->now < character->reported_at + BETWEEN_REPORTS) {
        notify(call->actor, "That was not recorded: leave a few seconds between reports.");
        return;
    }
    character->reported_at = call->world->now;
    report_file(call->world, call->name, call->actor, "%s", call->argument);
    notify(call->actor, "Thank you. The staff have your %s, with where you are.", call->name);
}

#define FEEDBACK(word, words)                                                                \
    const Command command_##word = {#word, .usage = "TEXT", .summary = (words), .run = file, \
                                    .while_asleep = true}

FEEDBACK(bug, "Tell the staff of something that does not work.");
FEEDBACK(typo, "Tell the staff of a slip in the text.");
FEEDBACK(idea, "Tell the staff what would make the game better.");

static void add_report(const Report *report, void *screen) {
    clock_add_date(report->at, screen);
    buffer_printf(screen, ", %s from %s in %s: %s\n", report->kind, report->author, report->room,
                  report->text);
}

static void add_act(const Report *report, void *screen) {
    clock_add_date(report->at, screen);
    buffer_printf(screen, ", %s in %s: %s\n", report->author, report->room, report->text);
}

static void list_reports(const Call *call) {
    const Archive *archive = &call->world->archive;
    const char *log = call->command == &command_audit    ? REPORT_AUDIT
                      : call->command == &command_ledger ? REPORT_GRANT
                                                         : "";
    Buffer screen = {0};
    const Perusal perusal = {log, call->argument, REPORTS_SHOWN, *log ? add_act : add_report,
                             &screen};
    Error error;
    if (!archive->read_reports(archive->context, &perusal, &error)) {
        buffer_printf(&screen, "They can't be read: %s", error.text);
    }
    buffer_add(&screen, screen.length > 0         ? ""
                        : *log || *call->argument ? "There are none."
                                                  : "No player has left a bug, a typo or an idea.");
    notify_screen(call->actor, &screen);
}

const Command command_feedback = {
    .name = "feedback",
    .usage = "[TEXT]",
    .summary = "Read the latest 100 bugs, typos and ideas from players, or those with a name or a "
               "word, with times in UTC.",
    .run = list_reports,
    .role = ROLE_BUILDER,
};

const Command command_audit = {
    .name = "audit",
    .usage = "[TEXT]",
    .summary = "Read the latest 100 commands that staff have given, or those with a name or a "
               "word, with times in UTC.",
    .run = list_reports,
    .role = ROLE_ADMIN,
};

const Command command_ledger = {
    .name = "ledger",
    .usage = "[TEXT]",
    .summary = "Read the latest 100 grants of money, or those with a name or a reference, with "
               "times in UTC.",
    .run = list_reports,
    .role = ROLE_ADMIN,
};
