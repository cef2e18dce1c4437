// The load generator. Each of the connected sockets that it inherits sends the commands in turn,
// the next as soon as the last one's prompt has come.
//
//   bench-load ROUNDS COMMAND,COMMAND... DESCRIPTOR...
//
// It prints the number of commands answered and the bytes received.
#include "base/array.h"

#include <arpa/telnet.h>
#include <err.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/socket.h>

enum { PATIENCE_MILLISECONDS = 30000, EVENTS_AT_ONCE = 256 };

typedef struct Player {
    int socket;
    size_t sent;
} Player;

static void send_next(Player *player, char *const *commands) {
    char line[256];
    const int length =
        snprintf(line, sizeof line, "%s\r\n", commands[player->sent++ % arrlenu(commands)]);
    if (send(player->socket, line, (size_t)length, MSG_NOSIGNAL) != length) {
        err(EXIT_FAILURE, "send");
    }
}

// Adds to `bytes`, and says whether a prompt has come. Its last byte is in no text that is sent.
static bool receive(const Player *player, size_t *bytes) {
    static unsigned char reply[65536];
    const ssize_t length = recv(player->socket, reply, sizeof reply, 0);
    if (length <= 0) {
        errx(EXIT_FAILURE, "a player was disconnected");
    }
    *bytes += (size_t)length;
    return reply[length - 1] == GA;
}

static void play(Player *players, char *const *commands, size_t each) {
    const int poller = epoll_create1(0);
    EACH_IN (player, players) {
        epoll_ctl(poller, EPOLL_CTL_ADD, player->socket, &(struct epoll_event){EPOLLIN, {player}});
        send_next(player, commands);
    }
    size_t answered = 0;
    size_t bytes = 0;
    while (answered < each * arrlenu(players)) {
        struct epoll_event events[EVENTS_AT_ONCE];
        const int ready = epoll_wait(poller, events, EVENTS_AT_ONCE, PATIENCE_MILLISECONDS);
        if (ready <= 0) {
            errx(EXIT_FAILURE, "the server has stopped answering");
        }
        for (int i = 0; i < ready; i++) {
            Player *player = events[i].data.ptr;
            const bool prompted = receive(player, &bytes);
            answered += prompted;
            if (prompted && player->sent < each) {
                send_next(player, commands);
            }
        }
    }
    printf("%zu %zu\n", answered, bytes);
}

int main(int count, char **arguments) {
    if (count < 4) {
        errx(EXIT_FAILURE, "usage: bench-load ROUNDS COMMAND,COMMAND... DESCRIPTOR...");
    }
    char **commands = NULL;
    do {
        arrput(commands, strsep(&arguments[2], ","));
    } while (arguments[2]);
    Player *players = NULL;
    for (int i = 3; i < count; i++) {
        arrput(players, ((Player){.socket = (int)strtol(arguments[i], NULL, 10)}));
    }
    play(players, commands, strtoul(arguments[1], NULL, 10) * arrlenu(commands));
    arrfree(players);
    arrfree(commands);
    return EXIT_SUCCESS;
}
