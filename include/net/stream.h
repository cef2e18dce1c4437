// Bytes both ways through TLS, a WebSocket, or both. Unlike a bare socket, a stream has state in
// this process, and cannot be handed to the next.
#pragma once

#include "tls.h"

#include <event2/http.h>

typedef struct Stream Stream;

typedef struct StreamOwner {
    void *context;
    void (*receive)(void *context, const char *bytes, size_t length);
    // Something was read or sent; or, if `broken`, nothing more can be.
    void (*on_activity)(void *context, bool broken);
} StreamOwner;

// Begins TLS on a socket, which the stream then owns.
Stream *stream_from_socket(struct event_base *base, int socket, Certificate *certificate);

// Whether a request asks for a WebSocket in the way that RFC 6455 says.
bool stream_is_requested(struct evhttp_request *request);

// Answers a request for a WebSocket, and takes its connection. Output goes in binary messages.
Stream *stream_from_request(struct evhttp_request *request);

void stream_start(Stream *stream, StreamOwner owner);
void stream_set_reading(Stream *stream, bool reading);

// Returns how many bytes the stream has taken, which is none while much is waiting.
size_t stream_send(Stream *stream, const char *bytes, size_t length);

// Returns how many bytes the stream has taken and not yet sent.
size_t stream_backlog(const Stream *stream);

// Sends what it can without waiting, says goodbye as its protocols do, and closes.
void stream_free(Stream *stream);
