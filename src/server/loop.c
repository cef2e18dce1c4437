// A pass waits for something to happen, gives each connection with a line one turn, fires the
// timers that are due, commits, and only then sends. libevent's callbacks do no more than note what
// has arrived, so all change to the world happens between the wait and the commit.
#include "loop.h"

#include "base/log.h"
#include "rules/programs/program.h"
#include "server/service/dry_run.h"
#include "server/service/ports.h"
#include "server/service/signals.h"
#include "version.h"
#include "web.h"
#include "worker.h"
#include "world/storage/changes.h"

#include <assert.h>
#include <errno.h>
#include <string.h>
#include <sys/param.h>
#include <systemd/sd-daemon.h>

enum { RETRY_SECONDS = 1, MILLION = 1000000, WATCHDOG_MICROSECONDS = 5 * MILLION };

typedef struct Loop {
    Game *game;
    char *const *arguments;
    Sessions sessions;
    Worker *worker;
    Http *metrics;
    DryRun dry_run;
    struct evconnlistener **listeners; // an array of those for telnet, plain or in TLS
    Signals signals;
    struct event *watchdog;
    struct event *alarm;
    Milliseconds alarm_at;
    Milliseconds retry_at; // while the game is paused
    bool rebooting;        // the dry run has passed
} Loop;

static void on_alarm(int socket, short events, void *loop) {
    (void)socket, (void)events;
    ((Loop *)loop)->alarm_at = NEVER;
}

// Sends the service manager a message of sd_notify's, with the status line.
static void report_status(const Game *game, const char *message) {
    const size_t players = table_count(&game->world->characters);
    sd_notifyf(false, "%s\nSTATUS=%zu player%s%s", message, players, players == 1 ? "" : "s",
               game->paused ? "; " PAUSED_STATUS : "");
}

// This runs on the loop itself, so the watchdog misses it if a pass hangs.
static void on_watchdog(int socket, short events, void *game) {
    (void)socket, (void)events;
    report_status(game, "WATCHDOG=1");
}

static void on_accept(struct evconnlistener *listener, int socket, struct sockaddr *address,
                      int length, void *sessions) {
    (void)listener, (void)address, (void)length;
    sessions_accept(sessions, socket, false);
}

static void on_accept_tls(struct evconnlistener *listener, int socket, struct sockaddr *address,
                          int length, void *sessions) {
    (void)listener, (void)address, (void)length;
    sessions_accept(sessions, socket, true);
}

static void listen_again(int socket, short events, void *listener) {
    (void)socket, (void)events;
    evconnlistener_enable(listener);
}

// Out of descriptors, a listener would be ready for ever and never succeed.
static void on_accept_error(struct evconnlistener *listener, void *context) {
    (void)context;
    log_write(LOG_WARNING, "cannot take a connection: %s", strerror(errno));
    evconnlistener_disable(listener);
    event_base_once(evconnlistener_get_base(listener), -1, EV_TIMEOUT, listen_again, listener,
                    &(struct timeval){.tv_sec = RETRY_SECONDS});
}

static void start_hash(void *loop, Link *link, PasswordJob *job) {
    worker_submit(((Loop *)loop)->worker,
                  (Job){password_job_run, job, sessions_password_done, link});
}

static void wait_for_work(Loop *loop) {
    const World *world = loop->game->world;
    Milliseconds due = 0;
    if (loop->game->paused) {
        due = loop->retry_at;
    } else if (arrlenu(loop->sessions.active) + arrlenu(loop->sessions.queue) == 0) {
        due = MIN(MIN(timers_next(world), changes_next(world)), store_next(loop->game->store));
    }
    if (due > world->now && due < loop->alarm_at) {
        const Milliseconds wait = MAX(due - clock_now(loop->sessions.clock), 0);
        event_add(loop->alarm, &(struct timeval){wait / 1000, wait % 1000 * 1000});
        loop->alarm_at = due;
    }
    event_base_loop(loop->sessions.base, EVLOOP_ONCE | (due <= world->now ? EVLOOP_NONBLOCK : 0));
}

// A reboot that is asked for during a dry run gets another, as the program may have changed again.
static void advance_reboot(Loop *loop) {
    bool *wanted = &loop->game->requests[REQUEST_REBOOT];
    Error error;
    bool good = true;
    if (loop->dry_run.over) {
        good = dry_run_finish(&loop->dry_run, &error);
        loop->rebooting = good && !*wanted;
    }
    if (good && *wanted && !loop->dry_run.child) {
        *wanted = false;
        good = game_may_reboot(loop->game, &error) &&
               dry_run_start(&loop->dry_run, loop->sessions.base, loop->arguments, &error);
        if (good) {
            sessions_announce(&loop->sessions, "[A reboot is coming. Stay connected.]");
        }
    }
    if (!good) {
        game_alert(loop->game, "there is no reboot, and the game goes on: %s", error.text);
    }
}

