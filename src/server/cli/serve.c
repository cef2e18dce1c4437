// `mudkiln serve`, which runs the game; and `mudkiln reload`, which has a running one reload.
#include "base/log.h"
#include "base/text.h"
#include "cli.h"
#include "content/languages/languages.h"
#include "server/loop.h"
#include "server/service/dry_run.h"
#include "server/service/signals.h"

#include <fcntl.h>
#include <signal.h>
#include <sodium.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static void prepare_process(void) {
    signals_hold();
    // Each of these then fails as a call, and not by ending the process.
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    struct rlimit descriptors;
    if (getrlimit(RLIMIT_NOFILE, &descriptors) == 0) {
        descriptors.rlim_cur = descriptors.rlim_max;
        setrlimit(RLIMIT_NOFILE, &descriptors);
    }
}

// A file that is mapped has what was last written to it, however the process ends, at no cost.
static void map_crash_trace(World *world, const char *path) {
    const int file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
    CrashTrace *trace = MAP_FAILED;
    if (posix_fallocate(file, 0, sizeof *trace) == 0) {
        trace = mmap(NULL, sizeof *trace, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    }
    if (trace != MAP_FAILED) {
        crash_trace_resume(world, trace);
    } else {
        log_write(LOG_WARNING, "%s cannot be written, so the cause of a crash will not be noted",
                  path);
    }
    close(file);
}

static Ending serve_game(Game *game, const Invocation *call, Handover *handover, Error *error) {
    if (game->settings.password_cost == PASSWORD_COST_MINIMUM) {
        log_write(LOG_WARNING, "password_cost is minimum, which is for tests only");
    }
    if (*game->link_set.host.claim_code) {
        log_write(LOG_INFO, "this game has no owner; to become it, log in and type: claim %s",
                  game->link_set.host.claim_code);
    }
    Buffer trace = {0};
    buffer_printf(&trace, "%s-trail", call->settings.db);
    map_crash_trace(game->world, trace.bytes);
    const Clock clock = clock_start(game->world->ahead);
    const Ending ending = loop_run(game, &clock, handover, call->arguments, error);
    unlink(trace.bytes);
    buffer_free(&trace);
    return ending;
}

// A reboot does not come back from here, nor wait to free the game.
static bool open_and_serve(const Invocation *call, Handover *handover, Error *error) {
    Store *store = store_open(call->settings.db, call->settings.durability, error);
    if (!store) {
        return error_set(error, "%s: %s", call->settings.db, error->text);
    }
    uint64_t seed = 0;
    randombytes_buf(&seed, sizeof seed);
    Game game;
    Ending ending = ENDING_FAILED;
    if (game_open(&game, &call->source, store, seed, clock_date(), error)) {
        Findings findings = {0};
        languages_read(game.content, &findings);
        findings_log(&findings);
        findings_free(&findings);
        ending = serve_game(&game, call, handover, error);
    }
    store_close(store);
    if (ending == ENDING_REBOOT) {
        log_write(LOG_INFO, "rebooting");
        handover_execute(handover, call->arguments, error);
    } else if (ending == ENDING_HANDOVER) {
        handover_leave(handover);
    }
    game_close(&game);
    return ending == ENDING_STOPPED || ending == ENDING_HANDOVER;
}

// Opens a copy of the database; or an empty one, if the game has none yet.
static Store *open_scratch_store(const char *db, Error *error) {
    if (access(db, F_OK) != 0) {
        return store_open(STORE_IN_MEMORY, DURABILITY_PROCESS, error);
    }
    return store_open_copy(db, error);
}

static Status dry_run(const Invocation *call) {
    Error error;
    Store *store = open_scratch_store(call->settings.db, &error);
    if (!store) {
        return cli_bad_input("%s: %s", call->settings.db, error.text);
    }
    Game game;
    const bool opened = game_open(&game, &call->source, store, 0, clock_date(), &error) &&
                        game_commit(&game, true, &error);
    game_close(&game);
    store_close(store);
    if (opened) {
        puts(DRY_RUN_PASSED);
    }
    return cli_finish(opened, &error);
}

static Status serve(const Invocation *call) {
    if (call->flags & FLAG_DRY_RUN) {
        return dry_run(call);
    }
    Error error;
    prepare_process();
    Handover handover = handover_receive();
    const bool served = open_and_serve(call, &handover, &error);
    handover_free(&handover);
    if (!served) {
        return cli_bad_input("%s", error.text);
    }
    log_write(LOG_INFO, "stopped, with everything saved");
    return STATUS_DONE;
}

const Subcommand subcommand_serve = {
    .name = "serve",
    .usage = "[--config FILE] [--listen HOST:PORT]... [--db FILE] [--areas DIR] [--data DIR]\n"
             "                     [--set KEY=VALUE]... [--dry-run]",
    .summary =
        "Run the game.\n"
        "SIGTERM stops it, SIGHUP reloads the settings, areas and data, and SIGUSR2 reboots it\n"
        "under its players. `mudkiln reference` lists the settings, of which those on the command\n"
        "line win over those in the file. --dry-run only opens a copy of the world, to see if it "
        "can.",
    .flags = FLAG_CONFIG | FLAG_LISTEN | FLAG_DB | FLAG_AREAS | FLAG_DATA | FLAG_SET | FLAG_DRY_RUN,
    .run = serve,
};

static Status reload(const Invocation *call) {
    int64_t server = 0;
    if (arrlenu(call->operands) != 1 || !text_to_integer(call->operands[0], &server) ||
        server < 1 || server > INT32_MAX) {
        return cli_bad_call(call, "the server's process id is needed");
    }
    Error error;
    if (!signals_ask_for_reload((pid_t)server, &error)) {
        return cli_bad_input("%s", error.text);
    }
    puts("Reloaded.");
    return STATUS_DONE;
}

const Subcommand subcommand_reload = {
    .name = "reload",
    .usage = "PID",
    .summary = "Have a running server reload, as SIGHUP does, and fail if that fails.",
    .takes_operands = true,
    .run = reload,
};
