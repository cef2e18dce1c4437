// Nothing is written to a database until it has been found to be ours, free, whole and, unless it
// is large, sound.
#include "base/log.h"
#include "schema.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { SMALLEST_PAGE = 512 };

const char *const part_suffixes[PART_COUNT] = {"", "-wal", "-shm"};

static const char *const statement_sql[STATEMENT_COUNT] = {
#define X(name, sql) sql,
    STATEMENTS(X)
#undef X
};

static void set_path(char **path, const char *stem, const char *suffix) {
    Buffer joined = {0};
    buffer_printf(&joined, "%s%s", stem, suffix);
    free(*path);
    *path = joined.bytes;
}

// SQLite follows links, and keeps its other files beside the real one.
void database_locate(Store *store, const char *path) {
    char *real = realpath(path, NULL);
    for (Part part = 0; part < PART_COUNT; part++) {
        set_path(&store->parts[part], real ? real : path, part_suffixes[part]);
    }
    set_path(&store->receipt_path, real ? real : path, "-receipt");
    set_path(&store->path, path, "");
    free(real);
}

static bool connect_to(Store *store, const char *path, int flags, Error *error) {
    return sqlite3_open_v2(path, &store->connection, flags | SQLITE_OPEN_NOMUTEX, NULL) ==
               SQLITE_OK ||
           database_fail(store, error);
}

// SQLite would read a missing tail as zeros, which only a log can make good; and beside an empty
// file it would throw the log away.
static bool has_sound_length(const Store *store, Error *error) {
    struct stat status;
    if (fstat(store->lock, &status) != 0) {
        return error_set(error, "cannot be read: %s", strerror(errno));
    }
    if (store->found_log ? status.st_size == 0 : status.st_size % SMALLEST_PAGE != 0) {
        return error_set(error, DAMAGED "the file is cut short, or is no database");
    }
    return true;
}

bool database_connect(Store *store, int flags, Error *error) {
    if (!lock_file(store, store->path, flags, error)) {
        return false;
    }
    database_locate(store, store->path);
    store->found_log = access(store->parts[PART_LOG], F_OK) == 0;
    if (!has_sound_length(store, error) ||
        !connect_to(store, store->parts[PART_MAIN], SQLITE_OPEN_READWRITE, error) ||
        !schema_version(store, schema_migrations, &store->version, error)) {
        return false;
    }
    store->stored = (Receipt){receipt_count(store), receipt_count_folded(store)};
    return true;
}

static bool watch_files(Store *store, Error *error) {
    store->log = open(store->parts[PART_LOG], O_RDONLY | O_CLOEXEC);
    if (store->log < 0 || stat(store->parts[PART_INDEX], &store->left[PART_INDEX]) != 0) {
        return error_set(error, "its -wal cannot be opened: %s", strerror(errno));
    }
    guard_note(store, PART_MAIN);
    guard_note(store, PART_LOG);
    store->noted = (Receipt){.commits = -1};
    store->unconfirmed = true;
    return true;
}

bool database_prepare(Store *store, Error *error) {
    if (!checkpoint_set_up(store, error) || !schema_migrate(store, schema_migrations, error) ||
        !history_open(store, error)) {
        return false;
    }
    for (Statement statement = 0; statement < STATEMENT_COUNT; statement++) {
        if (sqlite3_prepare_v3(store->connection, statement_sql[statement], -1,
                               SQLITE_PREPARE_PERSISTENT, &store->statements[statement],
                               NULL) != SQLITE_OK) {
            return error_set(error, DAMAGED "%s", sqlite3_errmsg(store->connection));
        }
    }
    return !store->path || watch_files(store, error);
}

static void close_descriptor(int *descriptor) {
    if (*descriptor >= 0) {
        close(*descriptor);
    }
    *descriptor = -1;
}

void database_disconnect(Store *store, bool fold) {
    verify_cancel(store);
    EACH_OF (statement, store->statements, STATEMENT_COUNT) {
        sqlite3_finalize(*statement);
        *statement = NULL;
    }
    if (store->connection) {
        sqlite3_db_config(store->connection, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, !fold, NULL);
    }
    // Closing any descriptor of the file drops SQLite's own locks, so ours goes last.
    sqlite3_close(store->connection);
    store->connection = NULL;
    close_descriptor(&store->log);
    close_descriptor(&store->lock);
}

