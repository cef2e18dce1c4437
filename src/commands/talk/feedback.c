// Leaving word for the staff, and their reading of it.
#include "base/text.h"
#include "commands/reports.h"
#include "features/feature.h"
#include "rules/beings/spam_limit.h"
#include "world/beings/character.h"
#include "world/message.h"

static void file(const Call *call) {
    if (spam_limit_allows(call->world, call->actor, SPAM_WRITING)) {
        report_file(call->world, call->name, call->actor, "%s", call->argument);
        notify(call->actor, "Thank you. The staff have your $1, with where you are.", call->name);
    }
}

#define FEEDBACK(word, words)                                                                \
    const Command command_##word = {#word, .usage = "TEXT", .summary = (words), .run = file, \
                                    .while_asleep = true}

FEEDBACK(bug, N_("Tell the staff of something that does not work."));
FEEDBACK(typo, N_("Tell the staff of a slip in the text."));
FEEDBACK(idea, N_("Tell the staff what would make the game better."));

static void add_report(const Report *report, void *screen) {
    sentence_add(screen, "$1. $2, $3 from $4 in $5: $6\n", report->number, arg_date(report->at),
                 report->kind, report->author, report->room, report->text);
}

// A report that is being closed with an answer.
typedef struct Closing {
    const char *answer;
    Buffer author;
    Buffer letter;
} Closing;

static void draft_answer(const Report *report, void *context) {
    Closing *closing = context;
    buffer_add(&closing->author, report->author);
    sentence_add(&closing->letter, "$1\nYour $2 was: $3", closing->answer, report->kind,
                 report->text);
}

static void close_report(const Call *call, const char *rest) {
    Buffer word = {0};
    int64_t number = 0;
    text_next_word(&rest, &word);
    Closing closing = {.answer = rest};
    if (!text_to_integer(buffer_text(&word), &number) || number < 1) {
        command_show_usage(call);
    } else if (!reports_read(call,
                             &(ReportQuery){"", "", 1, draft_answer, &closing, .number = number})) {
        // The actor has been told.
    } else if (closing.author.length == 0) {
        notify(call->actor, "No open report has that number.");
    } else {
        Entity *author =
            *rest ? character_visit(call->world, closing.author.bytes, &(Error){{0}}) : NULL;
        report_close(call->world, number, call->actor);
        notify(call->actor,
               author ? N_("Closed, and its author has your answer by mail.") : N_("Closed."));
        if (author) {
            FEATURES_CALL(send_letter, call->world, author, entity_name(call->actor),
                          closing.letter.bytes);
            character_end_visit(call->world, author);
        }
    }
    buffer_free(&word);
    buffer_free(&closing.author);
    buffer_free(&closing.letter);
}

static void feedback(const Call *call) {
    enum { CLOSE, CLOSED, BUG };
    static const char *const verbs[] = {"close", "closed", "bug", "typo", "idea", NULL};
    const char *rest = NULL;
    const int verb = command_take_verb(call, verbs, &rest);
    if (verb == CLOSE) {
        close_report(call, rest);
    } else {
        reports_show(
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
