#include "base/log.h"
#include "cli.h"
#include "server/loop.h"

#include <signal.h>
#include <sodium.h>
#include <sys/resource.h>

static void prepare_process(void) {
    // Each of these then fails as a call, and not by ending the process.
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    struct rlimit descriptors;
    if (getrlimit(RLIMIT_NOFILE, &descriptors) == 0) {
        descriptors.rlim_cur = descriptors.rlim_max;
        setrlimit(RLIMIT_NOFILE, &descriptors);
    }
}

static bool listen_as_set(const Settings *settings, int **sockets, Error *error) {
    EACH (endpoint, settings->listen) {
        if (!address_listen(*endpoint, sockets, error)) {
            return error_set(error, "cannot listen on %s: %s", *endpoint, error->text);
        }
    }
    return true;
}

static bool serve_from(Store *store, const Settings *settings, Error *error) {
    uint64_t seed = 0;
    randombytes_buf(&seed, sizeof seed);
    const Clock clock = clock_start();
    Game game;
    int *sockets = NULL;
    bool good = game_open(&game, settings, store, seed, clock_now(&clock), error);
    if (good && settings->password_cost == PASSWORD_COST_MINIMUM) {
        log_write(LOG_WARNING, "password_cost is minimum, which is for tests only");
    }
    if (good && *game.lobby.host.claim_code) {
        log_write(LOG_INFO, "this game has no owner; to become it, log in and type: claim %s",
                  game.lobby.host.claim_code);
    }
    good =
        good && listen_as_set(settings, &sockets, error) && loop_run(&game, &clock, sockets, error);
    arrfree(sockets);
    game_close(&game);
    return good;
}

static Status serve(const Invocation *call) {
    const Settings *settings = &call->settings;
    Error error;
    prepare_process();
    Store *store = store_open(settings->db, settings->durability, &error);
    if (!store) {
        return cli_bad_input("%s: %s", settings->db, error.text);
    }
    const bool served = serve_from(store, settings, &error);
    store_close(store);
    if (!served) {
        return cli_bad_input("%s", error.text);
    }
    log_write(LOG_INFO, "stopped, with everything saved");
    return STATUS_DONE;
}

const Subcommand subcommand_serve = {
    .name = "serve",
    .usage = "[--config FILE] [--listen HOST:PORT]... [--db FILE] [--areas DIR] [--data DIR]\n"
             "                     [--set KEY=VALUE]...",
    .summary =
        "Run the game.\n"
        "SIGTERM stops it, and SIGHUP reloads the areas and data. `mudkiln reference` lists\n"
        "the settings, of which those on the command line win over those in the file.",
    .flags = FLAG_CONFIG | FLAG_LISTEN | FLAG_DB | FLAG_AREAS | FLAG_DATA | FLAG_SET,
    .run = serve,
};
