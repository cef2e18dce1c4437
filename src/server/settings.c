#include "settings.h"

#include "base/file.h"
#include "base/network.h"
#include "base/text.h"
#include "net/address.h"

#include <ini.h>
#include <libgen.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>

enum { MILLION = 1000000, WEEK = 7 * 24 * 60 * 60 };

static const char *const durabilities[] = {"process", "power", NULL};
static const char *const web_tls_names[] = {"auto", "off", NULL};
static const char *const password_costs[] = {"normal", "minimum", NULL};

static const Field settings_fields[] = {
    {MEMBER(Settings, listen), VALUE_WORD, FIELD_LIST, .initial_text = "127.0.0.1:4000",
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
    {MEMBER(Settings, trusted_proxy), VALUE_WORD, FIELD_LIST,
     .help = "The address or range of a reverse proxy, whose `X-Forwarded-For` is believed."},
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
    const bool good =
        once && earlier && !json_is_array(earlier)
            ? error_set(error, "%s is set twice", key.bytes)
            : shape_set(&settings_shape, given, buffer_text(&key), buffer_text(&bare), error);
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

static bool read_file(json_t *given, const char *path, Error *error) {
    static char comment_prefixes[] = ";#";
    ini_allow_multiline = false;
    ini_stop_on_first_error = true;
    ini_inline_comment_prefixes = comment_prefixes;
    ini_max_line = 2 * PATH_MAX;

    Buffer contents = {0};
    bool good = file_read(path, &contents, error);
    if (good && strlen(buffer_text(&contents)) != contents.length) {
        good = error_set(error, "is not UTF-8 text");
    }
    if (good) {
        error_set(error, "expected KEY = VALUE");
        const int line =
            ini_parse_string(buffer_text(&contents), read_setting, &(Reading){given, error});
        good = line == 0;
        if (!good) {
            error_set(error, "line %d: %s", line, error->text);
        }
    }
    buffer_free(&contents);
    if (!good) {
        return error_set(error, "%s: %s", path, error->text);
    }
    return true;
}

bool settings_assign(json_t *given, const char *assignment, Error *error) {
    char *name = memory_copy_text(assignment);
    char *value = name;
    strsep(&value, "=");
    const bool good = value ? set(given, text_trim(name), text_trim(value), false, error)
                            : error_set(error, "expected KEY=VALUE, not '%s'", assignment);
    free(name);
    return good;
}

// The program is in PREFIX/bin, with the stock folders in PREFIX/share/mudkiln; or in a checkout's
// build folder. The link still leads there when an upgrade has replaced the program.
static const char *stock_folder(Arena *arena, const char *name) {
    char program[PATH_MAX] = "";
    const char *prefix = readlink("/proc/self/exe", program, sizeof program - 1) > 0
                             ? dirname(dirname(program))
                             : ".";
    Buffer path = {0};
    buffer_printf(&path, "%s/share/mudkiln/%s", prefix, name);
    if (access(path.bytes, F_OK) != 0) {
        buffer_truncate(&path, 0);
        buffer_printf(&path, "%s/%s", prefix, name);
    }
    const char *folder = arena_copy_text(arena, path.bytes);
    buffer_free(&path);
    return folder;
}

static bool is_sound(const char *name, const char *endpoint, Error *error) {
    if (*endpoint && !address_is_endpoint(endpoint, error)) {
        return error_set(error, "%s: %s", name, error->text);
    }
    return true;
}

static bool endpoints_are_sound(const Settings *settings, Error *error) {
    EACH (endpoint, settings->listen) {
        if (!address_is_endpoint(*endpoint, error)) {
            return error_set(error, "listen: %s", error->text);
        }
    }
    return is_sound("tls_listen", settings->tls_listen, error) &&
           is_sound("web_listen", settings->web_listen, error) &&
           is_sound("metrics_listen", settings->metrics_listen, error);
}

static bool web_and_tls_are_sound(const Settings *settings, Error *error) {
    EACH (proxy, settings->trusted_proxy) {
        if (!network_parse(*proxy, (char[NETWORK_SIZE]){0})) {
            return error_set(error, "trusted_proxy: expected an address or a range, not '%.*s'",
                             CLIPPED(*proxy, 80));
        }
    }
    if (*settings->web_url && !text_starts_with(settings->web_url, "http://") &&
        !text_starts_with(settings->web_url, "https://")) {
        return error_set(error, "web_url: it must begin with https:// or http://");
    }
    if (!*settings->tls_certificate && (*settings->tls_listen || *settings->tls_key)) {
        return error_set(error, "%s needs tls_certificate",
                         *settings->tls_listen ? "tls_listen" : "tls_key");
    }
    return true;
}

static void find_web_folders(Settings *settings) {
    const char *const parts[][2] = {{settings->local, "data/web"},
                                    {settings->data, "web"},
                                    {stock_folder(&settings->arena, "data"), "web"}};
    Words *folders = &settings->web_folders;
    folders->at = arena_allocate(&settings->arena, COUNT_OF(parts) * sizeof(char *));
    for (size_t i = *settings->local ? 0 : 1; i < COUNT_OF(parts); i++) {
        Buffer path = {0};
        buffer_printf(&path, "%s/%s", parts[i][0], parts[i][1]);
        folders->at[folders->count++] = arena_copy_text(&settings->arena, path.bytes);
        buffer_free(&path);
    }
}

bool settings_load(Settings *settings, const SettingsSource *source, Error *error) {
    settings->given = json_object();
    if (source->file && !read_file(settings->given, source->file, error)) {
        return false;
    }
    json_object_update(settings->given, source->given);
    shape_decode(&settings_shape, settings->given, &settings->arena, settings);
    if (settings->listen.count == 0) {
        settings->listen = (Words){arena_allocate(&settings->arena, sizeof(char *)), 1};
        settings->listen.at[0] = settings_fields[0].initial_text;
    }
    if (!*settings->areas) {
        settings->areas = stock_folder(&settings->arena, "areas");
    }
    if (!*settings->data) {
        settings->data = stock_folder(&settings->arena, "data");
    }
    find_web_folders(settings);
    return endpoints_are_sound(settings, error) && web_and_tls_are_sound(settings, error);
}

bool settings_add_deferred(const Settings *before, const Settings *after, Buffer *out) {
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
    return phrases_finish(&names, out);
}

Sources settings_sources(const Settings *settings) {
    return (Sources){.data = settings->data, .areas = settings->areas, .local = settings->local};
}

void settings_free(Settings *settings) {
    json_decref(settings->given);
    arena_free(&settings->arena);
    *settings = (Settings){0};
}
