// evhttp 2.1 says nothing of a connection before its request is whole, and limits neither their
// number nor their age. So each one's bufferevent is held, and looked at after it opens and every
// second: one that evhttp has freed has no callbacks.
#include "net/http.h"

#include "base/array.h"
#include "base/memory.h"
#include "base/text.h"

#include <event2/buffer.h>
#include <event2/keyvalq_struct.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
    HEADERS_LIMIT = 16384,
    SILENCE_SECONDS = 10,
    LIFETIME_SECONDS = 60,
    CONNECTION_LIMIT = 512,
    LIMIT_PER_NETWORK = 64,
};

enum { HTTP_PARTIAL = 206, HTTP_BAD_RANGE = 416 };

typedef struct HttpConnection {
    struct bufferevent *events;
    Peer peer; // empty until it has been looked at
    time_t began;
} HttpConnection;

struct Http {
    struct evhttp *server;
    HttpSite site;
    HttpConnection *connections; // an array, oldest first
    struct event *sweep;
};

static bool is_proxy(const Http *http, const char *address) {
    return http->site.is_proxy && http->site.is_proxy(http->site.context, address);
}

static bool is_open(const HttpConnection *connection) {
    bufferevent_event_cb on_event = NULL;
    bufferevent_getcb(connection->events, NULL, NULL, &on_event, NULL);
    return on_event != NULL;
}

// Whether a new connection may stay, beside the `earlier` ones at the start of the array.
static bool admit(const Http *http, HttpConnection *connection, size_t earlier) {
    size_t alike = 0;
    const bool connected = peer_of(bufferevent_getfd(connection->events), &connection->peer);
    EACH_OF (other, http->connections, earlier) {
        alike += strcmp(other->peer.network, connection->peer.network) == 0;
    }
    return connected && (alike < LIMIT_PER_NETWORK || is_proxy(http, connection->peer.address));
}

// Drops connections that are closed, too old or too many. The oldest go, as a real one is brief.
static void sweep(int socket, short events, void *context) {
    (void)socket, (void)events;
    Http *http = context;
    size_t kept = 0;
    EACH_IN (connection, http->connections) {
        if (is_open(connection) && connection_end - connection <= CONNECTION_LIMIT &&
            time(NULL) - connection->began < LIFETIME_SECONDS &&
            (*connection->peer.address || admit(http, connection, kept))) {
            http->connections[kept++] = *connection;
        } else {
            bufferevent_trigger_event(connection->events, BEV_EVENT_READING | BEV_EVENT_TIMEOUT, 0);
            bufferevent_decref(connection->events);
        }
    }
    ARRAY_TRUNCATE(http->connections, kept);
    if (kept > 0) {
        event_add(http->sweep, &(struct timeval){.tv_sec = 1});
    }
}

static struct bufferevent *on_accept(struct event_base *base, void *context) {
    Http *http = context;
    const HttpSite *site = &http->site;
    struct bufferevent *events =
        tls_accept(site->certificate ? site->certificate(site->context) : NULL, base, -1);
    bufferevent_incref(events);
    arrput(http->connections, ((HttpConnection){events, .began = time(NULL)}));
    event_active(http->sweep, EV_TIMEOUT, 0);
    return events;
}

static void answer(struct evhttp_request *request, void *context) {
    const Http *http = context;
    const char *path = evhttp_uri_get_path(evhttp_request_get_evhttp_uri(request));
    http->site.answer(http->site.context, request, path ? path : "");
}

Http *http_new(struct event_base *base, HttpSite site) {
    Http *http = memory_allocate(sizeof *http);
    *http = (Http){evhttp_new(base), site, .sweep = evtimer_new(base, sweep, http)};
    evhttp_set_allowed_methods(http->server, EVHTTP_REQ_GET | EVHTTP_REQ_HEAD);
    evhttp_set_max_headers_size(http->server, HEADERS_LIMIT);
    evhttp_set_max_body_size(http->server, 0);
    evhttp_set_timeout(http->server, SILENCE_SECONDS);
    evhttp_set_bevcb(http->server, on_accept, http);
    evhttp_set_gencb(http->server, answer, http);
    return http;
}

void http_serve(Http *http, struct evconnlistener *listener) {
    evhttp_bind_listener(http->server, listener);
}