void database_release(Store *store) {
    database_disconnect(store, false);
    close_descriptor(&store->name_lock);
    EACH_OF (part, store->parts, PART_COUNT) {
        free(*part);
    }
    renames_free(&store->renames);
    free(store->receipt_path);
    free(store->path);
}

static bool back_up_if_older(Store *store, Error *error) {
    if (store->version == 0 || (size_t)store->version == schema_migrations.count) {
        return true;
    }
    Buffer copy = {0};
    buffer_printf(&copy, "%s.version-%" PRId64, store->path, store->version);
    const bool made =
        backup_write(store, copy.bytes, error) ||
        error_set(error, "it needs a backup before it is migrated, but %s", error->text);
    if (made) {
        log_write(LOG_INFO, "the database is being migrated; as it was, it is in %s", copy.bytes);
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
    if (!database_execute(store, "PRAGMA page_size", database_read_integer, &store->page_size,
                          error)) {
        return false;
    }
    if (log_is_damaged(store->parts[PART_LOG], (size_t)store->page_size)) {
        error_set(error, "commits that were acknowledged are missing, as the -wal is damaged");
        return refuse_for_loss(store, error);
    }
    return receipt_is_met(store, receipt, error) || refuse_for_loss(store, error);
}

// A new one gets small pages, which keep down what a commit of one row has to write.
static bool open_files(Store *store, const char *path, Error *error) {
    database_locate(store, path);
    if (!lock_name(store, path, error)) {
        return false;
    }
    const Receipt receipt = receipt_read(store);
    if (receipt.commits > 0 && access(path, F_OK) != 0 && errno == ENOENT) {
        error_set(error, "commits that were acknowledged are missing, as the file is gone");
        return refuse_for_loss(store, error);
    }
    return database_connect(store, O_CREAT, error) && has_all_commits(store, receipt, error) &&
           (store->version == 0
                ? database_execute(store, "PRAGMA page_size = 1024", NULL, NULL, error)
                : verify_if_small(store, error)) &&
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
    const bool opened = strcmp(path, STORE_IN_MEMORY) == 0
                            ? connect_to(store, path, SQLITE_OPEN_READWRITE, error)
                            : open_files(store, path, error);
    if (opened && database_prepare(store, error)) {
        return store;
    }
    store_close(store);
    return NULL;
}

bool database_peek(Store *store, const char *path, Error *error) {
    enum { PATIENCE = 5000 };
    if (access(path, R_OK) != 0) {
        return error_set(error, "cannot be read: %s", strerror(errno));
    }
    database_locate(store, path);
    // A server may be running, so the receipt is read before what it is held against.
    const Receipt receipt = receipt_read(store);
    if (!connect_to(store, path, SQLITE_OPEN_READONLY, error) ||
        sqlite3_busy_timeout(store->connection, PATIENCE) != SQLITE_OK ||
        !schema_version(store, schema_migrations, &store->version, error)) {
        return false;
    }
    if (store->version == 0) {
        return error_set(error, "the database is empty");
    }
    store->stored = (Receipt){receipt_count(store), receipt_count_folded(store)};
    return receipt_is_met(store, receipt, error);
}

Store *store_open_copy(const char *path, Error *error) {
    Store *store = store_new(DURABILITY_PROCESS);
    Store original = STORE_CLOSED;
    // With no name, SQLite keeps it in a temporary file.
    const bool good = database_peek(&original, path, error) &&
                      connect_to(store, "", SQLITE_OPEN_READWRITE, error) &&
                      backup_pages(&original, store, error) && store_verify(store, error) &&
                      database_prepare(store, error);
    database_release(&original);
    if (!good) {
        store_close(store);
    }
    return good ? store : NULL;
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
    const bool ours = store->loaded && guard_files(store, &(Error){{0}});
    database_disconnect(store, store->loaded ? ours : !store->found_log);
    if (ours && store->path && access(store->parts[PART_LOG], F_OK) != 0) {
        receipt_remove(store);
    }
    database_release(store);
    free(store);
}
