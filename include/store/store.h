// The database: definitions, entities and accounts in one SQLite file. This layer has the only SQL.
#pragma once

#include "world/world.h"

#define STORE_IN_MEMORY ":memory:"

typedef enum Durability {
    DURABILITY_PROCESS, // a commit survives any death of the process
    DURABILITY_POWER,   // and a power cut
} Durability;

typedef struct Store Store;

// Opens a database for writing, creating or migrating it as needed, and keeps other writers out.
// One that is in use, damaged, not ours or from a newer version is refused and left as it was.
Store *store_open(const char *path, Durability durability, Error *error);
void store_close(Store *store);

// Whether the file is sound, and everything in it is held by something that is there.
bool store_verify(Store *store, Error *error);

// Restores the definitions into fresh content.
bool store_load_content(Store *store, Content *content, Error *error);

// The same from a database that a server may be running on, which is only read.
bool store_peek_content(const char *path, Content *content, Error *error);

// Restores into a fresh world everything but the characters and what they hold.
bool store_load_world(Store *store, World *world, Error *error);

// What reads accounts and characters when they are wanted.
Archive store_archive(Store *store);

bool store_has_owner(Store *store, bool *has_owner, Error *error);

// Writes what has changed in the world and its content, all or nothing; see world/changes.h. If
// nothing has changed, SQLite is not touched.
bool store_commit(Store *store, const World *world, Error *error);
