// A pass waits for something to happen, gives each connection with a line one turn, fires the
// timers that are due, commits, and only then sends. libevent's callbacks do no more than note what
// has arrived, so all change to the world happens between the wait and the commit.
#include "loop.h"

#include "base/log.h"
#include "sessions.h"
#include "worker.h"
#include "world/changes.h"

#include <errno.h>
#include <event2/listener.h>
#include <signal.h>
#include <string.h>
#include <sys/param.h>

#define RETRY_WAIT SECONDS(1)

static const int caught_signals[] = {SIGTERM, SIGINT, SIGHUP};

typedef struct Loop {
    Game *game;
    const Clock *clock;
    Sessions sessions;
    Worker *worker;
    struct evconnlistener **listeners; // an array
    struct event *signals[COUNT_OF(caught_signals)];
    struct event *alarm;
    Milliseconds alarm_at;
    Timer listen_again;
    bool reload_wanted;
    Milliseconds retry_at; // while a commit is failing, and the game is paused; otherwise 0
} Loop;

static void on_signal(int number, short events, void *context) {
    (void)events;
    Loop *loop = context;
    *(number == SIGHUP ? &loop->reload_wanted : &loop->game->stopping) = true;
}

static void on_alarm(int socket, short events, void *loop) {
    (void)socket, (void)events;
    ((Loop *)loop)->alarm_at = NEVER;
}

static void on_accept(struct evconnlistener *listener, int socket, struct sockaddr *address,
                      int length, void *context) {
    (void)listener, (void)length;
    Loop *loop = context;
    const Peer peer = peer_of(address);
    loop->game->world->now = clock_now(loop->clock);
    sessions_accept(&loop->sessions, socket, &peer);
}

static void listen_again(World *world, void *loop) {
    (void)world;
    EACH_IN (listener, ((Loop *)loop)->listeners) {
        evconnlistener_enable(*listener);
    }
}

// Out of descriptors, a listener would be ready for ever and never succeed.
static void on_accept_error(struct evconnlistener *listener, void *context) {
    Loop *loop = context;
    log_write(LOG_WARNING, "cannot take a connection: %s", strerror(errno));
    evconnlistener_disable(listener);
    timer_set(loop->game->world, &loop->listen_again, clock_now(loop->clock) + RETRY_WAIT,
              listen_again, loop);
}

static void finish_hash(void *link) {
    link_password_done(link);
}

static void start_hash(void *loop, Link *link, PasswordJob *job) {
    worker_submit(((Loop *)loop)->worker, (Job){password_job_run, job, finish_hash, link});
}

static void wait_for_work(Loop *loop) {
    const World *world = loop->game->world;
    Milliseconds due = loop->retry_at;
    if (!due) {
        due = arrlenu(loop->sessions.active) > 0 ? 0 : MIN(timers_next(world), changes_next(world));
    }
    if (due > world->now && due < loop->alarm_at) {
        const Milliseconds wait = MAX(due - clock_now(loop->clock), 0);
        event_add(loop->alarm, &(struct timeval){wait / 1000, wait % 1000 * 1000});
        loop->alarm_at = due;
    }
    event_base_loop(loop->sessions.base, EVLOOP_ONCE | (due <= world->now ? EVLOOP_NONBLOCK : 0));
}

static void change_world(Loop *loop) {
    if (loop->reload_wanted) {
        Findings findings = {0};
        loop->reload_wanted = false;
        game_reload(loop->game, &findings);
        findings_free(&findings);
    }
    worker_collect(loop->worker);
    sessions_take_turns(&loop->sessions);
    timers_run(loop->game->world);
}

static void end_pass(Loop *loop) {
    Error error;
    if (!game_commit(loop->game, false, &error)) {
        if (!loop->retry_at) {
            log_write(LOG_ERROR, "the game is paused until it can be saved: %s", error.text);
        }
        loop->retry_at = loop->game->world->now + RETRY_WAIT;
        sessions_interject(&loop->sessions,
                           "\r\n[The game is paused until it can be saved. Nothing is lost.]\r\n");
        return;
    }
    if (loop->retry_at) {
        log_write(LOG_INFO, "the game is saved, and goes on");
        loop->retry_at = 0;
        sessions_announce(&loop->sessions, "[The game goes on.]");
        // What arrived during the pause has already woken the loop, and would not again.
        event_active(loop->alarm, EV_TIMEOUT, 0);
    }
    sessions_release(&loop->sessions);
}

static void run_passes(Loop *loop) {
    World *world = loop->game->world;
    while (!loop->game->stopping) {
        wait_for_work(loop);
        world->now = clock_now(loop->clock);
        if (!loop->retry_at) {
            change_world(loop);
        }
        if (loop->retry_at <= world->now) {
            end_pass(loop);
        }
    }
}

static void open_events(Loop *loop, const int *sockets) {
    struct event_base *base = loop->sessions.base;
    loop->alarm = evtimer_new(base, on_alarm, loop);
    for (size_t i = 0; i < COUNT_OF(caught_signals); i++) {
        loop->signals[i] = evsignal_new(base, caught_signals[i], on_signal, loop);
        event_add(loop->signals[i], NULL);
    }
    EACH_IN (socket, sockets) {
        const unsigned options = LEV_OPT_CLOSE_ON_FREE | LEV_OPT_CLOSE_ON_EXEC;
        arrput(loop->listeners, evconnlistener_new(base, on_accept, loop, options, 0, *socket));
        evconnlistener_set_error_cb(arrlast(loop->listeners), on_accept_error);
        Buffer endpoint = {0};
        address_describe(*socket, &endpoint);
        log_write(LOG_INFO, "listening on %s", endpoint.bytes);
        buffer_free(&endpoint);
    }
}

static void close_events(Loop *loop) {
    timer_cancel(loop->game->world, &loop->listen_again);
    EACH_IN (listener, loop->listeners) {
        evconnlistener_free(*listener);
    }
    arrfree(loop->listeners);
    for (size_t i = 0; i < COUNT_OF(caught_signals); i++) {
        event_free(loop->signals[i]);
    }
    event_free(loop->alarm);
    event_base_free(loop->sessions.base);
}

bool loop_run(Game *game, const Clock *clock, const int *sockets, Error *error) {
    struct event_base *base = event_base_new();
    Loop loop = {.game = game,
                 .clock = clock,
                 .sessions = {.game = game, .base = base},
                 .worker = base ? worker_start(base) : NULL,
                 .alarm_at = NEVER};
    if (!loop.worker) {
        return error_set(error, "cannot start the loop: %s", strerror(errno));
    }
    game->lobby.hash = start_hash;
    game->lobby.hash_context = &loop;
    open_events(&loop, sockets);
    run_passes(&loop);

    worker_stop(loop.worker);
    const bool saved = game_commit(game, true, error);
    if (saved) {
        sessions_release(&loop.sessions);
        sessions_interject(&loop.sessions,
                           "\r\nThe game is shutting down. Everything is saved.\r\n");
    }
    sessions_free(&loop.sessions);
    close_events(&loop);
    return saved;
}
