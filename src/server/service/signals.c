// A SIGHUP that is sent with sigqueue(3) is answered: with SIGUSR1 to its sender, whose value says
// whether all was reloaded. So the kernel decides who may ask, and no further port is needed.
#include "signals.h"

#include "base/file.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/signalfd.h>
#include <unistd.h>

enum { ANSWER_SIGNAL = SIGUSR1, ANSWER_SECONDS = 120 };

// Blocks the signals that the server acts on, and no others, and returns them.
static sigset_t hold(bool with_interrupt) {
    sigset_t held;
    sigemptyset(&held);
    sigaddset(&held, SIGTERM);
    sigaddset(&held, SIGHUP);
    sigaddset(&held, SIGUSR2);
    if (with_interrupt) {
        sigaddset(&held, SIGINT);
    }
    pthread_sigmask(SIG_SETMASK, &held, NULL);
    return held;
}

void signals_hold(void) {
    hold(false);
}

static void on_signal(int descriptor, short events, void *context) {
    (void)events;
    Signals *signals = context;
    struct signalfd_siginfo info;
    while (read(descriptor, &info, sizeof info) == sizeof info) {
        if (info.ssi_signo == SIGHUP) {
            signals->reload_wanted = true;
            if (info.ssi_code == SI_QUEUE && info.ssi_pid > 0) {
                arrput(signals->waiters, (pid_t)info.ssi_pid);
            }
        } else if (info.ssi_signo == SIGTERM) {
            signals->terminated = true;
        } else {
            signals->requests[info.ssi_signo == SIGUSR2 ? REQUEST_REBOOT : REQUEST_STOP] = true;
        }
    }
}

bool signals_start(Signals *signals, struct event_base *base, bool requests[REQUEST_COUNT]) {
    const sigset_t held = hold(true);
    const int descriptor = signalfd(-1, &held, SFD_NONBLOCK | SFD_CLOEXEC);
    if (descriptor < 0) {
        return false;
    }
    signals->event = event_new(base, descriptor, EV_READ | EV_PERSIST, on_signal, signals);
    signals->requests = requests;
    event_add(signals->event, NULL);
    return true;
}

void signals_stop(Signals *signals) {
    const int descriptor = event_get_fd(signals->event);
    signals_answer_reload(signals, false);
    event_free(signals->event);
    close(descriptor);
    hold(false);
}

void signals_answer_reload(Signals *signals, bool reloaded) {
    EACH_IN (waiter, signals->waiters) {
        sigqueue(*waiter, ANSWER_SIGNAL, (union sigval){.sival_int = reloaded});
    }
    arrfree(signals->waiters);
    signals->reload_wanted = false;
}

// A server can signal only its own user's processes.
static bool become_user_of(pid_t server) {
    char path[32];
    struct stat process;
    snprintf(path, sizeof path, "/proc/%d", (int)server);
    return geteuid() != 0 || stat(path, &process) != 0 || setuid(process.st_uid) == 0;
}

// SIGHUP would end most other programs.
static bool is_server(pid_t server) {
    char path[32];
    Buffer name = {0};
    snprintf(path, sizeof path, "/proc/%d/comm", (int)server);
    const bool named =
        file_read(path, &name, &(Error){{0}}) && strstr(buffer_text(&name), "mudkiln");
    buffer_free(&name);
    return named;
}

bool signals_ask_for_reload(pid_t server, Error *error) {
    if (!is_server(server)) {
        return error_set(error, "process %d is not a running Mudkiln", (int)server);
    }
    sigset_t answers;
    sigemptyset(&answers);
    sigaddset(&answers, ANSWER_SIGNAL);
    pthread_sigmask(SIG_BLOCK, &answers, NULL);
    if (!become_user_of(server) || sigqueue(server, SIGHUP, (union sigval){0}) != 0) {
        return error_set(error, "process %d cannot be asked: %s", (int)server, strerror(errno));
    }
    siginfo_t answer;
    for (int waited = 0; waited < ANSWER_SECONDS && kill(server, 0) == 0; waited++) {
        if (sigtimedwait(&answers, &answer, &(struct timespec){.tv_sec = 1}) == ANSWER_SIGNAL) {
            if (!answer.si_value.sival_int) {
                return error_set(error, "the reload failed; the server's log says why");
            }
            return true;
        }
    }
    return error_set(error, "process %d has not answered", (int)server);
}
