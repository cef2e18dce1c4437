// Leaving word for the staff, and their reading of it.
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
    report_file(call->world,
                &(Report){call->name, entity_name(call->actor),
                          call->actor->holder->definition->key, call->argument, call->world->now});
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

static void list_feedback(const Call *call) {
    const Archive *archive = &call->world->archive;
    Buffer screen = {0};
    Error error;
    if (!archive->read_reports(archive->context, REPORTS_SHOWN, add_report, &screen, &error)) {
        buffer_printf(&screen, "They can't be read: %s", error.text);
    }
    buffer_add(&screen, screen.length ? "" : "No player has left a bug, a typo or an idea.");
    notify_screen(call->actor, &screen);
}

const Command command_feedback = {
    .name = "feedback",
    .summary = "Read the latest 100 bugs, typos and ideas from players, with their times in UTC.",
    .run = list_feedback,
    .role = ROLE_BUILDER,
};
