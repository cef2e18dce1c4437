// The web port: the browser client's files, and a WebSocket that speaks telnet.
#pragma once

#include "net/http.h"
#include "sessions.h"

typedef struct Web {
    Sessions *sessions;
    const Clock *clock;
    Http *http;
} Web;

void web_start(Web *web, Sessions *sessions, const Clock *clock);

// After the sessions have ended.
void web_stop(Web *web);

// Whether it has TLS.
bool web_is_secure(const Game *game);
