#include "net/connection.h"

#include "base/memory.h"

#include <arpa/inet.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>
#define ZLIB_CONST
#include <zlib.h>

enum { READ_SIZE = 16384, INPUT_QUEUE_LIMIT = 8192, BACKED_UP = 32768 };

// A window of 4 kB and small tables: zlib then takes 26 kB for a player, and not 262.
enum { WINDOW_BITS = 12, MEMORY_LEVEL = 3 };

// Each write ends with a flush, after which another process can go on with a new deflater. So zlib
// writes bare blocks, and the stream's header, for that window, and its checksum are added here.
#define ZLIB_HEADER "\x48\x89"

static bool would_block(void) {
    return errno == EAGAIN || errno == EINTR;
}

static void update_events(Connection *connection) {
    const bool wanted = !connection->ended && !connection_is_backed_up(connection) &&
                        connection->client.lines.queue.length < INPUT_QUEUE_LIMIT;
    if (wanted != connection->reading) {
        connection->reading = wanted;
        if (connection->stream) {
            stream_set_reading(connection->stream, wanted);
        } else if (wanted) {
            event_add(connection->readable, NULL);
        } else {
            event_del(connection->readable);
        }
    }
    if (connection->client.unsent.length > 0 && !connection->stream) {
        event_add(connection->writable, NULL);
    }
}

