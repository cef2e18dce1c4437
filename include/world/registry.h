// The game's own small records, which belong to no entity: a few registers, each of JSON values by
// key. A change is committed with its pass.
#pragma once

#include "base/error.h"

#include <jansson.h>

typedef struct World World;

typedef enum Register {
    REGISTER_SEATS,     // who is logged in on which socket; see link/link.h
    REGISTER_SANCTIONS, // see sanction.h
    REGISTER_SET_ASIDE, // see trail.h
    REGISTER_CHANNELS,  // the latest lines of each
    // Those above are read whole at the start. These grow, and are asked of the archive.
    REGISTER_LADDER,  // [rating, wins, losses] by name
    REGISTER_GRANTS,  // what was granted, by its reference
    REGISTER_TICKETS, // what lets a client log in again, by name
    REGISTER_CLOSED,  // who has dealt with a report, by its number
    REGISTER_COUNT,
} Register;

// NULL-ended.
extern const char *const register_names[];

// A change that waits for the commit.
typedef struct Amendment {
    Register in;
    const char *key;
    const char *value; // NULL removes it
} Amendment;

// Takes the value; NULL removes the key.
void registry_put(World *world, Register in, const char *key, json_t *value);

// The same, but only in the store: for what is not kept in memory.
void registry_write(World *world, Register in, const char *key, json_t *value);

// Sets `value` to what the store has or is about to have, for the caller to release; or to NULL.
bool registry_read(World *world, Register in, const char *key, json_t **value, Error *error);
