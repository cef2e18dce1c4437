// The database: definitions, entities and accounts in one SQLite file. This layer has the only SQL.
#pragma once

#include "world/world.h"

#define STORE_IN_MEMORY ":memory:"

typedef enum Durability {
    DURABILITY_PROCESS, // a commit survives any death of the process
    DURABILITY_POWER,   // and a power cut
} Durability;

typedef struct Store Store;

// Opens a database for writing, creating it or, after a backup, migrating it, and keeps other
// writers from its name. One that is in use, damaged, short of commits that were acknowledged, not
// ours or from a newer version is refused and left as it was.
Store *store_open(const char *path, Durability durability, Error *error);
void store_close(Store *store);

// Opens a copy that is thrown away when it is closed. A server may be running on the original.
Store *store_open_copy(const char *path, Error *error);

// Writes a verified copy of a database that a server may be running on. It replaces nothing but an
// earlier backup. The errors of this and the next name their files.
bool store_back_up(const char *db, const char *path, Error *error);

// Puts a verified copy of a backup in the place of a database that is not in use, which goes
// `aside`.
bool store_restore(const char *db, const char *backup, const char *aside, Error *error);

// Makes a database that is short of acknowledged commits one that opens with what is left. Its log
// is kept under the name `aside`, with "-wal".
bool store_recover(const char *db, const char *aside, Error *error);

// Whether the file is sound, and everything in it is held by something that is there.
bool store_verify(Store *store, Error *error);

// Restores the definitions into fresh content.
bool store_load_content(Store *store, Content *content, Error *error);

// Restores the definitions from a database that a server may be running on, and only reads it.
bool store_peek_content(const char *path, Content *content, Error *error);

// Restores into a fresh world everything but the characters and what they hold.
bool store_load_world(Store *store, World *world, Error *error);

// Returns the Archive that reads accounts, characters and records when they are wanted.
Archive store_archive(Store *store);

bool store_has_owner(Store *store, bool *has_owner, Error *error);

// Between a call with true and one with false, reads share a transaction, which makes each cheaper.
// Nothing may be committed meanwhile.
void store_batch_reads(Store *store, bool batched);

// Whether a commit would have anything to write.
bool store_has_work(const World *world);

// Writes what has changed in the world and its content, all or nothing; see
// world/storage/changes.h.
bool store_commit(Store *store, const World *world, Error *error);

// Ends each pass, whether or not it has committed: no reply may leave unless this succeeds. It sees
// that the next start would find all that is committed, writing the game back if its files have
// gone; and it makes any checkpoint that is due. With `thorough`, it looks however lately it has.
bool store_confirm(Store *store, Milliseconds now, bool thorough, Error *error);

// When store_confirm next has something to do, if nothing is committed before then.
Milliseconds store_next(const Store *store);

// Folds the write-ahead log into the file, and empties it.
bool store_checkpoint(Store *store);
