// Folding the write-ahead log into the main file. That is done soon after a commit, so that the
// main file is whole by itself when the game is quiet. Everyone waits for it, so a busy game puts
// it off until the log is long or old.
#include "database.h"

enum { LONG_LOG_BYTES = 4 * 1024 * 1024, FOLD_WITHIN_MILLISECONDS = 1500 };

// A game is busy for so long after a commit, and its log is old so long after it was last empty.
enum { BUSY_MILLISECONDS = 100, OLD_MILLISECONDS = 30000 };

// A log that gains so much so soon is folded then, since many short waits are better than long
// ones.
enum { FAST_LOG_BYTES = 1024 * 1024, FAST_MILLISECONDS = 250 };

static int after_commit(void *context, sqlite3 *connection, const char *name, int frames) {
    (void)connection, (void)name;
    Store *store = context;
    store->log_bytes = frames * store->page_size;
    return SQLITE_OK;
}

// The hook takes the place of SQLite's own checkpoints, which could write into a replaced file.
bool checkpoint_set_up(Store *store, Error *error) {
    const char *sync = store->durability == DURABILITY_POWER ? "PRAGMA synchronous = FULL"
                                                             : "PRAGMA synchronous = NORMAL";
    sqlite3_wal_hook(store->connection, after_commit, store);
    return database_execute(store, "PRAGMA journal_mode = WAL", NULL, NULL, error) &&
           database_integer(store, "PRAGMA page_size", &store->page_size, error) &&
           database_execute(store, sync, NULL, NULL, error);
}

// Another program that is reading can keep a part of the log from being folded in.
static bool checkpoint(Store *store, int mode) {
    int frames = 0;
    int folded = 0;
    const bool whole =
        sqlite3_wal_checkpoint_v2(store->connection, NULL, mode, &frames, &folded) == SQLITE_OK &&
        folded == frames;
    database_note_file(store, PART_MAIN);
    database_note_file(store, PART_LOG);
    if (whole) {
        store->stored.folded = store->stored.commits;
        store->log_bytes = 0;
    }
    return whole;
}

bool store_checkpoint(Store *store) {
    return checkpoint(store, SQLITE_CHECKPOINT_TRUNCATE);
}

// Returns when the log is next to be emptied. A checkpoint that is due and not put off is made now.
static Milliseconds empty_log_if_due(Store *store, Milliseconds now) {
    if (store->checkpoint_at == NEVER && store->last_seen[PART_LOG].st_size > 0) {
        return now + FOLD_WITHIN_MILLISECONDS;
    }
    if (store->checkpoint_at > now) {
        return store->checkpoint_at;
    }
    if (now - store->committed_at < BUSY_MILLISECONDS &&
        now - store->folded_at < OLD_MILLISECONDS) {
        return now + BUSY_MILLISECONDS;
    }
    if (!store_checkpoint(store)) {
        return now + FOLD_WITHIN_MILLISECONDS;
    }
    return NEVER;
}

void checkpoint_if_due(Store *store, Milliseconds now) {
    store->checkpoint_at = empty_log_if_due(store, now);
    const bool grows_fast = now - store->folded_at < FAST_MILLISECONDS;
    if (store->log_bytes >= (grows_fast ? FAST_LOG_BYTES : LONG_LOG_BYTES)) {
        // The log keeps its length, since a sync costs less in a file that does not grow.
        checkpoint(store, SQLITE_CHECKPOINT_PASSIVE);
    }
    if (store->log_bytes == 0) {
        store->folded_at = now;
    }
}
