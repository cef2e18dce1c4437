// A small HTTP server. Each connection has one request, and a bounded time to make it in and take
// the answer; and only so many can be open at once, in all and from one network.
#pragma once

#include "address.h"
#include "stream.h"

#include <event2/listener.h>

typedef struct Http Http;

// A site's callbacks are called while the loop waits, so they must not change the world.
typedef struct HttpSite {
    void *context;
    // Ends with http_reply or http_upgrade.
    void (*answer)(void *context, struct evhttp_request *request, const char *path);
    // These two may be NULL, for no TLS and no proxies.
    Certificate *(*certificate)(void *context);
    bool (*is_proxy)(void *context, const char *address);
} HttpSite;

Http *http_new(struct event_base *base, HttpSite site);

// Serves on a listener, which the server then owns.
void http_serve(Http *http, struct evconnlistener *listener);

// Frees the server. The streams that were upgraded from it must be freed first.
void http_free(Http *http);

// Returns a request's header, or "" if there is none.
const char *http_header(struct evhttp_request *request, const char *name);

void http_reply(struct evhttp_request *request, int status, const char *type, const Buffer *body);

// Replies with a file, or with the one range of it that is asked for.
void http_reply_file(struct evhttp_request *request, const char *type, const Buffer *file);

// Finds who is asking: behind proxies, the last in X-Forwarded-For that is not one of them. False
// if the connection has gone.
bool http_peer(const Http *http, struct evhttp_request *request, Peer *peer);

// Turns a request's connection into a WebSocket, as stream_from_request does.
Stream *http_upgrade(Http *http, struct evhttp_request *request);
