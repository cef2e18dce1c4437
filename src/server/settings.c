#include "settings.h"

#include "base/file.h"
#include "base/network.h"
#include "base/text.h"
#include "content/kinds/shapes.h"
#include "net/address.h"

#include <ini.h>
#include <libgen.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>

#define DEFAULT_LISTEN "127.0.0.1:4000"

static const char *const durabilities[] = {"process", "power", NULL};
static const char *const web_tls_names[] = {"auto", "off", NULL};
static const char *const password_costs[] = {"normal", "minimum", NULL};
static const char *const switch_names[] = {"off", "on", NULL};

static const Field settings_fields[] = {
    {MEMBER(Settings, listen), VALUE_WORD, FIELD_LIST, .initial_text = DEFAULT_LISTEN,
     .help = "Where to take telnet connections: `HOST:PORT`, `[IPV6]:PORT`, or `*:PORT` for all."},
    {MEMBER(Settings, tls_listen), VALUE_LITERAL,
     .help = "Where to take telnet inside TLS; without it, nowhere."},
    {MEMBER(Settings, web_listen), VALUE_LITERAL,
     .help = "Where to serve the browser client; without it, nowhere."},
    {MEMBER(Settings, tls_certificate), VALUE_LITERAL,
     .help =
         "A PEM file with the certificate and then its chain. It is read again at each reload."},
    {MEMBER(Settings, tls_key), VALUE_LITERAL,
     .help = "The PEM file with its key, if that is not in the same one."},
    {MEMBER(Settings, web_tls), VALUE_CHOICE, .choices = web_tls_names,
     .help = "With `auto`, the web port has TLS if there is a certificate; `off` is for a proxy."},
    {MEMBER(Settings, web_url), VALUE_LITERAL,
     .help = "The page's public address, such as `https://example.org/`. MUD clients fetch sounds "
             "from there, and it is trusted as an Origin."},
    {MEMBER(Settings, web_embedders), VALUE_WORD, FIELD_LIST,
     .help = "A site that may show the page in a frame, such as `https://example.org`; without "
             "one, none may."},
    {MEMBER(Settings, trusted_proxy), VALUE_WORD, FIELD_LIST,
     .help = "The address or range of a reverse proxy, whose `X-Forwarded-For` is believed."},
    {MEMBER(Settings, proxy_protocol), VALUE_CHOICE, .choices = switch_names,
     .help = "Whether a `trusted_proxy` begins each telnet connection with a PROXY header."},
    {MEMBER(Settings, metrics_listen), VALUE_LITERAL,
     .help = "Where to serve `/metrics` and `/healthz`, to anyone who can reach it; without it, "
             "nowhere."},
    {MEMBER(Settings, db), VALUE_LITERAL, .initial_text = "mudkiln.db",
     .help = "The database, which is made if it is not there."},
    {MEMBER(Settings, areas), VALUE_LITERAL,
     .help = "The folder of area files; without it, the stock one."},
    {MEMBER(Settings, data), VALUE_LITERAL,
     .help = "The folder of game-wide definitions; without it, the stock one."},
    {MEMBER(Settings, local), VALUE_LITERAL,
     .help = "A folder of your own `areas` and `data`, read with those two and written by "
             "`export`. A file there stands in for one of the same name."},
    {MEMBER(Settings, start_room), VALUE_LITERAL,
     .help = "Where newcomers begin, as `area:id`. If it is unset or there is no such room, the "
             "first room of the area whose id is first."},
    {MEMBER(Settings, durability), VALUE_CHOICE, .choices = durabilities,
     .initial = DURABILITY_POWER,
     .help = "What a reply is proof against: a power cut, or only the death of the process."},
    {MEMBER(Settings, password_cost), VALUE_CHOICE, .choices = password_costs,
     .help = "How hard new passwords are to guess from their hashes. `minimum` is for tests."},
    {MEMBER(Settings, max_connections), VALUE_INTEGER, .most = MILLION, .initial = 10000,
     .help = "The most connections at once; 0 for no limit."},
    {MEMBER(Settings, connections_per_address), VALUE_INTEGER, .most = MILLION, .initial = 20,
     .help = "The most from one IPv4 address or IPv6 /64, which is also how many new accounts it "
             "can make in an hour; 0 for no limit."},
    {MEMBER(Settings, commands_per_second), VALUE_INTEGER, .most = MILLION, .initial = 20,
     .help = "The rate for one connection, after a burst of two seconds' worth; 0 for no limit. "
             "Further lines wait their turn. A slow command counts once for each millisecond."},
    {MEMBER(Settings, login_seconds), VALUE_INTEGER, .most = WEEK, .initial = 180,
     .help = "How long a connection may take to log in; 0 for no limit."},
    {MEMBER(Settings, idle_seconds), VALUE_INTEGER, .most = WEEK, .initial = 7200,
     .help = "How long a player may type nothing before leaving the game; 0 for no limit."},
    {MEMBER(Settings, linkdead_seconds), VALUE_INTEGER, .most = WEEK, .initial = 300,
     .help = "How long a character stays in the game after its link drops."},
    {MEMBER(Settings, backups_kept), VALUE_INTEGER, .least = 1, .most = MILLION, .initial = 14,
     .help = "How many copies `mudkiln backup` leaves in a folder."},
};

