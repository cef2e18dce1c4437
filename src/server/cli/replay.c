// `mudkiln replay`: playing transcripts.
#include "server/replay/replay.h"
#include "base/log.h"
#include "cli.h"

static Status replay(const Invocation *call) {
    if (!call->operands) {
        return cli_bad_call(call, "a transcript is needed");
    }
    log_from(call->flags & FLAG_SHOW ? LOG_WARNING : LOG_ERROR);
    EACH_IN (path, call->operands) {
        Buffer report = {0};
        const bool passed = transcript_play(*path, call->source.given, (uint64_t)call->seed,
                                            call->flags & FLAG_SHOW, &report);
        fprintf(passed ? stdout : stderr, "%s\n", report.bytes);
        buffer_free(&report);
        if (!passed) {
            return STATUS_BAD_INPUT;
        }
    }
    return STATUS_DONE;
}

const Subcommand subcommand_replay = {
    .name = "replay",
    .usage = "[--areas DIR] [--data DIR] [--seed N] [--show] FILE...",
    .summary =
        "Play transcripts, each against a fresh world in memory.\n"
        "It stops at the first mismatch. With --show it expects nothing, and prints all that\n"
        "each player is shown. The lines of a transcript are:\n\n"
        "  Ana> look        Ana types a line, having joined the game if need be\n"
        "  < A Quiet Glade  the reply has this, after what was last found\n"
        "  ! potion         the reply does not have this\n"
        "  Bo< Ana arrives  Bo was shown this; and Bo! for was not\n"
        "  join Ana owner   Ana joins, with a role\n"
        "  connect Ana      Ana connects, and is at the login prompt\n"
        "  drop Ana         Ana's connection is lost\n"
        "  wait 10m         time passes, in s, m, h or d\n"
        "  restart          the server is killed and started again\n"
        "  set KEY=VALUE    a setting; a folder is from the transcript's own\n"
        "  # anything       a comment",
    .flags = FLAG_AREAS | FLAG_DATA | FLAG_SEED | FLAG_SHOW,
    .takes_operands = true,
    .run = replay,
};
