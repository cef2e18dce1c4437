#include "net/http.h"

#include "base/memory.h"

#include <event2/buffer.h>
#include <event2/http.h>
#include <stdlib.h>

enum { HEADERS_LIMIT = 8192, PATIENCE_SECONDS = 10 };

struct Http {
    struct evhttp *server;
    HttpPage *page;
    void *context;
};

// Each connection has one answer, so that none is left open.
static void answer(struct evhttp_request *request, void *context) {
    const Http *http = context;
    const char *path = evhttp_uri_get_path(evhttp_request_get_evhttp_uri(request));
    Buffer body = {0};
    const int status = http->page(http->context, path ? path : "", &body);
    struct evkeyvalq *headers = evhttp_request_get_output_headers(request);
    evhttp_add_header(headers, "Content-Type", "text/plain; version=0.0.4; charset=utf-8");
    evhttp_add_header(headers, "Connection", "close");
    if (evhttp_request_get_command(request) == EVHTTP_REQ_GET) {
        evbuffer_add(evhttp_request_get_output_buffer(request), buffer_text(&body), body.length);
    }
    evhttp_send_reply(request, status, NULL, NULL);
    buffer_free(&body);
}

Http *http_new(struct event_base *base, HttpPage *page, void *context) {
    Http *http = memory_allocate(sizeof *http);
    *http = (Http){evhttp_new(base), page, context};
    evhttp_set_allowed_methods(http->server, EVHTTP_REQ_GET | EVHTTP_REQ_HEAD);
    evhttp_set_max_headers_size(http->server, HEADERS_LIMIT);
    evhttp_set_max_body_size(http->server, 0);
    evhttp_set_timeout(http->server, PATIENCE_SECONDS);
    evhttp_set_gencb(http->server, answer, http);
    return http;
}

void http_serve(Http *http, struct evconnlistener *listener) {
    evhttp_bind_listener(http->server, listener);
}

void http_free(Http *http) {
    evhttp_free(http->server);
    free(http);
}