const Shape settings_shape = {SHAPE("settings", Settings, settings_fields)};

// In a file, a setting that is not a list may be given only `once`.
static bool set(json_t *given, const char *name, const char *value, bool once, Error *error) {
    Buffer key = {0};
    Buffer bare = {0};
    const size_t length = strlen(value);
    const size_t quoted = length >= 2 && strchr("\"'", value[0]) && value[length - 1] == value[0];
    text_add_lower(&key, name);
    buffer_append(&bare, value + quoted, length - 2 * quoted);
    const json_t *earlier = json_object_get(given, buffer_text(&key));
    bool good = false;
    if (once && earlier && !json_is_array(earlier)) {
        error_set(error, "%s is set twice", key.bytes);
    } else {
        good = shape_set(&settings_shape, given, buffer_text(&key), buffer_text(&bare), error);
    }
    buffer_free(&key);
    buffer_free(&bare);
    return good;
}

typedef struct Reading {
    json_t *given;
    Error *error;
} Reading;

static int read_setting(void *context, const char *section, const char *name, const char *value) {
    (void)section;
    const Reading *reading = context;
    return set(reading->given, name, value, true, reading->error);
}

static bool parse_file(json_t *given, const Buffer *contents, Error *error) {
    static char comment_prefixes[] = ";#";
    ini_allow_multiline = false;
    ini_stop_on_first_error = true;
    ini_inline_comment_prefixes = comment_prefixes;
    ini_max_line = 2 * PATH_MAX;

    const char *text = buffer_text(contents);
    if (strlen(text) != contents->length) {
        return error_set(error, "is not UTF-8 text");
    }
    error_set(error, "expected KEY = VALUE");
    const int line = ini_parse_string(text, read_setting, &(Reading){given, error});
    if (line != 0) {
        return error_set(error, "line %d: %s", line, error->text);
    }
    return true;
}

bool settings_assign(json_t *given, const char *assignment, Error *error) {
    if (!strchr(assignment, '=')) {
        return error_set(error, "expected KEY=VALUE, not '%s'", assignment);
    }
    char *value = memory_copy_text(assignment);
    char *name = strsep(&value, "=");
    const bool good = set(given, text_trim(name), text_trim(value), false, error);
    free(name);
    return good;
}

static const char *join(Arena *arena, const char *folder, const char *name) {
    const size_t size = strlen(folder) + sizeof "/" + strlen(name);
    char *path = arena_allocate(arena, size);
    snprintf(path, size, "%s/%s", folder, name);
    return path;
}

// The program is in PREFIX/bin, with the stock folders in PREFIX/share/mudkiln; or in a checkout's
// build folder. The link still leads there when an upgrade has replaced the program.
const char *settings_stock_folder(Arena *arena, const char *name) {
    char program[PATH_MAX] = "";
    const char *prefix = readlink("/proc/self/exe", program, sizeof program - 1) > 0
                             ? dirname(dirname(program))
                             : ".";
    const char *installed = join(arena, join(arena, prefix, "share/mudkiln"), name);
    return access(installed, F_OK) == 0 ? installed : join(arena, prefix, name);
}

static bool check_endpoint(const char *name, const char *endpoint, Error *error) {
    if (*endpoint && !address_is_endpoint(endpoint, error)) {
        return error_set(error, "%s: %s", name, error->text);
    }
    return true;
}

static bool check_endpoints(const Settings *settings, Error *error) {
    EACH (endpoint, settings->listen) {
        if (!address_is_endpoint(*endpoint, error)) {
            return error_set(error, "listen: %s", error->text);
        }
    }
    return check_endpoint("tls_listen", settings->tls_listen, error) &&
           check_endpoint("web_listen", settings->web_listen, error) &&
           check_endpoint("metrics_listen", settings->metrics_listen, error);
}

