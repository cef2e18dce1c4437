// Deleted characters. One stays in the database for a time, whole, with no name that leads to it.
#pragma once

#include "world/beings/character.h"

enum { DELETION_DAYS = 30, DELETIONS_PER_ACCOUNT = 10 };

// Under each one's id, [name, account, level, time].
extern const Register deleted_register;

typedef struct Deletion {
    EntityId id;
    const char *name; // these two last while it is in the register
    const char *account;
    int level;
    Milliseconds at;
} Deletion;

// An array of them all, earliest first, for the caller to free.
Deletion *deletions_list(const World *world);

// Deletes a character who has just left the game. If the account then has too many that are kept,
// the lowest in level is destroyed.
void deletion_begin(World *world, Entity *character);

// Gives a character back to its account, under a name.
bool deletion_undo(World *world, const Deletion *deletion, const Name *name, Error *error);

// Destroys one whose time is up, if there is one.
void deletion_expire(World *world);
