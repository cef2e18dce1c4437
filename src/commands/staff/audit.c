// The logs of what staff have done.
#include "commands/reports.h"
#include "commands/table.h"

static void add_act(const Report *report, void *screen) {
    sentence_add(screen, "$1, $2 in $3: $4\n", arg_date(report->at), report->author, report->room,
                 report->text);
}

static void read_log(const Call *call) {
    reports_show(call,
                 (ReportQuery){call->command == &command_audit ? REPORT_AUDIT : REPORT_GRANT,
                               call->argument, .read = add_act},
                 N_("There are none."));
}

const Command command_audit = {
    .name = "audit",
    .usage = "[TEXT]",
    .summary = N_("Read the latest 100 commands that staff have given, or those with a name or a "
                  "word, with times in UTC."),
    .run = read_log,
    .role = ROLE_ADMIN,
};

const Command command_ledger = {
    .name = "ledger",
    .usage = "[TEXT]",
    .summary = N_("Read the latest 100 grants and payments of premium money, or those with a name "
                  "or a reference, with times in UTC."),
    .run = read_log,
    .role = ROLE_ADMIN,
};
