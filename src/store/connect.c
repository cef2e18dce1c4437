// Locking a database's files against a second writer, connecting to them, and letting go of them.
#include "schema.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#define IN_USE "the database is locked: a running Mudkiln is using it"

enum { SMALLEST_PAGE = 512 };

// How long another program's lock is waited for, while a database is being opened. After a crash,
// any reader takes one to recover the log. A game that is being served never waits.
enum { BUSY_MILLISECONDS = 5000 };

const char *const part_suffixes[PART_COUNT] = {"", "-wal", "-shm"};

const char *const statement_sql[STATEMENT_COUNT] = {
#define X(name, sql) sql,
    STATEMENTS(X)
#undef X
};

static void close_descriptor(int *descriptor) {
    if (*descriptor >= 0) {
        close(*descriptor);
    }
    *descriptor = -1;
}

// The byte of a folder that stands for a name in it.
static off_t byte_for(const char *path) {
    enum { DIGITS = 15 };
    const char *slash = strrchr(path, '/');
    Digest digest = digest_of_text(slash ? slash + 1 : path);
    digest.hex[DIGITS] = '\0';
    return strtoll(digest.hex, NULL, 16);
}

// A lock on a file would go when the file is deleted, so this one is on the folder. A folder can
// have only shared locks: each claimant takes one, and then asks whether another has it too.
bool lock_name(Store *store, const char *path, Error *error) {
    close_descriptor(&store->name_lock);
    char *copy = memory_copy_text(path);
    store->name_lock = open(dirname(copy), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    free(copy);
    if (store->name_lock < 0) {
        return error_set(error, "cannot be opened: %s", strerror(errno));
    }
    struct flock shared = {.l_type = F_RDLCK, .l_start = byte_for(path), .l_len = 1};
    struct flock rival = shared;
    rival.l_type = F_WRLCK;
    if (fcntl(store->name_lock, F_OFD_SETLK, &shared) != 0 ||
        fcntl(store->name_lock, F_OFD_GETLK, &rival) != 0) {
        return error_set(error, "cannot be locked: %s", strerror(errno));
    }
    if (rival.l_type != F_UNLCK) {
        return error_set(error, IN_USE);
    }
    return true;
}

// The file holds password hashes, so a new one is for its owner's eyes only.
bool lock_file(Store *store, const char *path, int flags, Error *error) {
    store->lock = open(path, O_RDWR | O_CLOEXEC | flags, S_IRUSR | S_IWUSR);
    if (store->lock < 0) {
        return error_set(error, "cannot be opened: %s", strerror(errno));
    }
    if (flock(store->lock, LOCK_EX | LOCK_NB) == 0) {
        return true;
    }
    if (errno == EWOULDBLOCK) {
        return error_set(error, IN_USE);
    }
    return error_set(error, "cannot be locked: %s", strerror(errno));
}

static void set_path(char **path, const char *stem, const char *suffix) {
    Buffer joined = {0};
    buffer_printf(&joined, "%s%s", stem, suffix);
    free(*path);
    *path = joined.bytes;
}

// SQLite follows links, and keeps its other files beside the real one.
void database_locate(Store *store, const char *path) {
    char *real = realpath(path, NULL);
    for (FilePart part = 0; part < PART_COUNT; part++) {
        set_path(&store->parts[part], real ? real : path, part_suffixes[part]);
    }
    set_path(&store->receipt_path, real ? real : path, "-receipt");
    set_path(&store->path, path, "");
    free(real);
}

bool database_open_file(Store *store, const char *path, int flags, Error *error) {
    const int result = sqlite3_open_v2(path, &store->connection, flags | SQLITE_OPEN_NOMUTEX, NULL);
    sqlite3_busy_timeout(store->connection, BUSY_MILLISECONDS);
    return database_check(store, result, error);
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
        !database_open_file(store, store->parts[PART_MAIN], SQLITE_OPEN_READWRITE, error) ||
        !schema_version(store, schema_migrations, &store->version, error)) {
        return false;
    }
    store->stored = receipt_count(store);
    return true;
}

static bool watch_files(Store *store, Error *error) {
    store->log = open(store->parts[PART_LOG], O_RDONLY | O_CLOEXEC);
    if (store->log < 0 || stat(store->parts[PART_INDEX], &store->last_seen[PART_INDEX]) != 0) {
        return error_set(error, "its -wal cannot be opened: %s", strerror(errno));
    }
    database_note_file(store, PART_MAIN);
    database_note_file(store, PART_LOG);
    store->receipt = (Receipt){.commits = -1};
    store->unconfirmed = true;
    return true;
}

bool database_prepare(Store *store, Error *error) {
    if (!checkpoint_set_up(store, error) || !schema_migrate(store, schema_migrations, error) ||
        !history_open(store, error) || !likenesses_open(store, error)) {
        return false;
    }
    for (Statement statement = 0; statement < STATEMENT_COUNT; statement++) {
        if (sqlite3_prepare_v3(store->connection, statement_sql[statement], -1,
                               SQLITE_PREPARE_PERSISTENT, &store->statements[statement],
                               NULL) != SQLITE_OK) {
            return error_set(error, DAMAGED "%s", sqlite3_errmsg(store->connection));
        }
    }
    sqlite3_busy_timeout(store->connection, 0);
    return !store->path || watch_files(store, error);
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

bool database_peek(Store *store, const char *path, Error *error) {
    if (access(path, R_OK) != 0) {
        return error_set(error, "cannot be read: %s", strerror(errno));
    }
    database_locate(store, path);
    // A server may be running, so the receipt is read before what it is held against.
    const Receipt receipt = receipt_read(store);
    if (!database_open_file(store, path, SQLITE_OPEN_READONLY, error) ||
        !schema_version(store, schema_migrations, &store->version, error)) {
        return false;
    }
    if (store->version == 0) {
        return error_set(error, "the database is empty");
    }
    store->stored = receipt_count(store);
    return receipt_is_met(store, receipt, error);
}
