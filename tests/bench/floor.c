// The floor: a bare libevent server, which answers each line with one write and does nothing else.
//
//   bench-floor LISTENING_DESCRIPTOR COMMAND=BYTES...
//
// A reply has the size given for the command with the line's first letter, and ends as a prompt
// does.
#include <arpa/telnet.h>
#include <event2/event.h>
#include <event2/listener.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LONGEST_REPLY = 65536 };

static char reply[LONGEST_REPLY];
static size_t sizes[UCHAR_MAX + 1];

static void on_readable(int socket, short events, void *event) {
    (void)events;
    char bytes[4096];
    const ssize_t length = recv(socket, bytes, sizeof bytes, 0);
    if (length <= 0) {
        event_free(event);
        close(socket);
        return;
    }
    for (const char *line = bytes, *end = NULL;
         (end = memchr(line, '\n', (size_t)(bytes + length - line))); line = end + 1) {
        const size_t size = sizes[(unsigned char)*line];
        send(socket, reply + sizeof reply - size, size, MSG_NOSIGNAL);
    }
}

static void on_accept(struct evconnlistener *listener, int socket, struct sockaddr *address,
                      int length, void *base) {
    (void)listener, (void)address, (void)length;
    event_add(event_new(base, socket, EV_READ | EV_PERSIST, on_readable, event_self_cbarg()), NULL);
}

int main(int count, char **arguments) {
    memset(reply, 'x', sizeof reply);
    reply[sizeof reply - 2] = (char)IAC;
    reply[sizeof reply - 1] = (char)GA;
    for (int i = 2; i < count; i++) {
        const size_t size = strtoul(strchrnul(arguments[i], '=') + 1, NULL, 10);
        sizes[(unsigned char)*arguments[i]] = size < sizeof reply ? size : sizeof reply;
    }
    struct event_base *base = event_base_new();
    if (count < 3 ||
        !evconnlistener_new(base, on_accept, base, 0, 0, (int)strtol(arguments[1], NULL, 10))) {
        return EXIT_FAILURE;
    }
    return event_base_dispatch(base);
}
