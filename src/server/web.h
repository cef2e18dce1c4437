// The web port: the browser client's files, and a WebSocket that speaks telnet.
#pragma once

#include "sessions.h"

// Returns the site, for http_new. The result of that must be put in `sessions->web`.
HttpSite web_site(Sessions *sessions);

// Whether the web port has TLS.
bool web_is_secure(const Game *game);