static void end_pass(Loop *loop) {
    Game *game = loop->game;
    const bool was_paused = game->paused;
    Error error;
    game->paused = !game_commit(game, loop->rebooting, &error);
    if (game->paused != was_paused) {
        if (game->paused) {
            log_write(LOG_ERROR, "the game is paused until it can be saved: %s", error.text);
        } else {
            log_write(LOG_INFO, "the game is saved, and goes on");
        }
        report_status(game, "WATCHDOG=1");
    }
    if (game->paused) {
        loop->retry_at = game->world->now + SECONDS(RETRY_SECONDS);
        sessions_interject(&loop->sessions, "\r\n[The game is paused until it can be saved.]\r\n");
        return;
    }
    if (was_paused) {
        sessions_announce(&loop->sessions, "[The game goes on.]");
        // What arrived during the pause has already woken the loop, and would not again.
        event_active(loop->alarm, EV_TIMEOUT, 0);
    }
    sessions_release(&loop->sessions);
}

// Turns that have changed nothing and told nobody else need not wait, and are a pass to themselves.
static void take_turns(Loop *loop) {
    sessions_line_up(&loop->sessions);
    for (size_t turns = 0;
         !loop->game->paused && (turns = sessions_take_turns(&loop->sessions)) > 0;) {
        if (arrlenu(loop->game->link_set.dirty) == turns && !store_has_work(loop->game->world)) {
            end_pass(loop);
        }
    }
}

static void reload(Loop *loop) {
    Findings findings = {0};
    Buffer outcome = {0};
    const bool reloaded = game_reload(loop->game, &findings, &outcome);
    if (!reloaded) {
        game_alert(loop->game,
                   "the operator's reload has found mistakes in the files; 'reload' shows them");
    }
    signals_answer_reload(&loop->signals, reloaded);
    buffer_free(&outcome);
    findings_free(&findings);
}

static void change_world(Loop *loop) {
    assert(!loop->game->paused);
    if (loop->signals.reload_wanted) {
        reload(loop);
    }
    worker_collect(loop->worker);
    take_turns(loop);
    if (!loop->game->paused) {
        timers_run(loop->game->world, programs_run);
        advance_reboot(loop);
    }
}

static Ending run_passes(Loop *loop) {
    Game *game = loop->game;
    while (!game->requests[REQUEST_STOP] && !loop->signals.terminated) {
        wait_for_work(loop);
        const double began = clock_stopwatch();
        world_read_clock(game->world, loop->sessions.clock);
        if (!game->paused) {
            change_world(loop);
        } else if (loop->signals.waiters) {
            log_write(LOG_WARNING, "nothing was reloaded, as the game is paused");
            signals_answer_reload(&loop->signals, false);
        }
        if (!game->paused || loop->retry_at <= game->world->now) {
            end_pass(loop);
        }
        timing_add(&game->metrics.passes, began);
        if (loop->rebooting && !game->paused && !game->requests[REQUEST_STOP] &&
            !loop->signals.terminated) {
            return ENDING_REBOOT;
        }
    }
    return !game->requests[REQUEST_STOP] && handover_has_manager() ? ENDING_HANDOVER
                                                                   : ENDING_STOPPED;
}

// Logs the port, and lists it among MSSP's variables.
static void announce_port(Loop *loop, const Descriptor *port) {
    const Service service = port_service(port);
    Buffer endpoint = {0};
    address_describe(port->number, &endpoint);
    json_t *facts = loop->game->link_set.facts;
    const char *number = strrchr(endpoint.bytes, ':') + 1;
    if (service == SERVICE_TELNET) {
        log_write(LOG_INFO, "listening on %s", endpoint.bytes);
        json_object_set_new(facts, "PORT", json_string(number));
    } else if (service == SERVICE_TLS) {
        log_write(LOG_INFO, "taking TLS on %s", endpoint.bytes);
        // Crawlers know it by the first name, and Mudlet by either.
        json_object_update_new(facts, json_pack("{ss ss}", "SSL", number, "TLS", number));
    } else if (service == SERVICE_WEB) {
        log_write(LOG_INFO, "the browser client is at %s://%s/",
                  web_is_secure(loop->game) ? "https" : "http", endpoint.bytes);
    } else {
        log_write(LOG_INFO, "serving metrics on %s", endpoint.bytes);
    }
    buffer_free(&endpoint);
}

