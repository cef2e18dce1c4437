// Reports: players' bugs, typos and ideas, the audit log and the ledger; and reading them in
// slices.
#include "commands/task.h"
#include "features/feature.h"
#include "rules/beings/spam_limit.h"
#include "world/beings/character.h"
#include "world/storage/report.h"

enum { REPORTS_SHOWN = 100 };

// Runs a query. False, and the actor is told, if the reports cannot be read.
static bool read_reports(const Call *call, const ReportQuery *query) {
    const Archive *archive = &call->world->archive;
    Error error;
    if (!archive->read_reports(archive->context, query, &error)) {
        return refuse(call->actor, "They can't be read: $1", error.text);
    }
    return true;
}

typedef struct ReportSearch {
    Task task;
    ReportQuery query; // as it was asked for
    char *with;
    const char *if_none;
    int64_t before;
    Buffer *lines; // an array, latest first
} ReportSearch;

static void keep_line(const Report *report, void *context) {
    ReportSearch *search = context;
    arrput(search->lines, (Buffer){0});
    search->query.read(report, &arrlast(search->lines));
}

static bool search_some(Task *task, const Call *call) {
    ReportSearch *search = (ReportSearch *)task;
    ReportQuery slice = search->query;
    slice.with = search->with;
    slice.most = REPORTS_SHOWN - (int64_t)arrlenu(search->lines);
    slice.read = keep_line;
    slice.context = search;
    slice.before = &search->before;
    if (!read_reports(call, &slice)) {
        return false;
    }
    if (search->before > 0 && arrlenu(search->lines) < REPORTS_SHOWN) {
        return true;
    }
    Buffer screen = {0};
    for (size_t i = arrlenu(search->lines); i-- > 0;) {
        buffer_add(&screen, search->lines[i].bytes);
    }
    if (!search->lines) {
        buffer_add(&screen, search->if_none);
    }
    notify_screen(call->actor, &screen);
    return false;
}

static void free_search(Task *task) {
    ReportSearch *search = (ReportSearch *)task;
    EACH_IN (line, search->lines) {
        buffer_free(line);
    }
    arrfree(search->lines);
    free(search->with);
    free(search);
}

// Shows the latest reports that fit. The query's `read` is given a Buffer to append each to.
static void show_reports(const Call *call, ReportQuery query, const char *if_none) {
    ReportSearch *search = memory_allocate(sizeof *search);
    *search = (ReportSearch){{search_some, free_search},
                             query,
                             memory_copy_text(query.with),
                             if_none,
                             .before = INT64_MAX};
    task_start(call, &search->task);
}

static void file_feedback(const Call *call) {
    if (spam_limit_allows(call->world, call->actor, SPAM_WRITING)) {
        report_file(call->world, call->name, call->actor, "%s", call->argument);
        notify(call->actor, "Thank you. The staff have your $1, with where you are.", call->name);
    }
}

#define FEEDBACK(word, words)                                                   \
    const Command command_##word = {#word, .usage = "TEXT", .summary = (words), \
                                    .run = file_feedback, .while_asleep = true}

FEEDBACK(bug, N_("Tell the staff of something that does not work."));
FEEDBACK(typo, N_("Tell the staff of a slip in the text."));
FEEDBACK(idea, N_("Tell the staff what would make the game better."));

static void add_report(const Report *report, void *screen) {
    sentence_add(screen, "$1. $2, $3 from $4 in $5: $6\n", report->number, arg_date(report->at),
                 report->kind, arg_verbatim(report->author), report->room,
                 arg_verbatim(report->text));
}

// What is kept of a report while it is being closed.
typedef struct ReportCopy {
    const Call *call;
    const char *author, *kind, *text;
} ReportCopy;

static void copy_report(const Report *report, void *context) {
    ReportCopy *copy = context;
    copy->author = call_copy(copy->call, report->author);
    copy->kind = call_copy(copy->call, report->kind);
    copy->text = call_copy(copy->call, report->text);
}

static void close_report(const Call *call, const char *rest) {
    int64_t number = 0;
    if (!text_to_integer(call_next_word(call, &rest), &number) || number < 1) {
        command_show_usage(call);
        return;
    }
    ReportCopy copy = {call, .author = NULL};
    if (!read_reports(call, &(ReportQuery){"", "", 1, copy_report, &copy, .number = number})) {
        return;
    }
    if (!copy.author) {
        notify(call->actor, "No open report has that number.");
        return;
    }
    Entity *author = *rest ? character_visit(call->world, copy.author, &(Error){{0}}) : NULL;
    report_close(call->world, number, call->actor);
    notify(call->actor,
           author ? N_("Closed, and its author has your answer by mail.") : N_("Closed."));
    if (author) {
        Buffer letter = {0};
        Language *former = language_use(character_language(call->world, author));
        sentence_add(&letter, "$1\nYour $2 was: $3", arg_verbatim(rest), copy.kind,
                     arg_verbatim(copy.text));
        language_use(former);
        FEATURES_CALL(send_letter, call->world, author, entity_name(call->actor), letter.bytes);
        character_end_visit(call->world, author);
        buffer_free(&letter);
    }
}

static void feedback(const Call *call) {
    enum { CLOSE, CLOSED, BUG };
    static const char *const verbs[] = {"close", "closed", "bug", "typo", "idea", NULL};
    const char *rest = NULL;
    const int verb = command_take_verb(call, verbs, &rest);
    if (verb == CLOSE) {
        close_report(call, rest);
    } else {
        show_reports(
            call,
            (ReportQuery){"", rest, .read = add_report, .kind = verb >= BUG ? verbs[verb] : NULL,
                          .closed = verb == CLOSED},
            *call->argument ? N_("There are none.") : N_("No bug, typo or idea is waiting."));
    }
}

const Command command_feedback = {
    .name = "feedback",
    .usage = "[[bug | typo | idea | closed] [TEXT] | close NUMBER [ANSWER]]",
    .summary =
        N_("Read the latest 100 open reports from players, or those of a kind or with a name or "
           "a word, with times in UTC. Closing one mails any answer to its author."),
    .run = feedback,
    .role = ROLE_BUILDER,
};

static void add_log_entry(const Report *report, void *screen) {
    sentence_add(screen, "$1, $2 in $3: $4\n", arg_date(report->at), arg_verbatim(report->author),
                 report->room, arg_verbatim(report->text));
}

static void read_log(const Call *call) {
    show_reports(call,
                 (ReportQuery){call->command == &command_audit ? REPORT_AUDIT : REPORT_GRANT,
                               call->argument, .read = add_log_entry},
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
