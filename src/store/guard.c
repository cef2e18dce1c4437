// Guards against other programs. SQLite goes on committing to a file that has been deleted or
// replaced, and all of that would be gone at the next start. So the files are checked round each
// commit, and once a second.
//
// Files that have only lost their names are still open here, so the game can be written back from
// them. If another program has written in them, they are opened afresh, as a start would open them,
// and the game waits for as long as they are not its own.
#include "base/file.h"
#include "base/log.h"
#include "database.h"

#include <libgen.h>
#include <sys/param.h>

#define CHECK_INTERVAL SECONDS(1)
#define REPLACED "%s, or a file that belongs with it, was deleted or replaced"

typedef enum Tampering { TAMPERING_NONE, TAMPERING_MOVED, TAMPERING_WRITTEN } Tampering;

static bool is_unwritten(const struct stat *now, const struct stat *last_seen) {
    return now->st_size == last_seen->st_size && now->st_mtim.tv_sec == last_seen->st_mtim.tv_sec &&
           now->st_mtim.tv_nsec == last_seen->st_mtim.tv_nsec;
}

bool guard_has_part_at(const Store *store, FilePart part, const char *path) {
    struct stat now;
    return stat(path, &now) == 0 && now.st_ino == store->last_seen[part].st_ino &&
           now.st_dev == store->last_seen[part].st_dev;
}

// Readers write in the index, so only its name is looked at.
static Tampering find_tampering(const Store *store) {
    struct stat main;
    struct stat log;
    if (!store->connection || fstat(store->lock, &main) != 0 || fstat(store->log, &log) != 0 ||
        !is_unwritten(&main, &store->last_seen[PART_MAIN]) ||
        !is_unwritten(&log, &store->last_seen[PART_LOG])) {
        return TAMPERING_WRITTEN;
    }
    for (FilePart part = 0; part < PART_COUNT; part++) {
        if (!guard_has_part_at(store, part, part == PART_MAIN ? store->path : store->parts[part])) {
            return TAMPERING_MOVED;
        }
    }
    return TAMPERING_NONE;
}

// Connects a store that is not connected, to files that must have all that it has committed.
static bool connect_again(Store *store, Error *error) {
    const Receipt wanted = store->stored;
    const bool connected = database_connect(store, 0, error);
    const bool same = connected && store->stored.commits == wanted.commits &&
                      store->stored.folded <= wanted.commits &&
                      MAX(store->stored.folded, 0) >= wanted.folded;
    if (same && verify_if_small(store, error) && database_prepare(store, error)) {
        return true;
    }
    if (connected && !same) {
        error_set(error, "it does not have all that was committed");
    }
    database_disconnect(store, false);
    store->stored = wanted;
    return false;
}

static bool reconnect(Store *store, Error *error) {
    database_disconnect(store, false);
    if (connect_again(store, error)) {
        return true;
    }
    return error_set(error,
                     "another program has written over %s or its -wal (%s); if you have a copy of "
                     "what was there, put it back; otherwise stop the server and restore a backup",
                     store->path, error->text);
}

// The old files are let go only once the copy is open, as that too may be deleted at any moment.
static bool change_to_copy(Store *store, Error *error) {
    Store copy = STORE_CLOSED;
    copy.durability = store->durability;
    copy.loaded = store->loaded;
    copy.stored = store->stored;
    database_locate(&copy, store->path);
    if (!connect_again(&copy, error)) {
        database_release(&copy);
        return false;
    }
    copy.name_lock = store->name_lock;
    store->name_lock = -1;
    database_release(store);
    *store = copy;
    // These give SQLite the store's address.
    return checkpoint_set_up(store, error) && history_open(store, error);
}

static bool write_back(Store *store, Error *error) {
    verify_cancel(store);
    char *folder = memory_copy_text(store->path);
    Buffer aside = {0};
    buffer_printf(&aside, "%s.replaced-", store->path);
    clock_add_stamp(&aside);
    bool displaced = false;
    const bool written = file_make_folder(dirname(folder), ACCESSPERMS, error) &&
                         lock_name(store, store->path, error) &&
                         backup_write_back(store, aside.bytes, &displaced, error) &&
                         change_to_copy(store, error);
    if (written) {
        log_write(LOG_WARNING, REPLACED "; the game is written back, whole", store->path);
    } else {
        error_set(error,
                  REPLACED ", and the game cannot be written back (%s); only this process has it, "
                           "so do not stop it",
                  store->path, error->text);
    }
    if (displaced) {
        log_write(LOG_WARNING, "what had taken its place is now %s", aside.bytes);
    }
    free(folder);
    buffer_free(&aside);
    return written;
}

bool guard_files(Store *store, Error *error) {
    if (!store->path) {
        return true;
    }
    if (*store->damage.text) {
        *error = store->damage;
        return false;
    }
    switch (find_tampering(store)) {
    case TAMPERING_MOVED:
        return write_back(store, error);
    case TAMPERING_WRITTEN:
        return reconnect(store, error);
    default:
        return true;
    }
}

bool store_confirm(Store *store, Milliseconds now, bool thorough, Error *error) {
    if (!store->path || (!thorough && now < store_next(store))) {
        return true;
    }
    store->unconfirmed = true;
    if (!guard_files(store, error) || !verify_in_background(store, error)) {
        return false;
    }
    checkpoint_if_due(store, now);
    store->check_at = now + CHECK_INTERVAL;
    store->unconfirmed = !receipt_write(store, error);
    return !store->unconfirmed;
}

Milliseconds store_next(const Store *store) {
    if (!store->path) {
        return NEVER;
    }
    return store->unconfirmed ? 0 : MIN(store->check_at, store->checkpoint_at);
}
