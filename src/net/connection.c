#include "net/connection.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { READ_SIZE = 16384, INPUT_QUEUE_LIMIT = 8192, BACKED_UP = 32768 };

static bool would_block(void) {
    return errno == EAGAIN || errno == EINTR;
}

static void update_events(Connection *connection) {
    const bool wanted = !connection->ended && !connection_is_backed_up(connection) &&
                        connection->client.lines.queue.length < INPUT_QUEUE_LIMIT;
    if (wanted != connection->reading) {
        connection->reading = wanted;
        wanted ? event_add(connection->readable, NULL) : event_del(connection->readable);
    }
    if (connection->client.unsent.length > 0) {
        event_add(connection->writable, NULL);
    }
}

// Sends what the socket will take, and drops that from `bytes`.
static void send_from(Connection *connection, Buffer *bytes) {
    if (bytes->length > 0 && !connection->broken) {
        const ssize_t sent =
            send(event_get_fd(connection->writable), bytes->bytes, bytes->length, MSG_NOSIGNAL);
        buffer_consume(bytes, sent > 0 ? (size_t)sent : 0);
        connection->broken = sent < 0 && !would_block();
    }
    if (connection->broken) {
        connection->ended = true;
        buffer_consume(bytes, bytes->length);
    }
}

static void on_writable(int socket, short events, void *context) {
    (void)socket, (void)events;
    Connection *connection = context;
    send_from(connection, &connection->client.unsent);
    update_events(connection);
    connection->stirred(connection->owner);
}

static void on_readable(int socket, short events, void *context) {
    (void)events;
    Connection *connection = context;
    char bytes[READ_SIZE];
    const ssize_t length = recv(socket, bytes, sizeof bytes, 0);
    if (length > 0) {
        client_receive(&connection->client, bytes, (size_t)length);
    } else if (length == 0 || !would_block()) {
        connection->ended = true;
        connection->broken = length < 0;
    }
    update_events(connection);
    connection->stirred(connection->owner);
}

void connection_open(Connection *connection, struct event_base *base, int socket,
                     void (*stirred)(void *owner), void *owner) {
    *connection = (Connection){
        .readable = event_new(base, socket, EV_READ | EV_PERSIST, on_readable, connection),
        .writable = event_new(base, socket, EV_WRITE, on_writable, connection),
        .stirred = stirred,
        .owner = owner,
    };
    update_events(connection);
}

void connection_release(Connection *connection) {
    Client *client = &connection->client;
    if (client->unsent.length == 0 || connection->broken) {
        send_from(connection, &client->staged);
    }
    buffer_append(&client->unsent, client->staged.bytes, client->staged.length);
    buffer_consume(&client->staged, client->staged.length);
    update_events(connection);
}

void connection_interject(Connection *connection, const char *text) {
    buffer_add(&connection->client.unsent, text);
    send_from(connection, &connection->client.unsent);
    update_events(connection);
}

bool connection_is_backed_up(const Connection *connection) {
    return client_backlog(&connection->client) > BACKED_UP;
}

// Closing with input unread would reset the connection, and the last words could be lost.
void connection_hang_up(int socket) {
    char bytes[READ_SIZE];
    recv(socket, bytes, sizeof bytes, 0);
    shutdown(socket, SHUT_RDWR);
    close(socket);
}

int connection_detach(Connection *connection) {
    const int socket = event_get_fd(connection->readable);
    event_free(connection->readable);
    event_free(connection->writable);
    client_free(&connection->client);
    return socket;
}

void connection_refuse(int socket, const char *reason) {
    send(socket, reason, strlen(reason), MSG_NOSIGNAL);
    connection_hang_up(socket);
}
