#include "commands/reports.h"

#include "commands/task.h"
#include "world/message.h"

enum { REPORTS_SHOWN = 100 };

bool reports_read(const Call *call, const ReportQuery *query) {
    const Archive *archive = &call->world->archive;
    Error error;
    if (!archive->read_reports(archive->context, query, &error)) {
        return refuse(call->actor, "They can't be read: $1", error.text);
    }
    return true;
}

typedef struct Search {
    Task task;
    ReportQuery query; // as it was asked for
    char *with;
    const char *if_none;
    int64_t before;
    Buffer *lines; // an array, latest first
} Search;

static void keep_line(const Report *report, void *context) {
    Search *search = context;
    arrput(search->lines, (Buffer){0});
    search->query.read(report, &arrlast(search->lines));
}

static bool step(Task *task, const Call *call) {
    Search *search = (Search *)task;
    ReportQuery slice = search->query;
    slice.with = search->with;
    slice.most = REPORTS_SHOWN - (int64_t)arrlenu(search->lines);
    slice.read = keep_line;
    slice.context = search;
    slice.before = &search->before;
    if (!reports_read(call, &slice)) {
        return false;
    }
    if (search->before > 0 && arrlenu(search->lines) < REPORTS_SHOWN) {
        return true;
    }
    Buffer screen = {0};
    for (size_t i = arrlenu(search->lines); i-- > 0;) {
        buffer_add(&screen, search->lines[i].bytes);
    }
    buffer_add(&screen, search->lines ? "" : search->if_none);
    notify_screen(call->actor, &screen);
    return false;
}

static void free_search(Task *task) {
    Search *search = (Search *)task;
    EACH_IN (line, search->lines) {
        buffer_free(line);
    }
    arrfree(search->lines);
    free(search->with);
    free(search);
}

void reports_show(const Call *call, ReportQuery query, const char *if_none) {
    Search *search = memory_allocate(sizeof *search);
    *search = (Search){
        {step, free_search}, query, memory_copy_text(query.with), if_none, .before = INT64_MAX};
    task_start(call, &search->task);
}
