// Copies of a database. Each is made under another name, checked, and only then put in its place,
// so a file of the name that was asked for is always whole.
#include "schema.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// The mode is what tells a game's database from a backup.
#define AS_GAME "PRAGMA journal_mode = WAL"
#define AS_BACKUP "PRAGMA journal_mode = DELETE"

// In one step, which is one read transaction: so it is the database as of one commit, and in WAL
// mode no writer waits for it.
bool backup_pages(Store *from, Store *to, Error *error) {
    sqlite3_backup *backup = sqlite3_backup_init(to->connection, "main", from->connection, "main");
    const bool copied = backup && sqlite3_backup_step(backup, -1) == SQLITE_DONE;
    return (sqlite3_backup_finish(backup) == SQLITE_OK && copied) || database_fail(to, error);
}

static bool refuse(const char *path, Error *error) {
    return error_set(error, "%s cannot be written: %s", path, strerror(errno));
}

// Sets `draft` to a new file beside `path`, which the caller must put in place or remove.
static bool make_draft(Store *from, const char *path, const char *mode, Buffer *draft,
                       Error *error) {
    buffer_printf(draft, "%s.XXXXXX", path);
    const int file = mkostemp(draft->bytes, O_CLOEXEC);
    if (file < 0) {
        return refuse(path, error);
    }
    Store copy = {.lock = -1};
    const bool good = (sqlite3_open_v2(draft->bytes, &copy.connection, SQLITE_OPEN_READWRITE,
                                       NULL) == SQLITE_OK ||
                       database_fail(&copy, error)) &&
                      backup_pages(from, &copy, error) &&
                      database_execute(&copy, mode, NULL, NULL, error) &&
                      database_verify(&copy, true, error);
    sqlite3_close(copy.connection);
    const bool synced = good && (fsync(file) == 0 || refuse(path, error));
    close(file);
    return synced || (!good && error_set(error, "no copy was made at %s: %s", path, error->text));
}

static bool put_in_place(const char *draft, const char *path, Error *error) {
    char *name = memory_copy_text(path);
    const int folder = open(dirname(name), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    const bool placed =
        (folder >= 0 && rename(draft, path) == 0 && fsync(folder) == 0) || refuse(path, error);
    close(folder);
    free(name);
    return placed;
}

static void remove_draft(Buffer *draft) {
    if (draft->length > 0) {
        unlink(draft->bytes);
    }
    buffer_free(draft);
}

bool backup_write(Store *from, const char *path, Error *error) {
    Buffer draft = {0};
    const bool written =
        make_draft(from, path, AS_BACKUP, &draft, error) && put_in_place(draft.bytes, path, error);
    remove_draft(&draft);
    return written;
}

static bool is_replaceable(const char *path, Error *error) {
    struct stat status;
    if (stat(path, &status) != 0 || (S_ISREG(status.st_mode) && status.st_size == 0)) {
        return true;
    }
    Store earlier = {.lock = -1};
    int64_t served = 1;
    const bool is_backup =
        S_ISREG(status.st_mode) && database_peek(&earlier, path, error) &&
        database_execute(&earlier, "SELECT journal_mode = 'wal' FROM pragma_journal_mode",
                         database_read_integer, &served, error) &&
        !served;
    sqlite3_close(earlier.connection);
    return is_backup || error_set(error, "%s is there already, and is not a backup", path);
}

bool store_back_up(const char *db, const char *path, Error *error) {
    Store source = {.lock = -1};
    const bool good =
        (database_peek(&source, db, error) || error_set(error, "%s: %s", db, error->text)) &&
        is_replaceable(path, error) && backup_write(&source, path, error);
    sqlite3_close(source.connection);
    return good;
}

// Its log must go with it, or would be played into the backup.
static bool move_aside(const char *db, const char *aside, Error *error) {
    static const char *const suffixes[] = {"", "-wal", "-shm"};
    bool good = true;
    EACH_OF (suffix, suffixes, COUNT_OF(suffixes)) {
        Buffer from = {0};
        Buffer to = {0};
        buffer_printf(&from, "%s%s", db, *suffix);
        buffer_printf(&to, "%s%s", aside, *suffix);
        good = good &&
               (rename(from.bytes, to.bytes) == 0 || errno == ENOENT || refuse(to.bytes, error));
        buffer_free(&from);
        buffer_free(&to);
    }
    return good;
}

bool store_restore(const char *db, const char *backup, const char *aside, Error *error) {
    Store present = {.lock = -1};
    Store source = {.lock = -1};
    Buffer draft = {0};
    struct stat status;
    const bool replaces = stat(db, &status) == 0;
    bool good = (!replaces || database_lock(&present, db, error) ||
                 error_set(error, "%s: %s", db, error->text)) &&
                (database_peek(&source, backup, error) ||
                 error_set(error, "%s: %s", backup, error->text)) &&
                make_draft(&source, db, AS_GAME, &draft, error);
    sqlite3_close(source.connection);
    // Restored by root, it must still be the service's.
    good = good &&
           (!replaces || geteuid() != 0 || chown(draft.bytes, status.st_uid, status.st_gid) == 0 ||
            refuse(db, error)) &&
           move_aside(db, aside, error) && put_in_place(draft.bytes, db, error);
    remove_draft(&draft);
    close(present.lock);
    return good;
}
