// Trying things out without changing them.
#include "base/text.h"
#include "commands/table.h"
#include "commands/task.h"
#include "content/item.h"
#include "content/skill.h"
#include "rules/craft.h"
#include "rules/program.h"
#include "rules/sight.h"
#include "session.h"
#include "world/cost.h"
#include "world/message.h"

#include <inttypes.h>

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
    const size_t errors = findings->counts[SEVERITY_ERROR];
    const size_t warnings = findings->counts[SEVERITY_WARNING];
    buffer_printf(&screen, "%zu error%s and %zu warning%s in %s.", errors, errors == 1 ? "" : "s",
                  warnings, warnings == 1 ? "" : "s",
                  findings->only_in ? findings->only_in->key : "the whole game");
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
    const Definition *area = all               ? NULL
                             : *call->argument ? editor_find(call, KIND_AREA, call->argument)
                                               : editor_area(call->actor);
    if (all || area) {
        Check *check = memory_allocate(sizeof *check);
        *check = (Check){{check_some, free_check}, .findings = {.only_in = area, .strict = true}};
        task_start(call, &check->task);
    }
}

const Command command_check = {
    .name = "check",
    .usage = "[AREA | all]",
    .summary = "Report what is wrong in an area, with what only shows in the world as a whole, and "
               "any programs that have failed.",
    .run = check,
    .role = ROLE_BUILDER,
};

static void add_outcome(const Call *call, const Recipe *recipe, int32_t effectiveness,
                        Buffer *screen) {
    const bool succeeds = effectiveness >= recipe->effectiveness;
    buffer_printf(screen, "At %" PRId32 " in %s, against %" PRId32 ", it %s.\n", effectiveness,
                  as_skill(recipe->skill)->name, recipe->effectiveness,
                  succeeds ? "succeeds" : "fails");
    for (Use use = 0; use < USE_COUNT; use++) {
        EACH (entry, recipe->ingredients[use]) {
            buffer_add(screen, use == USE_CONSUMED || (use == USE_REQUIRED && succeeds) ? "Lost: "
                                                                                        : "Kept: ");
            craft_add_ingredient(entry, (size_t)entry->count, screen);
            buffer_add_byte(screen, '\n');
        }
    }
    if (succeeds && recipe->cost) {
        buffer_add(screen, "Paid: ");
        money_describe(recipe->cost, false, screen);
        buffer_add_byte(screen, '\n');
    }
    EACH (product, *(succeeds ? &recipe->success : &recipe->failure)) {
        // It is only looked at, and is never in the world.
        Entity sample = {.kind = ENTITY_ITEM,
                         .definition = product->item,
                         .holder = call->actor,
                         .item.effectiveness = effectiveness};
        buffer_add(screen, "Made: ");
        message_add_counted(entity_name(&sample), (size_t)product->count, screen);
        buffer_add_byte(screen, '\n');
        sight_add_workings(call->world, call->actor, &sample, screen);
    }
}

static void try_recipe(const Call *call) {
    Buffer id = {0};
    const char *last = call->argument;
    text_next_word(&last, &id);
    const Definition *open = editor_subject(call->world, call->actor);
    int64_t effectiveness = 0;
    if (!text_to_integer(*last ? last : id.bytes, &effectiveness) || effectiveness < 0 ||
        effectiveness > EFFECTIVENESS_LIMIT ||
        (!*last && (!definition_exists(open) || open->kind != KIND_RECIPE))) {
        notify(call->actor,
               "Usage: try RECIPE EFFECTIVENESS, from 0 to %d. A recipe that is open need not be "
               "named.",
               EFFECTIVENESS_LIMIT);
    } else {
        const Definition *recipe = *last ? editor_find(call, KIND_RECIPE, id.bytes) : open;
        Buffer screen = {0};
        if (recipe) {
            add_outcome(call, as_recipe(recipe), (int32_t)effectiveness, &screen);
        }
        notify_screen(call->actor, &screen);
    }
    buffer_free(&id);
}

const Command command_try = {
    .name = "try",
    .usage = "EFFECTIVENESS | RECIPE EFFECTIVENESS",
    .summary = "Show what a recipe would take and make at that effectiveness. Nothing is made.",
    .run = try_recipe,
    .role = ROLE_BUILDER,
};
