// What staff have forbidden, to whom and for how long.
//
// A sanction keeps the role of whoever laid it, and binds only accounts below that. So no ban of a
// network can shut out those who could lift it.
#pragma once

#include "account.h"

typedef enum SanctionKind {
    SANCTION_MUTE,
    SANCTION_FREEZE,
    SANCTION_BAN,
    SANCTION_CLOSURE, // of REGISTRATION
} SanctionKind;

#define REGISTRATION "registration"

// "muted" and so on; NULL-ended.
extern const char *const sanction_words[];

// The texts of one that is found are good until sanctions next change.
typedef struct Sanction {
    SanctionKind kind;
    const char *subject; // an account's own name, a network (base/network.h) or REGISTRATION
    const char *author;
    Role role;
    Milliseconds until; // a date, or NEVER
    const char *reason;
} Sanction;

// Lays a sanction, in place of any of that kind on that subject.
void sanction_lay(World *world, const Sanction *sanction);
void sanction_lift(World *world, const Sanction *sanction);

// At a start: brings back those that ran out only because the system's date was once too late.
void sanctions_resume(World *world);

// Each is true, and fills in `found`, if there is one in force: on a subject; on an account that it
// binds; or on a network that has the address, for someone of that role.
bool sanction_find(const World *world, SanctionKind kind, const char *subject, Sanction *found);
bool sanction_binds(const World *world, SanctionKind kind, const Account *account, Sanction *found);
bool sanction_covers(const World *world, const char *address, Role role, Sanction *found);

// An array of all that are in force, for the caller to free.
Sanction *sanctions_in_force(const World *world);

// Appends "banned until 2030-01-31 18:05 UTC: spam".
void sanction_describe(const Sanction *sanction, Buffer *out);

// Sets the error to a sentence about a sanction for whoever it binds, and returns false.
bool sanction_refuse(const Sanction *sanction, Error *error);
