// The game's own small records, which belong to no entity: a few registers, each of JSON values by
// key. They are read whole at the start, and a change is committed with its pass.
#pragma once

#include <jansson.h>

typedef struct World World;

typedef enum Register {
    REGISTER_SEATS,     // who is logged in on which socket; see link/link.h
    REGISTER_SANCTIONS, // see sanction.h
    REGISTER_SET_ASIDE, // see trail.h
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

// The same, but only in the store: for what is not read again until the next start.
void registry_write(World *world, Register in, const char *key, json_t *value);
