// A small HTTP server, for pages of plain text.
#pragma once

#include "base/buffer.h"

#include <event2/listener.h>

typedef struct Http Http;

// Appends the page at a path, and returns its status. It is called while the loop waits, so it may
// only read.
typedef int HttpPage(void *context, const char *path, Buffer *body);

Http *http_new(struct event_base *base, HttpPage *page, void *context);

// Takes the listener.
void http_serve(Http *http, struct evconnlistener *listener);
void http_free(Http *http);
