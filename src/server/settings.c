#include "settings.h"

#include "base/file.h"
#include "base/text.h"

#include <ini.h>
#include <libgen.h>
#include <limits.h>
#include <string.h>

enum { MILLION = 1000000, WEEK = 7 * 24 * 60 * 60 };

static const char *const durabilities[] = {"process", "power", NULL};
static const char *const password_costs[] = {"normal", "minimum", NULL};

static const Field settings_fields[] = {
    {"listen", offsetof(Settings, listen), VALUE_WORD, FIELD_LIST, .initial_text = "127.0.0.1:4000",
     .help = "Where to take telnet connections: `HOST:PORT`, `[IPV6]:PORT`, or `*:PORT` for all."},
    {"db", offsetof(Settings, db), VALUE_LITERAL, .initial_text = "mudkiln.db",
     .help = "The database, which is made if it is not there."},
    {"areas", offsetof(Settings, areas), VALUE_LITERAL,
     .help = "The folder of area files; without it, the stock one."},
    {"data", offsetof(Settings, data), VALUE_LITERAL,
     .help = "The folder of game-wide definitions; without it, the stock one."},
    {"start_room", offsetof(Settings, start_room), VALUE_LITERAL,
     .help = "Where newcomers begin, as `area:id`. If it is unset or there is no such room, the "
             "first room of the area whose id is first."},
    {"durability", offsetof(Settings, durability), VALUE_CHOICE, .choices = durabilities,
     .help = "What a reply is proof against: the death of the process, or a power cut too."},
    {"password_cost", offsetof(Settings, password_cost), VALUE_CHOICE, .choices = password_costs,
     .help = "How hard new passwords are to guess from their hashes. `minimum` is for tests."},
    {"max_connections", offsetof(Settings, max_connections), VALUE_INTEGER, .most = MILLION,
     .initial = 10000, .help = "The most connections at once; 0 for no limit."},
    {"connections_per_address", offsetof(Settings, connections_per_address), VALUE_INTEGER,
     .most = MILLION, .initial = 20,
     .help = "The most from one IPv4 address or IPv6 /64; 0 for no limit."},
    {"commands_per_second", offsetof(Settings, commands_per_second), VALUE_INTEGER, .most = MILLION,
     .initial = 20,
     .help = "The rate for one connection, after a burst of two seconds' worth; 0 for no limit. "
             "Further lines wait their turn."},
    {"login_seconds", offsetof(Settings, login_seconds), VALUE_INTEGER, .most = WEEK,
     .initial = 180, .help = "How long a connection may take to log in; 0 for no limit."},
    {"idle_seconds", offsetof(Settings, idle_seconds), VALUE_INTEGER, .most = WEEK, .initial = 7200,
     .help = "How long a player may type nothing before leaving the game; 0 for no limit."},
    {"linkdead_seconds", offsetof(Settings, linkdead_seconds), VALUE_INTEGER, .most = WEEK,
     .initial = 300, .help = "How long a character stays in the game after its link drops."},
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

bool settings_read_file(json_t *given, const char *path, Error *error) {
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
        good = line == 0 || error_set(error, "line %d: %s", line, error->text);
    }
    buffer_free(&contents);
    return good || error_set(error, "%s: %s", path, error->text);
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

// The stock folders are beside the one that the program is in.
static const char *stock_folder(Arena *arena, const char *name) {
    char *program = realpath("/proc/self/exe", NULL);
    Buffer path = {0};
    buffer_printf(&path, "%s/%s", program ? dirname(dirname(program)) : ".", name);
    const char *folder = arena_copy_text(arena, path.bytes);
    buffer_free(&path);
    free(program);
    return folder;
}

void settings_decode(Settings *settings, json_t *given) {
    settings_free(settings);
    shape_decode(&settings_shape, given, &settings->arena, settings);
    if (settings->listen.count == 0) {
        settings->listen = (Words){arena_allocate(&settings->arena, sizeof(char *)), 1};
        settings->listen.at[0] = settings_fields[0].initial_text;
    }
    settings->areas = *settings->areas ? settings->areas : stock_folder(&settings->arena, "areas");
    settings->data = *settings->data ? settings->data : stock_folder(&settings->arena, "data");
}

void settings_free(Settings *settings) {
    arena_free(&settings->arena);
    *settings = (Settings){0};
}
