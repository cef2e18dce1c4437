// The load generator. Each of the connected sockets that it inherits sends the commands in turn.
//
//   bench-load ROUNDS PERIOD COMMAND,COMMAND... DESCRIPTOR...
//
// With a PERIOD of 0, each sends the next as soon as the last one's prompt has come. Otherwise each
// sends one in every PERIOD microseconds, evenly among the others and from its own place in the
// first half of the list; one that is kept waiting past its turn counts the wait from then.
//
// It prints the commands answered, the bytes received, and the median, 99th percentile and worst of
// the waits, in microseconds.
#include "base/array.h"

#include <arpa/telnet.h>
#include <err.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <time.h>

enum { PATIENCE = 30 * 1000 * 1000, EVENTS_AT_ONCE = 256 };

typedef struct Player {
    int socket;
    size_t place; // in the list
    size_t sent;
    size_t allowed; // how many it should have sent by now
    double since;   // when the wait for its reply began; 0 if it has had it
    double due;     // when its first unsent turn came
} Player;

typedef struct Load {
    Player *players; // an array
    char **commands; // an array
    size_t each;
    double period;
    double *waits; // an array
    size_t bytes;
} Load;

static double microseconds(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e6 + (double)time.tv_nsec / 1e3;
}

static void send_next(const Load *load, Player *player, double since) {
    char line[256];
    const int length = snprintf(line, sizeof line, "%s\r\n", load->commands[player->place]);
    player->place = player->place + 1 < arrlenu(load->commands) ? player->place + 1 : 0;
    player->sent++;
    player->since = since;
    if (send(player->socket, line, (size_t)length, MSG_NOSIGNAL) != length) {
        err(EXIT_FAILURE, "send");
    }
}

// A prompt's last byte is in no text that is sent.
static void receive(Load *load, Player *player) {
    static unsigned char reply[65536];
    const ssize_t length = recv(player->socket, reply, sizeof reply, 0);
    if (length <= 0) {
        errx(EXIT_FAILURE, "a player was disconnected");
    }
    load->bytes += (size_t)length;
    if (reply[length - 1] != GA || player->since == 0) {
        return;
    }
    const double now = microseconds();
    arrput(load->waits, now - player->since);
    player->since = 0;
    if (player->sent < player->allowed) {
        send_next(load, player, load->period > 0 ? player->due : now);
        player->due += load->period;
    }
}

static void give_turn(const Load *load, Player *player, double now) {
    player->due = player->sent == player->allowed ? now : player->due;
    player->allowed += load->period > 0 ? 1 : load->each;
    if (player->since == 0) {
        send_next(load, player, microseconds());
    }
}

// While turns remain it never sleeps, so that its own waking is in no wait.
static void play(Load *load) {
    const size_t count = arrlenu(load->players);
    const size_t turns = load->period > 0 ? count * load->each : count;
    const int poller = epoll_create1(0);
    EACH_IN (player, load->players) {
        epoll_ctl(poller, EPOLL_CTL_ADD, player->socket, &(struct epoll_event){EPOLLIN, {player}});
    }
    const double began = microseconds();
    for (size_t turn = 0; arrlenu(load->waits) < load->each * count;) {
        const double now = microseconds();
        for (; turn < turns && began + (double)turn * load->period / (double)count <= now; turn++) {
            give_turn(load, &load->players[turn % count], now);
        }
        struct epoll_event events[EVENTS_AT_ONCE];
        const int ready =
            epoll_wait(poller, events, EVENTS_AT_ONCE, turn < turns ? 0 : PATIENCE / 1000);
        if (ready <= 0 && turn == turns) {
            errx(EXIT_FAILURE, "the server has stopped answering");
        }
        for (int i = 0; i < ready; i++) {
            receive(load, events[i].data.ptr);
        }
    }
}

static int ascending(const void *one, const void *other) {
    return (*(const double *)one > *(const double *)other) -
           (*(const double *)one < *(const double *)other);
}

int main(int count, char **arguments) {
    if (count < 5) {
        errx(EXIT_FAILURE, "usage: bench-load ROUNDS PERIOD COMMAND,COMMAND... DESCRIPTOR...");
    }
    Load load = {.period = strtod(arguments[2], NULL)};
    do {
        arrput(load.commands, strsep(&arguments[3], ","));
    } while (arguments[3]);
    load.each = strtoul(arguments[1], NULL, 10) * arrlenu(load.commands);
    const size_t starts = load.period > 0 ? (arrlenu(load.commands) + 1) / 2 : 1;
    for (int i = 4; i < count; i++) {
        arrput(load.players,
               ((Player){(int)strtol(arguments[i], NULL, 10), .place = (size_t)i % starts}));
    }
    play(&load);
    const size_t answered = arrlenu(load.waits);
    if (answered == 0) {
        errx(EXIT_FAILURE, "there was nothing to send");
    }
    ARRAY_SORT(load.waits, ascending);
    printf("%zu %zu %.1f %.1f %.1f\n", answered, load.bytes, load.waits[answered / 2],
           load.waits[answered * 99 / 100], load.waits[answered - 1]);
    arrfree(load.players);
    arrfree(load.commands);
    arrfree(load.waits);
    return EXIT_SUCCESS;
}