static bool is_web_address(const char *text) {
    return text_starts_with(text, "http://") || text_starts_with(text, "https://");
}

// Whether a text is a scheme and a host with no path, and so can go into a header as it is written.
static bool is_site(const char *site) {
    if (!is_web_address(site)) {
        return false;
    }
    const char *host = strchr(site, '/') + strlen("//");
    const char *end =
        host + strspn(host, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-.:*");
    return end > host && (!*end || strcmp(end, "/") == 0);
}

static bool check_web_and_tls(const Settings *settings, Error *error) {
    EACH (site, settings->web_embedders) {
        if (!is_site(*site)) {
            return error_set(error,
                             "web_embedders: expected a site with no path, such as "
                             "https://example.org, not '%.*s'",
                             CLIPPED(*site, 80));
        }
    }
    if (settings->proxy_protocol && settings->trusted_proxy.count == 0) {
        return error_set(error, "proxy_protocol needs trusted_proxy");
    }
    EACH (proxy, settings->trusted_proxy) {
        if (!network_parse(*proxy, (char[NETWORK_SIZE]){0})) {
            return error_set(error, "trusted_proxy: expected an address or a range, not '%.*s'",
                             CLIPPED(*proxy, 80));
        }
    }
    if (*settings->web_url && !is_web_address(settings->web_url)) {
        return error_set(error, "web_url: it must begin with https:// or http://");
    }
    if (!*settings->tls_certificate && (*settings->tls_listen || *settings->tls_key)) {
        return error_set(error, "%s needs tls_certificate",
                         *settings->tls_listen ? "tls_listen" : "tls_key");
    }
    return true;
}

bool settings_load(Settings *settings, const SettingsSource *source, Error *error) {
    settings->given = json_object();
    if (source->file) {
        Buffer contents = {0};
        const bool read = file_read(source->file, &contents, error) &&
                          parse_file(settings->given, &contents, error);
        buffer_free(&contents);
        if (!read) {
            return error_set(error, "%s: %s", source->file, error->text);
        }
    }
    json_object_update(settings->given, source->given);
    Arena *arena = &settings->arena;
    shape_decode(&settings_shape, settings->given, arena, settings);
    if (settings->listen.count == 0) {
        settings->listen = (Words){arena_allocate(arena, sizeof(char *)), 1};
        settings->listen.at[0] = DEFAULT_LISTEN;
    }
    if (!*settings->areas) {
        settings->areas = settings_stock_folder(arena, "areas");
    }
    if (!*settings->data) {
        settings->data = settings_stock_folder(arena, "data");
    }
    if (*settings->local) {
        arrput(settings->web_folders, join(arena, settings->local, "data/web"));
    }
    arrput(settings->web_folders, join(arena, settings->data, "web"));
    settings->stock_data = settings_stock_folder(arena, "data");
    arrput(settings->web_folders, join(arena, settings->stock_data, "web"));
    return check_endpoints(settings, error) && check_web_and_tls(settings, error);
}

void settings_warn_of_restart(const Settings *before, const Settings *after, const char *file,
                              Findings *findings) {
    static const char *const deferred[] = {"listen",         "tls_listen", "web_listen",
                                           "metrics_listen", "db",         "durability"};
    Phrases names = {0};
    EACH_OF (name, deferred, COUNT_OF(deferred)) {
        const json_t *one = json_object_get(before->given, *name);
        const json_t *other = json_object_get(after->given, *name);
        if (one != other && !json_equal(one, other)) {
            buffer_add(phrases_next(&names), *name);
        }
    }
    Buffer cause = {0};
    if (phrases_finish(&names, &cause)) {
        buffer_add(&cause, " will change when the server next starts");
        findings_add(findings, &(Finding){SEVERITY_WARNING, file, .cause = cause.bytes});
    }
    buffer_free(&cause);
}

bool settings_trust(const Settings *settings, const char *address) {
    EACH (proxy, settings->trusted_proxy) {
        char network[NETWORK_SIZE];
        if (network_parse(*proxy, network) && network_has(network, address)) {
            return true;
        }
    }
    return false;
}

Sources settings_sources(const Settings *settings) {
    return (Sources){.data = settings->data,
                     .areas = settings->areas,
                     .local = settings->local,
                     .stock = settings->stock_data};
}

void settings_free(Settings *settings) {
    json_decref(settings->given);
    arrfree(settings->web_folders);
    arena_free(&settings->arena);
    *settings = (Settings){0};
}
