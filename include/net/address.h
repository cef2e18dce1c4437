// Network addresses, IPv4 and IPv6.
#pragma once

#include "base/error.h"

#include <netinet/in.h>

typedef struct Peer {
    char address[INET6_ADDRSTRLEN];
    // What limits are counted by: the address, or for IPv6 its /64, since one household has them
    // all.
    char network[INET6_ADDRSTRLEN];
} Peer;

Peer peer_of(const struct sockaddr *address);

// Listens on every address that "HOST:PORT" or "[IPV6]:PORT" means; an empty host or "*" means all.
// The sockets, which do not block, are added to an array.
bool address_listen(const char *endpoint, int **sockets, Error *error);

// Appends the "HOST:PORT" that a socket is bound to.
void address_describe(int socket, Buffer *out);