// Sends what the carrier will take, and drops that from `bytes`.
static void send_from(Connection *connection, Buffer *bytes) {
    if (bytes->length > 0 && !connection->broken && connection->stream) {
        buffer_consume(bytes, stream_send(connection->stream, bytes->bytes, bytes->length));
    } else if (bytes->length > 0 && !connection->broken) {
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
    connection->on_activity(connection->owner);
}

void connection_receive(Connection *connection) {
    if (!connection->has_input) {
        return;
    }
    char bytes[READ_SIZE];
    const ssize_t length = recv(event_get_fd(connection->readable), bytes, sizeof bytes, 0);
    if (length > 0) {
        client_receive(&connection->client, bytes, (size_t)length);
    } else if (length == 0 || !would_block()) {
        connection->ended = true;
        connection->broken = length < 0;
    }
    connection->has_input = false;
    update_events(connection);
}

// If the owner has left the last input where it was, as in a pause, that is read now; or the socket
// would be ready for ever.
static void on_readable(int socket, short events, void *context) {
    (void)socket, (void)events;
    Connection *connection = context;
    const bool was_unread = connection->has_input;
    connection_receive(connection);
    connection->has_input = !was_unread;
    connection->on_activity(connection->owner);
}

static void receive_from_stream(void *connection, const char *bytes, size_t length) {
    client_receive(&((Connection *)connection)->client, bytes, length);
}

static void on_stream_activity(void *context, bool broken) {
    Connection *connection = context;
    connection->broken = connection->broken || broken;
    on_writable(-1, EV_WRITE, connection);
}

void connection_open(Connection *connection, struct event_base *base, Carrier carrier,
                     void (*on_activity)(void *owner), void *owner) {
    *connection =
        (Connection){.stream = carrier.stream, .on_activity = on_activity, .owner = owner};
    if (carrier.stream) {
        stream_start(carrier.stream,
                     (StreamOwner){connection, receive_from_stream, on_stream_activity});
    } else {
        connection->readable =
            event_new(base, carrier.socket, EV_READ | EV_PERSIST, on_readable, connection);
        connection->writable = event_new(base, carrier.socket, EV_WRITE, on_writable, connection);
    }
    update_events(connection);
}

// Adds to what is unsent, compressing if need be. The client can read each call's bytes at once.
static void queue_output(Connection *connection, const char *bytes, size_t length, int flush) {
    z_stream *deflater = connection->deflater;
    if (!deflater) {
        buffer_append(&connection->client.unsent, bytes, length);
        return;
    }
    Client *client = &connection->client;
    if (client->checksum) {
        client->checksum = (uint32_t)adler32_z(client->checksum, (const Bytef *)bytes, length);
    }
    deflater->next_in = (const Bytef *)bytes;
    deflater->avail_in = (uInt)length;
    do {
        Bytef compressed[READ_SIZE];
        deflater->next_out = compressed;
        deflater->avail_out = sizeof compressed;
        deflate(deflater, flush);
        buffer_append(&connection->client.unsent, compressed,
                      sizeof compressed - deflater->avail_out);
    } while (deflater->avail_out == 0);
    deflater->next_out = NULL;
}

static void make_deflater(Connection *connection) {
    connection->deflater = memory_allocate(sizeof(z_stream));
    if (deflateInit2(connection->deflater, Z_DEFAULT_COMPRESSION, Z_DEFLATED, -WINDOW_BITS,
                     MEMORY_LEVEL, Z_DEFAULT_STRATEGY) != Z_OK) {
        abort(); // out of memory, as in memory_allocate
    }
}

static void free_deflater(Connection *connection) {
    if (connection->deflater) {
        deflateEnd(connection->deflater);
        free(connection->deflater);
        connection->deflater = NULL;
    }
}

static void end_stream(Connection *connection) {
    Client *client = &connection->client;
    queue_output(connection, "", 0, Z_FINISH);
    buffer_append(&client->unsent, &(uint32_t){htonl(client->checksum)}, sizeof(uint32_t));
    client->checksum = 0;
    free_deflater(connection);
    send_from(connection, &client->unsent);
    update_events(connection);
}

void connection_resume_compressing(Connection *connection) {
    if (telnet_has(&connection->client.telnet, OPTION_COMPRESSION)) {
        make_deflater(connection);
    }
}

// With its checksum lost, a stream is better cut off than ended wrongly.
void connection_finish_compressing(Connection *connection) {
    if (connection->deflater && connection->client.checksum) {
        connection->client.telnet.options[OPTION_COMPRESSION] = OPTION_OFF;
        end_stream(connection);
    }
}

// Starts or stops compression. This follows what was staged, which has any answer that agreed.
static void follow_negotiation(Connection *connection) {
    Client *client = &connection->client;
    const bool wanted = telnet_has(&client->telnet, OPTION_COMPRESSION);
    if (!wanted && connection->deflater) {
        end_stream(connection);
    } else if (wanted && !connection->deflater) {
        make_deflater(connection);
        telnet_subnegotiate(OPTION_COMPRESSION, "", &client->unsent);
        buffer_add(&client->unsent, ZLIB_HEADER);
        client->checksum = (uint32_t)adler32(0, NULL, 0);
    }
}

void connection_release(Connection *connection) {
    Client *client = &connection->client;
    const bool flowing = client->unsent.length == 0 || connection->broken;
    if (flowing && !connection->deflater) {
        send_from(connection, &client->staged);
    }
    if (client->staged.length > 0) {
        queue_output(connection, client->staged.bytes, client->staged.length, Z_SYNC_FLUSH);
        buffer_consume(&client->staged, client->staged.length);
    }
    follow_negotiation(connection);
    if (flowing) {
        send_from(connection, &client->unsent);
    }
    update_events(connection);
}

void connection_interject(Connection *connection, const char *text) {
    queue_output(connection, text, strlen(text), Z_SYNC_FLUSH);
    send_from(connection, &connection->client.unsent);
    update_events(connection);
}

static size_t backlog_of(const Connection *connection) {
    return client_backlog(&connection->client) +
           (connection->stream ? stream_backlog(connection->stream) : 0);
}

bool connection_is_backed_up(const Connection *connection) {
    return backlog_of(connection) > BACKED_UP;
}

bool connection_is_drained(const Connection *connection) {
    return backlog_of(connection) == 0;
}

// Closing with input unread would reset the connection, and the last words could be lost.
void connection_hang_up(int socket) {
    char bytes[READ_SIZE];
    recv(socket, bytes, sizeof bytes, 0);
    shutdown(socket, SHUT_RDWR);
    close(socket);
}

int connection_detach(Connection *connection) {
    free_deflater(connection);
    client_free(&connection->client);
    if (connection->stream) {
        stream_free(connection->stream);
        return -1;
    }
    const int socket = event_get_fd(connection->readable);
    event_free(connection->readable);
    event_free(connection->writable);
    return socket;
}

void connection_refuse(Carrier carrier, const char *reason) {
    if (carrier.stream) {
        stream_send(carrier.stream, reason, strlen(reason));
        stream_free(carrier.stream);
    } else {
        send(carrier.socket, reason, strlen(reason), MSG_NOSIGNAL);
        connection_hang_up(carrier.socket);
    }
}
