// The game's own small records, which belong to no entity: a few registers, each of JSON values by
// key. A change is committed with its pass.
#pragma once

#include "base/error.h"
#include "content/content.h"

#include <jansson.h>

typedef struct World World;

// A feature lists any of its own.
typedef struct Register {
    const char *name; // in the database
    bool in_memory;   // it is read whole at the start; otherwise each entry is asked of the archive
} Register;

extern const Register logins_register, sanctions_register, set_aside_register, grants_register,
    tickets_register, closed_register;

#define REGISTER_LOGINS (&logins_register) // who is logged in on which socket; see link/link.h
#define REGISTER_SANCTIONS (&sanctions_register) // see sanction.h
#define REGISTER_SET_ASIDE (&set_aside_register) // see crash_trace.h
#define REGISTER_GRANTS (&grants_register)       // what was granted, by its reference
#define REGISTER_TICKETS (&tickets_register)     // what lets a client log in again, by name
#define REGISTER_CLOSED (&closed_register)       // who has dealt with a report, by its number

// The object that has all the entries of a register that is in memory.
json_t *registry_entries(const World *world, const Register *in);

// A change that waits for the commit.
typedef struct RegistryChange {
    const Register *in;
    const char *key;
    const char *value; // NULL removes it
} RegistryChange;

// Sets an entry in memory and in the store. Takes the value; NULL removes the key.
void registry_put(World *world, const Register *in, const char *key, json_t *value);

// Sets an entry only in the store, for a register that is not kept in memory.
void registry_write(World *world, const Register *in, const char *key, json_t *value);

// Sets `value` to what the store has or is about to have, for the caller to release; or to NULL.
bool registry_read(World *world, const Register *in, const char *key, json_t **value, Error *error);

// Up to `most` entries of a register that is not in memory, with keys from one and before another.
typedef struct RegistryRange {
    const Register *in;
    const char *from;
    const char *before;
    int64_t most;
} RegistryRange;

// Returns an object of those, in order, as they were last committed; for the caller to release.
// A failure is logged, and gives none.
json_t *registry_read_range(const World *world, const RegistryRange *range);

// Follows a rename in a register that is in memory, and is keyed by the definitions of a kind.
void registry_follow_rename(World *world, const Register *in, Kind kind, const KeySwap *swap);
