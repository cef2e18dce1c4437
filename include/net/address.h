// Network addresses, IPv4 and IPv6.
#pragma once

#include "base/error.h"

#include <netinet/in.h>

typedef struct Peer {
    char address[INET6_ADDRSTRLEN];
    // What limits are counted by: the address, or for IPv6 its /64, since one household has them
    // all.
    char network[INET6_ADDRSTRLEN];
    // Names the socket in any process that has it, and never another: the kernel's cookie for it,
    // in hex, and after a space its far end.
    char socket[INET6_ADDRSTRLEN + 24];
    bool proxied; // the address is what a proxy has said, and not the socket's
} Peer;

// Describes the far end of a socket. False if it is no longer connected.
bool peer_of(int socket, Peer *peer);

// Describes a peer with no socket. False, leaving `peer` as it was, if the text is no address.
bool peer_at(const char *address, Peer *peer);

// Gives a socket's peer the address that its proxy has told of. False if the text is no address.
bool peer_set_proxied(Peer *peer, const char *address);

// Whether a text has the form that address_listen takes.
bool address_is_endpoint(const char *endpoint, Error *error);

// Readies a listening socket. Those that it accepts inherit the options.
void address_tune(int socket);

// Listens on every address that "HOST:PORT" or "[IPV6]:PORT" means; an empty host or "*" means all.
// The sockets, which do not block, are added to an array.
bool address_listen(const char *endpoint, int **sockets, Error *error);

// Appends the "HOST:PORT" that a socket is bound to.
void address_describe(int socket, Buffer *out);
