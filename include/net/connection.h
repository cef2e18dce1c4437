// A client's way to the network: a bare socket or a stream, compressed if the client wants it.
//
// Reading stops while much input is queued or much output is waiting, so neither grows without
// bound and nothing typed is thrown away: TCP holds the sender back.
#pragma once

#include "client.h"
#include "stream.h"

#include <event2/event.h>

typedef struct Connection {
    Client client;
    Stream *stream; // NULL for a bare socket, which has the next two
    struct event *readable;
    struct event *writable;
    struct z_stream_s *deflater;      // NULL unless MCCP2 is in progress
    void (*on_activity)(void *owner); // something has come or been sent, or it has ended
    void *owner;
    bool reading;
    bool has_input; // in its socket
    bool ended;     // no more input will come
    bool broken;    // and no more output can go
} Connection;

// What a connection takes over: a socket that does not block or, if it is not NULL, a stream.
typedef struct Carrier {
    int socket;
    Stream *stream;
} Carrier;

// Opens a connection, with a zeroed client.
void connection_open(Connection *connection, struct event_base *base, Carrier carrier,
                     void (*on_activity)(void *owner), void *owner);

// Reads what has come. It is left for the owner to ask, so that reading, answering and sending can
// follow one another while the connection is in the processor's cache.
void connection_receive(Connection *connection);

// Lets what is staged go.
void connection_release(Connection *connection);

// Sends text ahead of what is staged.
void connection_interject(Connection *connection, const char *text);

// Goes on with the compressed stream that the last process began, if the client has one.
void connection_resume_compressing(Connection *connection);

// Ends any compressed stream, as the connection is about to close.
void connection_finish_compressing(Connection *connection);

// Whether so much output is waiting that the client should not be given more to read.
bool connection_is_backed_up(const Connection *connection);

// Whether no output is waiting.
bool connection_is_drained(const Connection *connection);

// Frees a connection, and leaves any compressed stream open. Returns its bare socket, still open;
// or -1, having closed its stream.
int connection_detach(Connection *connection);

// Ends a socket, whoever else has a duplicate of it.
void connection_hang_up(int socket);

// Sends the reason for a refusal, unless that must wait for a handshake, and closes the carrier.
void connection_refuse(Carrier carrier, const char *reason);
