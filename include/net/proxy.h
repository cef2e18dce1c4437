// The PROXY protocol, versions 1 and 2: a header in which a proxy says whom it has connected.
#pragma once

#include "address.h"

// As much of a header as has come. A zeroed one is yet to begin.
typedef struct ProxyHeader {
    uint8_t bytes[1024];
    size_t length;
} ProxyHeader;

typedef enum ProxyResult { PROXY_UNFINISHED, PROXY_DONE, PROXY_BAD } ProxyResult;

// Reads more of a header from a socket, and nothing beyond it. When it is done, the peer has the
// address that it names, if it names one.
ProxyResult proxy_read(ProxyHeader *header, int socket, Peer *peer);
