// The write-ahead log. A checkpoint holds the loop up, so they are made rare.
#include "database.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

// In bytes of the log.
enum { SYNC_EVERY = 1024 * 1024, LOG_LONG = 4 * 1024 * 1024, LOG_LONGEST = 200 * 1024 * 1024 };

// Between the checkpoints of a log that is only long.
enum { CHECKPOINT_SECONDS = 30 };

static int after_commit(void *context, sqlite3 *connection, const char *name, int frames) {
    (void)connection, (void)name;
    Store *store = context;
    store->logged = frames * store->page_size;
    return SQLITE_OK;
}

bool database_keep_journal(Store *store, Durability durability, Error *error) {
    sqlite3_wal_hook(store->connection, after_commit, store);
    return database_execute(store, "PRAGMA journal_mode = WAL", NULL, NULL, error) &&
           database_execute(store, "PRAGMA page_size", database_read_integer, &store->page_size,
                            error) &&
           database_execute(store,
                            durability == DURABILITY_POWER ? "PRAGMA synchronous = FULL"
                                                           : "PRAGMA synchronous = NORMAL",
                            NULL, NULL, error);
}

void database_tend_journal(Store *store, Milliseconds now) {
    const bool rested = llabs(now - store->checkpointed_at) >= SECONDS(CHECKPOINT_SECONDS);
    if (store->logged >= (rested ? LOG_LONG : LOG_LONGEST)) {
        store->checkpointed_at = now;
        store_checkpoint(store); // if it fails, the log only grows
    }
}

bool store_log_wants_sync(Store *store) {
    const bool wanted = llabs(store->logged - store->synced) >= SYNC_EVERY;
    store->synced = wanted ? store->logged : store->synced;
    return wanted;
}

// SQLite keeps no lock on the log itself, so it is safe to open and close it again.
void store_sync_log(const Store *store) {
    const int log = open(store->log_path, O_RDONLY | O_CLOEXEC);
    if (log >= 0) {
        fdatasync(log);
        close(log);
    }
}

bool store_checkpoint(Store *store) {
    return sqlite3_wal_checkpoint(store->connection, NULL) == SQLITE_OK;
}