static void open_port(Loop *loop, const Descriptor *port) {
    const Service service = port_service(port);
    struct evconnlistener *listener =
        evconnlistener_new(loop->sessions.base, service == SERVICE_TLS ? on_accept_tls : on_accept,
                           &loop->sessions, LEV_OPT_CLOSE_ON_EXEC, 0, port->number);
    evconnlistener_set_error_cb(listener, on_accept_error);
    if (service <= SERVICE_TLS) {
        arrput(loop->listeners, listener);
    } else {
        http_serve(service == SERVICE_WEB ? loop->sessions.web : loop->metrics, listener);
    }
    announce_port(loop, port);
}

static void open_events(Loop *loop) {
    struct event_base *base = loop->sessions.base;
    loop->alarm = evtimer_new(base, on_alarm, loop);
    loop->metrics = http_new(base, metrics_site(loop->game));
    loop->sessions.web = http_new(base, web_site(&loop->sessions));
    loop->watchdog = event_new(base, -1, EV_PERSIST, on_watchdog, loop->game);
    if (handover_has_manager()) {
        uint64_t limit = UINT64_MAX;
        sd_watchdog_enabled(false, &limit);
        const long interval = (long)MIN(limit / 3, WATCHDOG_MICROSECONDS);
        event_add(loop->watchdog, &(struct timeval){interval / MILLION, interval % MILLION});
    }
    loop->game->link_set.facts =
        json_pack("{sI ss ss}", "UPTIME", (json_int_t)(loop->game->metrics.started_at / SECONDS(1)),
                  "CODEBASE", "Mudkiln " VERSION, "FAMILY", "Custom");
}

static void close_events(Loop *loop) {
    if (loop->dry_run.child) {
        dry_run_finish(&loop->dry_run, &(Error){{0}});
    }
    EACH_IN (listener, loop->listeners) {
        evconnlistener_free(*listener);
    }
    arrfree(loop->listeners);
    event_free(loop->watchdog);
    http_free(loop->metrics);
    http_free(loop->sessions.web);
    json_decref(loop->game->link_set.facts);
    signals_stop(&loop->signals);
    event_free(loop->alarm);
    event_base_free(loop->sessions.base);
}

static Ending shut_down(Loop *loop, Ending ending, Handover *handover, Error *error) {
    sd_notify(false,
              ending == ENDING_REBOOT ? "RELOADING=1\nWATCHDOG=1\nSTATUS=rebooting" : "STOPPING=1");
    worker_stop(loop->worker);
    // A reboot's last pass has committed everything already.
    const bool saved = ending == ENDING_REBOOT || game_commit(loop->game, true, error);
    if (saved && ending != ENDING_REBOOT) {
        sessions_release(&loop->sessions);
        sessions_interject(&loop->sessions,
                           ending == ENDING_HANDOVER
                               ? "\r\n[The game is saved and stopping. If this is a restart, it "
                                 "will be back in a moment.]"
                               : "\r\nThe game is shutting down. Everything is saved.\r\n");
    }
    sessions_end(&loop->sessions, ending == ENDING_STOPPED ? NULL : handover);
    return saved ? ending : ENDING_FAILED;
}

Ending loop_run(Game *game, const Clock *clock, Handover *handover, char *const *arguments,
                Error *error) {
    // A game that is carrying on does so with the ports that it has.
    const bool carrying_on = handover->notes || handover->connections;
    const bool listening = ports_arrange(handover, &game->settings, error);
    if (!listening && !carrying_on) {
        return ENDING_FAILED;
    }
    struct event_base *base = event_base_new();
    Loop loop = {.game = game,
                 .arguments = arguments,
                 .sessions = {.game = game, .clock = clock, .base = base},
                 .alarm_at = NEVER};
    if (base && signals_start(&loop.signals, base, game->requests)) {
        loop.worker = worker_start(base);
    }
    if (!loop.worker) {
        error_set(error, "cannot start the loop: %s", strerror(errno));
        return ENDING_FAILED;
    }
    game->world->measures_time = true;
    game->link_set.hash = start_hash;
    game->link_set.hash_context = &loop;
    world_read_clock(game->world, clock);
    sessions_adopt(&loop.sessions, handover);
    if (game->stale) {
        game_alert(game, "the files have errors, so the game is as the database last had it");
    }
    if (!listening) {
        game_alert(game, "the ports are as they were: %s", error->text);
    }
    open_events(&loop);
    // Whoever waits for the log to name a port finds the world in the database.
    end_pass(&loop);
    EACH_IN (port, handover->ports) {
        open_port(&loop, port);
    }
    report_status(game, "READY=1");
    const Ending ending = shut_down(&loop, run_passes(&loop), handover, error);
    close_events(&loop);
    return ending;
}