void http_free(Http *http) {
    evhttp_free(http->server);
    EACH_IN (connection, http->connections) {
        bufferevent_decref(connection->events);
    }
    arrfree(http->connections);
    event_free(http->sweep);
    free(http);
}

const char *http_header(struct evhttp_request *request, const char *name) {
    const char *value = evhttp_find_header(evhttp_request_get_input_headers(request), name);
    return value ? value : "";
}

void http_reply(struct evhttp_request *request, int status, const char *type, const Buffer *body) {
    struct evkeyvalq *headers = evhttp_request_get_output_headers(request);
    evhttp_add_header(headers, "Content-Type", type);
    evhttp_add_header(headers, "X-Content-Type-Options", "nosniff");
    evhttp_add_header(headers, "Connection", "close");
    if (evhttp_request_get_command(request) == EVHTTP_REQ_GET) {
        evbuffer_add(evhttp_request_get_output_buffer(request), buffer_text(body), body->length);
    }
    evhttp_send_reply(request, status, NULL, NULL);
}

// Reads "bytes=2-5", "bytes=2-" or "bytes=-5". False for anything else, which is to be ignored.
static bool read_range(const char *header, size_t size, size_t *start, size_t *end) {
    if (!*header || !text_starts_with(header, "bytes=")) {
        return false;
    }
    const char *from = header + strlen("bytes=");
    const char *dash = from + strspn(from, "0123456789");
    if (*dash != '-' || dash[1 + strspn(dash + 1, "0123456789")] || (dash == from && !dash[1])) {
        return false;
    }
    const size_t first = dash > from ? strtoull(from, NULL, 10) : 0;
    const size_t last = dash[1] ? strtoull(dash + 1, NULL, 10) : SIZE_MAX;
    *start = dash > from ? first : size - MIN(last, size);
    *end = dash > from && last < size ? last + 1 : size;
    return first <= last;
}

void http_reply_file(struct evhttp_request *request, const char *type, const Buffer *file) {
    struct evkeyvalq *headers = evhttp_request_get_output_headers(request);
    size_t start = 0;
    size_t end = 0;
    char range[80];
    evhttp_add_header(headers, "Accept-Ranges", "bytes");
    if (*http_header(request, "If-Range") ||
        !read_range(http_header(request, "Range"), file->length, &start, &end)) {
        http_reply(request, HTTP_OK, type, file);
    } else if (start >= end) {
        snprintf(range, sizeof range, "bytes */%zu", file->length);
        evhttp_add_header(headers, "Content-Range", range);
        http_reply(request, HTTP_BAD_RANGE, type, &(Buffer){0});
    } else {
        snprintf(range, sizeof range, "bytes %zu-%zu/%zu", start, end - 1, file->length);
        evhttp_add_header(headers, "Content-Range", range);
        http_reply(request, HTTP_PARTIAL, type,
                   &(Buffer){file->bytes + start, .length = end - start});
    }
}

static struct bufferevent *events_of(struct evhttp_request *request) {
    return evhttp_connection_get_bufferevent(evhttp_request_get_connection(request));
}

// A proxy may add a header of its own, and not add to one that the client forged.
bool http_peer(const Http *http, struct evhttp_request *request, Peer *peer) {
    Buffer chain = {0};
    for (const struct evkeyval *header = evhttp_request_get_input_headers(request)->tqh_first;
         header; header = header->next.tqe_next) {
        if (text_equal(header->key, "X-Forwarded-For")) {
            buffer_printf(&chain, ",%s", header->value);
        }
    }
    const bool connected = peer_of(bufferevent_getfd(events_of(request)), peer);
    while (connected && chain.length > 0 && is_proxy(http, peer->address)) {
        char *comma = strrchr(chain.bytes, ',');
        if (!peer_at(text_trim(comma + 1), peer)) {
            break;
        }
        buffer_truncate(&chain, (size_t)(comma - chain.bytes));
    }
    buffer_free(&chain);
    return connected;
}

Stream *http_upgrade(Http *http, struct evhttp_request *request) {
    for (size_t i = arrlenu(http->connections); i-- > 0;) {
        if (http->connections[i].events == events_of(request)) {
            bufferevent_decref(http->connections[i].events);
            arrdel(http->connections, i);
        }
    }
    return stream_from_request(request);
}
