// Copies of a database. Each is made under another name, checked, and only then put in its place,
// so a file of the name that was asked for is always whole.
#include "base/file.h"
#include "database.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

// The mode is what tells a game's database from a backup.
#define AS_GAME "PRAGMA journal_mode = WAL"
#define AS_BACKUP "PRAGMA journal_mode = DELETE"

// The copy is one step, and so one read transaction: it is the database as of one commit, and in
// WAL mode no writer waits for it.
bool backup_pages(Store *from, Store *to, Error *error) {
    sqlite3_backup *backup = sqlite3_backup_init(to->connection, "main", from->connection, "main");
    const bool copied = backup && sqlite3_backup_step(backup, -1) == SQLITE_DONE;
    const int finished = sqlite3_backup_finish(backup);
    return database_check(to, copied ? finished : SQLITE_ERROR, error);
}

static bool fail_on(const char *path, Error *error) {
    return error_set(error, "%s cannot be written: %s", path, strerror(errno));
}

// Sets `temporary` to a new file beside `path`, which the caller must put in place or remove.
static bool make_temporary(Store *from, const char *path, const char *mode, Buffer *temporary,
                           Error *error) {
    buffer_printf(temporary, "%s.XXXXXX", path);
    const int file = mkostemp(temporary->bytes, O_CLOEXEC);
    if (file < 0) {
        return fail_on(path, error);
    }
    Store copy = STORE_CLOSED;
    bool good = database_open_file(&copy, temporary->bytes, SQLITE_OPEN_READWRITE, error) &&
                backup_pages(from, &copy, error) &&
                database_execute(&copy, mode, NULL, NULL, error) &&
                database_verify(&copy, true, error);
    sqlite3_close(copy.connection);
    if (!good) {
        error_set(error, "no copy was made at %s: %s", path, error->text);
    } else if (fsync(file) != 0) {
        good = fail_on(path, error);
    }
    close(file);
    return good;
}

static bool put_in_place(const char *temporary, const char *path, Error *error) {
    if (rename(temporary, path) != 0 || !file_sync_name(path)) {
        return fail_on(path, error);
    }
    return true;
}

static void remove_temporary(Buffer *temporary) {
    if (temporary->length > 0) {
        unlink(temporary->bytes);
    }
    buffer_free(temporary);
}

bool backup_write(Store *from, const char *path, Error *error) {
    Buffer temporary = {0};
    const bool written = make_temporary(from, path, AS_BACKUP, &temporary, error) &&
                         put_in_place(temporary.bytes, path, error);
    remove_temporary(&temporary);
    return written;
}

// Whether a path has nothing, an empty file or an earlier backup.
static bool is_replaceable(const char *path, Error *error) {
    struct stat status;
    if (stat(path, &status) != 0 || (S_ISREG(status.st_mode) && status.st_size == 0)) {
        return true;
    }
    Store earlier = STORE_CLOSED;
    int64_t in_wal_mode = 1;
    const bool is_backup =
        S_ISREG(status.st_mode) && database_peek(&earlier, path, error) &&
        database_integer(&earlier, "SELECT journal_mode = 'wal' FROM pragma_journal_mode",
                         &in_wal_mode, error) &&
        !in_wal_mode;
    database_release(&earlier);
    if (!is_backup) {
        return error_set(error, "%s is there already, and is not a backup", path);
    }
    return true;
}

bool store_back_up(const char *db, const char *path, Error *error) {
    Store source = STORE_CLOSED;
    bool good = database_peek(&source, db, error);
    if (!good) {
        error_set(error, "%s: %s", db, error->text);
    }
    good = good && is_replaceable(path, error) && backup_write(&source, path, error);
    database_release(&source);
    return good;
}

