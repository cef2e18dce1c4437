// The operator's settings. They are one more field table, filled from a file and the command line.
#pragma once

#include "content/field.h"
#include "link/password.h"
#include "store/store.h"

typedef struct Settings {
    Words listen;
    const char *db;
    const char *areas;
    const char *data;
    const char *start_room;
    Durability durability;
    PasswordCost password_cost;
    int32_t max_connections;
    int32_t connections_per_address;
    int32_t commands_per_second;
    int32_t login_seconds;
    int32_t idle_seconds;
    int32_t linkdead_seconds;
    Arena arena;
} Settings;

extern const Shape settings_shape;

// Each adds to `given`, a JSON object of the settings that have been given.
bool settings_read_file(json_t *given, const char *path, Error *error);
bool settings_assign(json_t *given, const char *assignment, Error *error); // "KEY=VALUE"

// Replaces the settings, which may be zeroed, with those given and the defaults of the rest.
void settings_decode(Settings *settings, json_t *given);
void settings_free(Settings *settings);
