// A client's socket.
//
// Reading stops while much input is queued or much output is waiting, so neither grows without
// bound and nothing typed is thrown away: TCP holds the sender back.
#pragma once

#include "net/client.h"

#include <event2/event.h>

typedef struct Connection {
    Client client;
    struct event *readable;
    struct event *writable;
    void (*stirred)(void *owner); // something was read or sent, or the connection ended
    void *owner;
    bool reading;
    bool ended;  // no more input will come
    bool broken; // and no more output can go
} Connection;

// Takes over a socket that does not block. The client is zeroed.
void connection_open(Connection *connection, struct event_base *base, int socket,
                     void (*stirred)(void *owner), void *owner);

// Lets what is staged go.
void connection_release(Connection *connection);

// Sends text ahead of what is staged.
void connection_interject(Connection *connection, const char *text);

// Whether so much output is waiting that the client should not be given more to read.
bool connection_is_backed_up(const Connection *connection);

// Frees it, and returns its socket, which is still open.
int connection_detach(Connection *connection);

// Ends a socket, whoever else has a duplicate of it.
void connection_hang_up(int socket);

// Says why a socket is not wanted, and closes it.
void connection_refuse(int socket, const char *reason);
