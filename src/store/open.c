// Nothing is written to a database until it has been found to be ours, free and, unless it is
// large, sound.
#include "base/log.h"
#include "schema.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { SMALLEST_PAGE = 512, CHECKED_WHOLE = 8 * 1024 * 1024 };

static const char *const statement_sql[STATEMENT_COUNT] = {
#define X(name, sql) sql,
    STATEMENTS(X)
#undef X
};

// The file holds password hashes, so a new one is for its owner's eyes only.
bool database_lock(Store *store, const char *path, Error *error) {
    store->lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (store->lock < 0) {
        return error_set(error, "cannot be opened: %s", strerror(errno));
    }
    if (flock(store->lock, LOCK_EX | LOCK_NB) == 0) {
        return true;
    }
    return errno == EWOULDBLOCK
               ? error_set(error, "the database is locked: a running Mudkiln is using it")
               : error_set(error, "cannot be locked: %s", strerror(errno));
}

// Closing folds the write-ahead log into the file, which a refused one must be spared.
static void keep_log_on_close(const Store *store, bool keep) {
    sqlite3_db_config(store->connection, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, keep, NULL);
}

static bool connect_to(Store *store, const char *path, Error *error) {
    const int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX;
    if (sqlite3_open_v2(path, &store->connection, flags, NULL) != SQLITE_OK) {
        return database_fail(store, error);
    }
    struct stat status;
    if (store->lock < 0 || fstat(store->lock, &status) != 0) {
        return true;
    }
    const char *log = sqlite3_filename_wal(sqlite3_db_filename(store->connection, "main"));
    store->log_path = log;
    const bool has_log = access(log, F_OK) == 0;
    keep_log_on_close(store, has_log);
    // SQLite would read a missing tail as zeros, which only a log can make good; and beside an
    // empty file it would throw the log away.
    return (has_log ? status.st_size > 0 : status.st_size % SMALLEST_PAGE == 0) ||
           error_set(error, "the database is damaged: the file is cut short, or is no database");
}

static bool read_verdict(sqlite3_stmt *row, void *context, Error *error) {
    (void)context;
    const char *verdict = database_text(row, 0);
    if (verdict && strcmp(verdict, "ok") == 0) {
        return true;
    }
    const char *detail = verdict ? strrchr(verdict, '\n') : NULL;
    return error_set(error, "the database is damaged: %s", detail ? detail + 1 : verdict);
}

static bool check_holders(Store *store, Error *error) {
    return database_execute(store,
                            "SELECT 'the holder of entity ' || id || ' is missing' FROM entities"
                            " WHERE holder NOT IN (SELECT id FROM entities)",
                            read_verdict, NULL, error);
}

bool database_verify(Store *store, bool thorough, Error *error) {
    return database_execute(store, thorough ? "PRAGMA integrity_check(1)" : "PRAGMA quick_check(1)",
                            read_verdict, NULL, error) &&
           check_holders(store, error);
}

bool store_verify(Store *store, Error *error) {
    return database_verify(store, false, error);
}

static bool back_up_if_older(Store *store, const char *path, int64_t version, Error *error) {
    if (version == 0 || (size_t)version == schema_migrations.count) {
        return true;
    }
    Buffer copy = {0};
    buffer_printf(&copy, "%s.version-%" PRId64, path, version);
    const bool made =
        backup_write(store, copy.bytes, error) ||
        error_set(error, "it needs a backup before it is migrated, but %s", error->text);
    if (made) {
        log_write(LOG_INFO, "the database is being migrated; as it was, it is in %s", copy.bytes);
    }
    buffer_free(&copy);
    return made;
}

// A start must not grow with the characters who are not playing. In a large file, damage is found
// where it is read, and by every backup.
static bool verify_if_small(Store *store, Error *error) {
    struct stat status;
    return (fstat(store->lock, &status) == 0 && status.st_size > CHECKED_WHOLE) ||
           store_verify(store, error);
}

// A new one gets small pages, which keep down what a commit of one row has to write.
static bool accept_database(Store *store, const char *path, Error *error) {
    int64_t version = 0;
    return schema_version(store, schema_migrations, &version, error) &&
           (version == 0 ? database_execute(store, "PRAGMA page_size = 1024", NULL, NULL, error)
                         : verify_if_small(store, error)) &&
           database_execute(store, "BEGIN IMMEDIATE; ROLLBACK", NULL, NULL, error) &&
           back_up_if_older(store, path, version, error);
}

static bool prepare(Store *store, Durability durability, Error *error) {
    if (!database_keep_journal(store, durability, error) ||
        !schema_migrate(store, schema_migrations, error) || !history_open(store, error)) {
        return false;
    }
    for (Statement statement = 0; statement < STATEMENT_COUNT; statement++) {
        if (sqlite3_prepare_v3(store->connection, statement_sql[statement], -1,
                               SQLITE_PREPARE_PERSISTENT, &store->statements[statement],
                               NULL) != SQLITE_OK) {
            return error_set(error, "the database is damaged: %s",
                             sqlite3_errmsg(store->connection));
        }
    }
    return true;
}

Store *store_open(const char *path, Durability durability, Error *error) {
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS,
                   0); // its count of memory takes a lock for each allocation
    Store *store = memory_allocate(sizeof *store);
    store->lock = -1;
    const bool in_memory = strcmp(path, STORE_IN_MEMORY) == 0;
    if ((in_memory || database_lock(store, path, error)) && connect_to(store, path, error) &&
        accept_database(store, path, error) && prepare(store, durability, error)) {
        return store;
    }
    store_close(store);
    return NULL;
}

bool database_peek(Store *store, const char *path, Error *error) {
    enum { PATIENCE = 5000 };
    int64_t version = 0;
    return (access(path, R_OK) == 0 || error_set(error, "cannot be read: %s", strerror(errno))) &&
           (sqlite3_open_v2(path, &store->connection, SQLITE_OPEN_READONLY, NULL) == SQLITE_OK ||
            database_fail(store, error)) &&
           sqlite3_busy_timeout(store->connection, PATIENCE) == SQLITE_OK &&
           schema_version(store, schema_migrations, &version, error) &&
           (version > 0 || error_set(error, "the database is empty"));
}

Store *store_open_copy(const char *path, Error *error) {
    Store original = {.lock = -1};
    Store *store = memory_allocate(sizeof *store);
    store->lock = -1;
    // With no name, SQLite keeps it in a temporary file.
    const bool good = database_peek(&original, path, error) && connect_to(store, "", error) &&
                      backup_pages(&original, store, error) && store_verify(store, error) &&
                      prepare(store, DURABILITY_PROCESS, error);
    sqlite3_close(original.connection);
    if (!good) {
        store_close(store);
    }
    return good ? store : NULL;
}

bool store_peek_content(const char *path, Content *content, Error *error) {
    Store store = {.lock = -1};
    const bool good = database_peek(&store, path, error) &&
                      database_execute(&store, statement_sql[SQL_GET_DEFINITIONS], load_definition,
                                       content, error);
    sqlite3_close(store.connection);
    return good;
}

void store_close(Store *store) {
    for (Statement statement = 0; statement < STATEMENT_COUNT; statement++) {
        sqlite3_finalize(store->statements[statement]);
    }
    if (store->loaded) {
        keep_log_on_close(store, false);
    }
    // Closing any descriptor of the file drops SQLite's own locks, so ours goes last.
    sqlite3_close(store->connection);
    if (store->lock >= 0) {
        close(store->lock);
    }
    free(store);
}