// Gives one of a store's files, if it is there, a name that begins with `aside`. `how` is rename(2)
// or link(2).
static bool set_aside(const Store *store, FilePart part, int (*how)(const char *, const char *),
                      const char *aside, Error *error) {
    Buffer to = {0};
    buffer_printf(&to, "%s%s", aside, part_suffixes[part]);
    const bool done = how(store->parts[part], to.bytes) == 0 || errno == ENOENT;
    if (!done) {
        fail_on(to.bytes, error);
    }
    buffer_free(&to);
    return done;
}

// Our own log goes last. Should a crash leave it beside the copy, it says nothing that the copy
// does not.
bool backup_write_back(Store *store, const char *aside, bool *displaced, Error *error) {
    struct stat status;
    const bool is_broken_link = lstat(store->path, &status) == 0 && access(store->path, F_OK) != 0;
    if (!is_broken_link) {
        database_locate(store, store->path);
    }
    Buffer temporary = {0};
    bool good = make_temporary(store, store->parts[PART_MAIN], AS_GAME, &temporary, error);
    for (FilePart part = 0; good && part < PART_COUNT; part++) {
        const char *path = store->parts[part];
        if (access(path, F_OK) == 0 && !guard_has_part_at(store, part, path)) {
            good = set_aside(store, part, rename, aside, error);
            *displaced = *displaced || good;
        }
    }
    good = good && put_in_place(temporary.bytes, store->parts[PART_MAIN], error);
    if (good) {
        unlink(store->parts[PART_LOG]);
        unlink(store->parts[PART_INDEX]);
    }
    remove_temporary(&temporary);
    return good;
}

// Locates and locks a database that need not be there.
static bool claim(Store *store, const char *db, Error *error) {
    database_locate(store, db);
    if (!lock_name(store, db, error) ||
        (access(db, F_OK) == 0 && !lock_file(store, db, 0, error))) {
        return error_set(error, "%s: %s", db, error->text);
    }
    return true;
}

bool store_restore(const char *db, const char *backup, const char *aside, Error *error) {
    Store present = STORE_CLOSED;
    Store source = STORE_CLOSED;
    Buffer temporary = {0};
    bool good = claim(&present, db, error);
    if (good && !database_peek(&source, backup, error)) {
        good = error_set(error, "%s: %s", backup, error->text);
    }
    good = good && make_temporary(&source, present.parts[PART_MAIN], AS_GAME, &temporary, error);
    database_release(&source);
    // Restored by root, it must still be the service's.
    struct stat owner;
    if (good && geteuid() == 0 &&
        fstat(present.lock >= 0 ? present.lock : present.name_lock, &owner) == 0 &&
        chown(temporary.bytes, owner.st_uid, owner.st_gid) != 0) {
        good = fail_on(db, error);
    }
    // The log must go with its file, or would be played into the backup.
    for (FilePart part = 0; good && part < PART_COUNT; part++) {
        good = set_aside(&present, part, rename, aside, error);
    }
    good = good && put_in_place(temporary.bytes, present.parts[PART_MAIN], error);
    if (good) {
        receipt_remove(&present);
    }
    remove_temporary(&temporary);
    database_release(&present);
    return good;
}

// A log that belongs to another file is taken away. Of any other, what can be read is folded in.
bool store_recover(const char *db, const char *aside, Error *error) {
    Store store = STORE_CLOSED;
    bool good = claim(&store, db, error);
    const bool present = store.lock >= 0;
    const Receipt receipt = receipt_read(&store);
    if (good && !present && receipt.commits == 0) {
        good = error_set(error, "there is no game at %s", db);
    }
    const int64_t folded = receipt_count_folded(&store);
    const bool foreign_log = !present || (folded >= 0 && folded < receipt.folded);
    good = good && set_aside(&store, PART_LOG, foreign_log ? rename : link, aside, error);
    if (good && present) {
        database_disconnect(&store, false);
        good = database_connect(&store, 0, error) && store_verify(&store, error);
        if (!good) {
            error_set(error, "%s: %s", db, error->text);
        }
        database_disconnect(&store, good);
    }
    if (good) {
        receipt_remove(&store);
    }
    database_release(&store);
    return good;
}
