#include "web.h"

#include "base/file.h"
#include "base/text.h"

#include <string.h>
#include <unistd.h>

enum { FILE_LIMIT = 4 * 1024 * 1024, HTTP_FORBIDDEN = 403 };

#define PLAIN_TEXT "text/plain; charset=utf-8"
#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_./"
#define POLICY "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors"

#define BUILD_PAGE "/build"

// Mudlet installs a package of XML, which has our one script between these.
#define MUDLET_PACKAGE "/mudkiln.xml"
#define MUDLET_SCRIPT "/mudlet.lua"
#define MUDLET_START                                                                            \
    "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<!DOCTYPE MudletPackage>\n"                    \
    "<MudletPackage version=\"1.001\"><ScriptPackage><Script isActive=\"yes\" isFolder=\"no\">" \
    "<name>mudkiln</name><packageName/><script>"
#define MUDLET_END "</script><eventHandlerList/></Script></ScriptPackage></MudletPackage>\n"

static void reply_error(struct evhttp_request *request, int status, const char *reason) {
    Buffer body = {0};
    buffer_printf(&body, "%s\n", reason);
    http_reply(request, status, PLAIN_TEXT, &body);
    buffer_free(&body);
}

// Returns a path's media type; NULL if it is not served, as when a part is hidden or is "..".
static const char *media_type(const char *path) {
    static const struct {
        const char *ending;
        const char *type;
    } types[] = {
        {".html", "text/html; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},
        {".js", "text/javascript; charset=utf-8"},
        {".svg", "image/svg+xml"},
        {".xml", "application/xml"},
        {".png", "image/png"},
        {".wav", "audio/wav"},
        {".mp3", "audio/mpeg"},
        {".ogg", "audio/ogg"},
    };
    const char *ending = strrchr(path, '.');
    if (*path != '/' || !ending || strstr(path, "/.") || strstr(path, "//") ||
        path[strspn(path, NAME_CHARACTERS)]) {
        return NULL;
    }
    EACH_OF (each, types, COUNT_OF(types)) {
        if (strcasecmp(ending, each->ending) == 0) {
            return each->type;
        }
    }
    return NULL;
}

// The operator's own file stands in for the stock one. False if no folder has it.
static bool find_file(const Settings *settings, const char *path, Buffer *file) {
    EACH_IN (folder, settings->web_folders) {
        buffer_truncate(file, 0);
        buffer_printf(file, "%s%s", *folder, path);
        if (access(file->bytes, F_OK) == 0) {
            return true;
        }
    }
    return false;
}

// The builders' page has the game's in a frame, and is itself in nobody's.
static void add_policy(const Settings *settings, struct evhttp_request *request, const char *path) {
    const char *query = evhttp_uri_get_query(evhttp_request_get_evhttp_uri(request));
    const bool for_builders = text_starts_with(path, BUILD_PAGE "/");
    const Words sites = for_builders ? (Words){0} : settings->web_embedders;
    Buffer policy = {0};
    buffer_add(&policy, POLICY);
    if (!for_builders && query && strcmp(query, "in=build") == 0) {
        buffer_add(&policy, " 'self'");
    } else if (sites.count == 0) {
        buffer_add(&policy, " 'none'");
    }
    EACH (site, sites) {
        buffer_printf(&policy, " %s", *site);
    }
    evhttp_add_header(evhttp_request_get_output_headers(request), "Content-Security-Policy",
                      policy.bytes);
    buffer_free(&policy);
}

static void wrap_for_mudlet(Buffer *body) {
    char *script = evhttp_htmlescape(buffer_text(body));
    buffer_truncate(body, 0);
    buffer_printf(body, MUDLET_START "%s" MUDLET_END, script);
    free(script);
}

static void serve_file(const Settings *settings, struct evhttp_request *request, const char *path) {
    const char *type = media_type(path);
    const bool for_mudlet = strcmp(path, MUDLET_PACKAGE) == 0;
    Buffer file = {0};
    Buffer body = {0};
    Error error = {"there is no such file"};
    if (type && find_file(settings, for_mudlet ? MUDLET_SCRIPT : path, &file) &&
        file_read_within(file.bytes, FILE_LIMIT, &body, &error)) {
        struct evkeyvalq *headers = evhttp_request_get_output_headers(request);
        add_policy(settings, request, path);
        evhttp_add_header(headers, "Cache-Control",
                          text_starts_with(type, "audio/") ? "max-age=3600" : "no-cache");
        if (for_mudlet) {
            wrap_for_mudlet(&body);
        }
        http_reply_file(request, type, &body);
    } else {
        reply_error(request, HTTP_NOTFOUND, error.text);
    }
    buffer_free(&file);
    buffer_free(&body);
}

// Any page can have its visitor's browser open a WebSocket, and so play from their address; only
// ours may. A client that is not a browser sends no Origin.
static bool is_our_page(const Settings *settings, struct evhttp_request *request) {
    const char *origin = http_header(request, "Origin");
    if (!*origin) {
        return true;
    }
    const char *host = strstr(origin, "://");
    if (!host) {
        return false;
    }
    if (strcasecmp(host + strlen("://"), http_header(request, "Host")) == 0) {
        return true;
    }
    const char *url = settings->web_url;
    const size_t length = strlen(origin);
    return strncasecmp(origin, url, length) == 0 && (url[length] == '\0' || url[length] == '/');
}

static const char *file_for(const char *path) {
    if (strcmp(path, BUILD_PAGE "/") == 0) {
        return BUILD_PAGE "/index.html";
    }
    return strcmp(path, "/") == 0 ? "/index.html" : path;
}

static void answer(void *context, struct evhttp_request *request, const char *path) {
    Sessions *sessions = context;
    const Settings *settings = &sessions->game->settings;
    Peer peer;
    if (strcmp(path, BUILD_PAGE) == 0) {
        evhttp_add_header(evhttp_request_get_output_headers(request), "Location", "build/");
        reply_error(request, HTTP_MOVEPERM, "it is at build/");
    } else if (!strcasestr(http_header(request, "Upgrade"), "websocket")) {
        serve_file(settings, request, file_for(path));
    } else if (!stream_is_requested(request) || !http_peer(sessions->web, request, &peer)) {
        evhttp_add_header(evhttp_request_get_output_headers(request), "Sec-WebSocket-Version",
                          "13");
        reply_error(request, HTTP_BADREQUEST, "that is no WebSocket request of version 13");
    } else if (!is_our_page(settings, request)) {
        reply_error(request, HTTP_FORBIDDEN,
                    "the Origin is not this game's page; see the setting web_url");
    } else {
        // The greeting goes before anything is negotiated, but our own page is known.
        const Terminal page = {.palette = PALETTE_24_BIT, .wraps_prose = true};
        Terminal terminal = *http_header(request, "Origin") ? page : (Terminal){0};
        snprintf(terminal.languages, sizeof terminal.languages, "%s",
                 http_header(request, "Accept-Language"));
        sessions_accept_browser(sessions, http_upgrade(sessions->web, request), &peer, terminal);
    }
}

bool web_is_secure(const Game *game) {
    return game->certificate && game->settings.web_tls == WEB_TLS_AUTO;
}

static Certificate *certificate(void *sessions) {
    const Game *game = ((const Sessions *)sessions)->game;
    return web_is_secure(game) ? game->certificate : NULL;
}

static bool is_proxy(void *sessions, const char *address) {
    return settings_trust(&((const Sessions *)sessions)->game->settings, address);
}

HttpSite web_site(Sessions *sessions) {
    return (HttpSite){sessions, answer, certificate, is_proxy};
}
