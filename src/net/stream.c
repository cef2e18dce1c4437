#include "net/stream.h"

#include "base/memory.h"
#include "net/http.h"

#include <event2/buffer.h>
#include <openssl/sha.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/socket.h>
#include <wslay/wslay.h>

enum { CHUNK = 16384, MESSAGE_LIMIT = 65536, KEY_LENGTH = 24 };

#define WEBSOCKET_GUID "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"
#define SUBPROTOCOL "telnet.mudstandards.org"

struct Stream {
    struct bufferevent *events;
    struct evhttp_connection *upgraded; // owns `events`; this and the next are NULL for TLS alone
    wslay_event_context_ptr frames;
    StreamOwner owner;
};

static ssize_t read_frames(wslay_event_context_ptr frames, uint8_t *bytes, size_t length, int flags,
                           void *stream) {
    (void)flags;
    const size_t count = bufferevent_read(((Stream *)stream)->events, bytes, length);
    wslay_event_set_error(frames, count > 0 ? 0 : WSLAY_ERR_WOULDBLOCK);
    return count > 0 ? (ssize_t)count : -1;
}

static ssize_t write_frames(wslay_event_context_ptr frames, const uint8_t *bytes, size_t length,
                            int flags, void *stream) {
    (void)frames, (void)flags;
    bufferevent_write(((Stream *)stream)->events, bytes, length);
    return (ssize_t)length;
}

static void take_message(wslay_event_context_ptr frames,
                         const struct wslay_event_on_msg_recv_arg *message, void *stream) {
    (void)frames;
    const StreamOwner *owner = &((Stream *)stream)->owner;
    if (!wslay_is_ctrl_frame(message->opcode)) {
        owner->receive(owner->context, (const char *)message->msg, message->msg_length);
    }
}

// wslay answers a ping, a close and a fault by itself. After either of the last two it is done.
static void on_input(struct bufferevent *events, void *context) {
    Stream *stream = context;
    bool over = false;
    if (stream->frames) {
        over = wslay_event_recv(stream->frames) != 0 || !wslay_event_want_read(stream->frames);
        wslay_event_send(stream->frames);
    } else {
        char bytes[CHUNK];
        for (size_t length = 0; (length = bufferevent_read(events, bytes, sizeof bytes)) > 0;) {
            stream->owner.receive(stream->owner.context, bytes, length);
        }
    }
    stream->owner.on_activity(stream->owner.context, over);
}

static void on_sent(struct bufferevent *events, void *stream) {
    (void)events;
    const StreamOwner *owner = &((Stream *)stream)->owner;
    owner->on_activity(owner->context, false);
}

static void on_event(struct bufferevent *events, short what, void *stream) {
    (void)events;
    const StreamOwner *owner = &((Stream *)stream)->owner;
    owner->on_activity(owner->context, !(what & BEV_EVENT_CONNECTED));
}

Stream *stream_from_socket(struct event_base *base, int socket, Certificate *certificate) {
    Stream *stream = memory_allocate(sizeof *stream);
    stream->events = tls_accept(certificate, base, socket);
    return stream;
}

bool stream_is_requested(struct evhttp_request *request) {
    return evhttp_request_get_command(request) == EVHTTP_REQ_GET &&
           strcasecmp(http_header(request, "Upgrade"), "websocket") == 0 &&
           strcasestr(http_header(request, "Connection"), "upgrade") &&
           strcmp(http_header(request, "Sec-WebSocket-Version"), "13") == 0 &&
           strlen(http_header(request, "Sec-WebSocket-Key")) == KEY_LENGTH;
}

static void switch_protocols(struct evhttp_request *request, struct evbuffer *output) {
    char key[KEY_LENGTH + sizeof WEBSOCKET_GUID];
    unsigned char digest[SHA_DIGEST_LENGTH];
    char proof[sodium_base64_ENCODED_LEN(SHA_DIGEST_LENGTH, sodium_base64_VARIANT_ORIGINAL)];
    snprintf(key, sizeof key, "%s" WEBSOCKET_GUID, http_header(request, "Sec-WebSocket-Key"));
    SHA1((const unsigned char *)key, strlen(key), digest);
    sodium_bin2base64(proof, sizeof proof, digest, sizeof digest, sodium_base64_VARIANT_ORIGINAL);
    evbuffer_add_printf(output,
                        "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\n"
                        "Connection: Upgrade\r\nSec-WebSocket-Accept: %s\r\n%s\r\n",
                        proof,
                        strstr(http_header(request, "Sec-WebSocket-Protocol"), SUBPROTOCOL)
                            ? "Sec-WebSocket-Protocol: " SUBPROTOCOL "\r\n"
                            : "");
}

Stream *stream_from_request(struct evhttp_request *request) {
    static const struct wslay_event_callbacks callbacks = {.recv_callback = read_frames,
                                                           .send_callback = write_frames,
                                                           .on_msg_recv_callback = take_message};
    Stream *stream = memory_allocate(sizeof *stream);
    stream->upgraded = evhttp_request_get_connection(request);
    stream->events = evhttp_connection_get_bufferevent(stream->upgraded);
    // libevent forgets the timeout of an event only while that is enabled.
    bufferevent_enable(stream->events, EV_READ | EV_WRITE);
    bufferevent_set_timeouts(stream->events, NULL, NULL);
    switch_protocols(request, bufferevent_get_output(stream->events));
    wslay_event_context_server_init(&stream->frames, &callbacks, stream);
    wslay_event_config_set_max_recv_msg_length(stream->frames, MESSAGE_LIMIT);
    return stream;
}

void stream_start(Stream *stream, StreamOwner owner) {
    stream->owner = owner;
    bufferevent_setcb(stream->events, on_input, on_sent, on_event, stream);
    bufferevent_enable(stream->events, EV_WRITE);
    // Frames may have come with the request.
    bufferevent_trigger(stream->events, EV_READ, BEV_TRIG_DEFER_CALLBACKS);
}

void stream_set_reading(Stream *stream, bool reading) {
    if (reading) {
        bufferevent_enable(stream->events, EV_READ);
    } else {
        bufferevent_disable(stream->events, EV_READ);
    }
}

size_t stream_backlog(const Stream *stream) {
    return evbuffer_get_length(bufferevent_get_output(stream->events));
}

size_t stream_send(Stream *stream, const char *bytes, size_t length) {
    length = stream_backlog(stream) < CHUNK ? MIN(length, CHUNK) : 0;
    if (length > 0 && stream->frames) {
        wslay_event_queue_msg(
            stream->frames,
            &(struct wslay_event_msg){WSLAY_BINARY_FRAME, (const uint8_t *)bytes, length});
        wslay_event_send(stream->frames);
    } else if (length > 0) {
        bufferevent_write(stream->events, bytes, length);
    }
    return length;
}

void stream_free(Stream *stream) {
    if (stream->frames) {
        wslay_event_queue_close(stream->frames, WSLAY_CODE_NORMAL_CLOSURE, NULL, 0);
        wslay_event_send(stream->frames);
        wslay_event_context_free(stream->frames);
    }
    tls_finish(stream->events);
    // As in connection_hang_up; and libevent puts off the close until it next runs.
    recv(bufferevent_getfd(stream->events), (char[CHUNK]){0}, CHUNK, 0);
    shutdown(bufferevent_getfd(stream->events), SHUT_RDWR);
    if (stream->upgraded) {
        evhttp_connection_free(stream->upgraded);
    } else {
        bufferevent_free(stream->events);
    }
    free(stream);
}
