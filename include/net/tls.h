// The operator's certificate.
#pragma once

#include "base/error.h"

#include <event2/bufferevent.h>

typedef struct ssl_ctx_st Certificate;

// Loads two PEM files, of which the first may go on with the chain. NULL on failure.
Certificate *certificate_load(const char *chain, const char *key, Error *error);

// Frees a certificate, which may be NULL. Connections that were made with it are not affected.
void certificate_free(Certificate *certificate);

// Begins the server's side of a handshake; with a NULL certificate, there is no TLS. The socket,
// which may be -1 for now, is closed when the result is freed.
struct bufferevent *tls_accept(Certificate *certificate, struct event_base *base, int socket);

// Writes what can be written without waiting, and ends the TLS if there is any.
void tls_finish(struct bufferevent *events);
