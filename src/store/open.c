// Opening and closing a store. Nothing is written to a database until it has been found to be ours,
// free, whole and, unless it is large, sound.
#include "base/log.h"
#include "schema.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

static bool back_up_if_older(Store *store, Error *error) {
    if (store->version == 0 || (size_t)store->version == schema_migrations.count) {
        return true;
    }
    Buffer copy = {0};
    buffer_printf(&copy, "%s.version-%" PRId64, store->path, store->version);
    const bool made = backup_write(store, copy.bytes, error);
    if (made) {
        log_write(LOG_INFO, "the database is being migrated; as it was, it is in %s", copy.bytes);
    } else {
        error_set(error, "it needs a backup before it is migrated, but %s", error->text);
    }
    buffer_free(&copy);
    return made;
}

static bool refuse_for_loss(const Store *store, Error *error) {
    return error_set(error,
                     "%s. Put back what is missing, or restore a backup; or to go on with what is "
                     "left, run: mudkiln recover --db %s",
                     error->text, store->path);
}

static bool has_all_commits(Store *store, Receipt receipt, Error *error) {
    if (!database_integer(store, "PRAGMA page_size", &store->page_size, error)) {
        return false;
    }
    if (wal_is_damaged(store->parts[PART_LOG], (size_t)store->page_size)) {
        error_set(error, "commits that were acknowledged are missing, as the -wal is damaged");
        return refuse_for_loss(store, error);
    }
    if (!receipt_is_met(store, receipt, error)) {
        return refuse_for_loss(store, error);
    }
    return true;
}

// A new database gets small pages, which keep down what a commit of one row has to write.
static bool set_up_or_verify(Store *store, Error *error) {
    if (store->version == 0) {
        return database_execute(store, "PRAGMA page_size = 1024", NULL, NULL, error);
    }
    return verify_if_small(store, error);
}

static bool open_files(Store *store, const char *path, Error *error) {
    if (strcmp(path, STORE_IN_MEMORY) == 0) {
        return database_open_file(store, path, SQLITE_OPEN_READWRITE, error);
    }
    database_locate(store, path);
    if (!lock_name(store, path, error)) {
        return false;
    }
    const Receipt receipt = receipt_read(store);
    if (receipt.commits > 0 && access(path, F_OK) != 0 && errno == ENOENT) {
        error_set(error, "commits that were acknowledged are missing, as the file is gone");
        return refuse_for_loss(store, error);
    }
    // The empty transaction finds out whether another program has the database locked.
    return database_connect(store, O_CREAT, error) && has_all_commits(store, receipt, error) &&
           set_up_or_verify(store, error) &&
           database_execute(store, "BEGIN IMMEDIATE; ROLLBACK", NULL, NULL, error) &&
           back_up_if_older(store, error);
}

static Store *store_new(Durability durability) {
    // SQLite's count of memory takes a lock for each allocation.
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
    Store *store = memory_allocate(sizeof *store);
    *store = STORE_CLOSED;
    store->durability = durability;
    return store;
}

Store *store_open(const char *path, Durability durability, Error *error) {
    Store *store = store_new(durability);
    if (open_files(store, path, error) && database_prepare(store, error)) {
        return store;
    }
    store_close(store);
    return NULL;
}

Store *store_open_copy(const char *path, Error *error) {
    Store *store = store_new(DURABILITY_PROCESS);
    Store original = STORE_CLOSED;
    // With no name, SQLite keeps it in a temporary file.
    const bool good = database_peek(&original, path, error) &&
                      database_open_file(store, "", SQLITE_OPEN_READWRITE, error) &&
                      backup_pages(&original, store, error) && store_verify(store, error) &&
                      database_prepare(store, error);
    database_release(&original);
    if (!good) {
        store_close(store);
        return NULL;
    }
    return store;
}

bool store_peek_content(const char *path, Content *content, Error *error) {
    Store store = STORE_CLOSED;
    const bool good = database_peek(&store, path, error) &&
                      database_execute(&store, statement_sql[SQL_GET_DEFINITIONS], load_definition,
                                       content, error);
    database_release(&store);
    return good;
}

// A refused database keeps the log that it had, and nothing is folded into a file that is not ours.
void store_close(Store *store) {
    if (!store->loaded) {
        database_disconnect(store, !store->found_log);
    } else if (guard_files(store, &(Error){{0}})) {
        database_disconnect(store, true);
        if (store->path && access(store->parts[PART_LOG], F_OK) != 0) {
            receipt_remove(store);
        }
    }
    database_release(store);
    free(store);
}
