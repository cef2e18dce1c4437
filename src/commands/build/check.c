// The `check` command, which goes through the content in slices.
#include "base/text.h"
#include "commands/build/session.h"
#include "commands/table.h"
#include "commands/task.h"
#include "rules/programs/program.h"
#include "world/time/cost.h"

typedef struct Check {
    Task task;
    CheckCursor cursor;
    Findings findings;
} Check;

static void show_findings(const Call *call, Findings *findings) {
    Buffer screen = {0};
    EACH_IN (finding, findings->kept) {
        finding->file = "";
    }
    editor_add_findings(findings, &screen);
    sentence_add(&screen, "$1 $1(error|errors) and $2 $2(warning|warnings) in $3.",
                 findings->counts[SEVERITY_ERROR], findings->counts[SEVERITY_WARNING],
                 findings->only_in ? findings->only_in->key : N_("the whole game"));
    notify_screen(call->actor, &screen);
}

static bool check_some(Task *task, const Call *call) {
    Check *check = (Check *)task;
    const Microseconds began = cost_clock(call->world);
    while (content_check_next(call->world->content, &check->cursor, &check->findings)) {
        if (cost_clock(call->world) - began > TURN_TIME) {
            return true;
        }
    }
    programs_report_faults(call->world, &check->findings);
    show_findings(call, &check->findings);
    return false;
}

static void free_check(Task *task) {
    findings_free(&((Check *)task)->findings);
    free(task);
}

static void check(const Call *call) {
    const bool all = text_equal(call->argument, "all");
    const Definition *area = all ? NULL : editor_find_area(call, call->argument);
    if (all || area) {
        Check *check = memory_allocate(sizeof *check);
        *check = (Check){{check_some, free_check},
                         {KIND_AREA, 0},
                         .findings = {.only_in = area, .strict = true}};
        task_start(call, &check->task);
    }
}

const Command command_check = {
    .name = "check",
    .usage = "[AREA | all]",
    .summary =
        N_("Report what is wrong in an area, with what only shows in the world as a whole, and "
           "any programs that have failed."),
    .run = check,
    .role = ROLE_BUILDER,
};
