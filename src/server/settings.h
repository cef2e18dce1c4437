// The operator's settings. They are one more field table, filled from a file and the command line.
#pragma once

#include "content/field.h"
#include "content/files/merge.h"
#include "link/password.h"
#include "store/store.h"

typedef enum WebTls { WEB_TLS_AUTO, WEB_TLS_OFF } WebTls;

typedef enum Switch { SWITCH_OFF, SWITCH_ON } Switch;

typedef struct Settings {
    Words listen;
    const char *tls_listen;
    const char *web_listen;
    const char *metrics_listen;
    const char *tls_certificate;
    const char *tls_key;
    WebTls web_tls;
    const char *web_url;
    Words web_embedders;
    Words trusted_proxy;
    Switch proxy_protocol;
    const char *db;
    const char *areas;
    const char *data;
    const char *local;
    const char *start_room;
    Durability durability;
    PasswordCost password_cost;
    int32_t max_connections;
    int32_t connections_per_address;
    int32_t commands_per_second;
    int32_t login_seconds;
    int32_t idle_seconds;
    int32_t linkdead_seconds;
    int32_t backups_kept;
    const char *stock_data;
    const char **web_folders; // an array: where the page's files are looked for, in order
    json_t *given;
    Arena arena;
} Settings;

extern const Shape settings_shape;

// Where the settings come from. Neither member is owned.
typedef struct SettingsSource {
    const char *file; // or NULL
    json_t *given;    // an object of those that win over the file
} SettingsSource;

// Returns the path of "areas", "data" or the like, as installed or in a checkout.
const char *settings_stock_folder(Arena *arena, const char *name);

// Adds "KEY=VALUE" to a source's `given`.
bool settings_assign(json_t *given, const char *assignment, Error *error);

// Fills zeroed settings, with defaults for the rest. Either way they must be freed.
bool settings_load(Settings *settings, const SettingsSource *source, Error *error);

// Adds a warning about `file` if any settings differ that only a start takes up.
void settings_warn_of_restart(const Settings *before, const Settings *after, const char *file,
                              Findings *findings);

// Whether an address is that of a `trusted_proxy`.
bool settings_trust(const Settings *settings, const char *address);

// Returns the folders of areas and data that the settings name.
Sources settings_sources(const Settings *settings);

void settings_free(Settings *settings);
