// Listing and finding definitions, and `check`, which goes through them in slices.
#include "commands/build/editor.h"
#include "commands/build/session.h"
#include "commands/table.h"
#include "commands/task.h"
#include "content/field.h"
#include "rules/programs/program.h"
#include "world/time/cost.h"

#include <string.h>

enum { MOST_LISTED = 500 };

const char *editor_name_of(const Definition *definition) {
    const Field *first = definition->kind->shape->fields;
    return strcmp(first->name, "name") == 0 ? definition_name(definition) : "";
}

static void add_entry(const Definition *definition, bool with_kind, size_t *count, Buffer *screen) {
    if (++*count <= MOST_LISTED) {
        sentence_add(screen, *editor_name_of(definition) ? "  $1: $2\n" : "  $1\n",
                     with_kind ? arg_definition(definition) : arg_text(definition->id),
                     editor_name_of(definition));
    }
}

static void show_list(const Call *call, size_t count, Buffer *screen) {
    if (count > MOST_LISTED) {
        sentence_add(screen, "  and $1 more; 'find' narrows them.", count - MOST_LISTED);
    }
    if (count == 0) {
        buffer_add(screen, N_("  none"));
    }
    notify_screen(call->actor, screen);
}

static void list_kind(const Call *call, Kind kind, const char *where) {
    const bool game_wide = strcmp(where, ":") == 0;
    const Definition *area = game_wide ? NULL : editor_find_area(call, where);
    if (!area && !game_wide) {
        return;
    }
    const Content *content = call->world->content;
    const Definition **all = content_all(content, kind);
    const References members =
        kind == KIND_AREA ? (References){all, arrlenu(all)} : content_in_area(content, kind, area);
    Buffer screen = {0};
    size_t count = 0;
    sentence_add(&screen, "The $1 of $2:\n", kind->plural,
                 area && kind != KIND_AREA ? area->key : N_("the game"));
    EACH (member, members) {
        add_entry(*member, false, &count, &screen);
    }
    show_list(call, count, &screen);
}

void editor_list_kind(const Call *call) {
    list_kind(call, call->command->kind, call->argument);
}

LISTER(rlist, KIND_ROOM, N_("List an area's rooms, with their ids."));
LISTER(olist, KIND_ITEM, N_("List an area's items, with their ids."));
LISTER(mlist, KIND_MOBILE, N_("List an area's mobiles, with their ids."));
LISTER(alist, KIND_AREA, N_("List the areas, with their ids."));

static void list_any_kind(const Call *call) {
    const char *where = call->argument;
    const Kind kind = editor_kind(call_next_word(call, &where));
    if (kind) {
        list_kind(call, kind, where);
    } else {
        command_show_usage(call);
    }
}

const Command command_dlist = {
    .name = "dlist",
    .usage = "KIND [AREA | :]",
    .summary = N_("List an area's definitions of any kind; with a colon, the game-wide ones."),
    .run = list_any_kind,
    .role = ROLE_BUILDER,
};

static void find(const Call *call) {
    const char *rest = call->argument;
    const char *word = call_next_word(call, &rest);
    const Kind only = *rest ? editor_kind(word) : NULL;
    const char *wanted = only ? rest : call->argument;
    Buffer screen = {0};
    size_t count = 0;
    EACH_KIND (kind) {
        if (only && kind != only) {
            continue;
        }
        EACH_IN (each, content_all(call->world->content, kind)) {
            if (text_contains((*each)->id, wanted) ||
                text_contains(editor_name_of(*each), wanted)) {
                add_entry(*each, true, &count, &screen);
            }
        }
    }
    show_list(call, count, &screen);
}

const Command command_find = {
    .name = "find",
    .alias = "vnum",
    .usage = "TEXT | KIND TEXT",
    .summary = N_("List the definitions, in any area, whose id or name has that in it."),
    .run = find,
    .role = ROLE_BUILDER,
};

typedef struct CheckTask {
    Task task;
    CheckCursor cursor;
    Findings findings;
} CheckTask;

static bool check_some(Task *task, const Call *call) {
    CheckTask *check = (CheckTask *)task;
    const Microseconds began = cost_clock(call->world);
    while (content_check_next(call->world->content, &check->cursor, &check->findings)) {
        if (cost_clock(call->world) - began > TURN_TIME) {
            return true;
        }
    }
    programs_report_faults(call->world, &check->findings);
    const Findings *found = &check->findings;
    Buffer screen = {0};
    editor_add_findings(found, false, &screen);
    sentence_add(&screen, "$1 $1(error|errors) and $2 $2(warning|warnings) in $3.",
                 found->counts[SEVERITY_ERROR], found->counts[SEVERITY_WARNING],
                 found->only_in ? found->only_in->key : N_("the whole game"));
    notify_screen(call->actor, &screen);
    return false;
}

static void free_check(Task *task) {
    findings_free(&((CheckTask *)task)->findings);
    free(task);
}

static void check(const Call *call) {
    const bool all = text_equal(call->argument, "all");
    const Definition *area = all ? NULL : editor_find_area(call, call->argument);
    if (all || area) {
        CheckTask *check = memory_allocate(sizeof *check);
        *check = (CheckTask){{check_some, free_check},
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
