// The receipt is a small file beside a database, with the number of the last commit that was
// acknowledged. It is there until a clean stop, so a start after any other end can tell whether the
// database still has that commit. It is not synced, since an old one raises no false alarm.
#include "base/file.h"
#include "database.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

Receipt receipt_read(const Store *store) {
    Buffer text = {0};
    char *rest = NULL;
    file_read(store->receipt_path, &text, &(Error){{0}});
    Receipt receipt = {.commits = strtoll(buffer_text(&text), &rest, 10)};
    receipt.folded = strtoll(rest, NULL, 10);
    buffer_free(&text);
    return receipt;
}

// The receipt's length never changes, so once it is there it needs no more of the disk.
bool receipt_write(Store *store, Error *error) {
    if (store->receipt.commits == store->stored.commits &&
        store->receipt.folded == store->stored.folded) {
        return true;
    }
    char text[48];
    const int length = snprintf(text, sizeof text, "%019" PRId64 " %019" PRId64 "\n",
                                store->stored.commits, store->stored.folded);
    const int file = open(store->receipt_path, O_WRONLY | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
    const bool written = file >= 0 && write(file, text, (size_t)length) == length;
    if (written) {
        store->receipt = store->stored;
    } else {
        error_set(error, "%s cannot be written: %s", store->receipt_path, strerror(errno));
    }
    if (file >= 0) {
        close(file);
    }
    return written;
}

void receipt_remove(const Store *store) {
    if (unlink(store->receipt_path) == 0) {
        file_sync_name(store->receipt_path);
    }
}

// `commits` is the second column of `world`, which had only one before schema 4.
static bool read_count(sqlite3_stmt *row, void *count, Error *error) {
    (void)error;
    *(int64_t *)count = sqlite3_column_count(row) > 1 ? sqlite3_column_int64(row, 1) : 0;
    return true;
}

static int64_t count_commits(Store *store, int64_t if_unreadable) {
    int64_t count = if_unreadable;
    database_execute(store, "SELECT * FROM world", read_count, &count, &(Error){{0}});
    return count;
}

Receipt receipt_count(Store *store) {
    return (Receipt){count_commits(store, 0), receipt_count_folded(store)};
}

// SQLite reads an immutable file without its log.
int64_t receipt_count_folded(const Store *store) {
    Buffer uri = {0};
    buffer_add(&uri, "file:");
    for (const char *byte = store->parts[PART_MAIN]; *byte; byte++) {
        buffer_printf(&uri, "%%%02X", (unsigned char)*byte);
    }
    buffer_add(&uri, "?immutable=1");
    Store alone = STORE_CLOSED;
    sqlite3_open_v2(uri.bytes, &alone.connection, SQLITE_OPEN_READONLY | SQLITE_OPEN_URI, NULL);
    const int64_t count = count_commits(&alone, -1);
    database_release(&alone);
    buffer_free(&uri);
    return count;
}

bool receipt_is_met(const Store *store, Receipt receipt, Error *error) {
    if (store->stored.folded >= 0 && store->stored.folded < receipt.folded) {
        return error_set(error, "commits that were acknowledged are missing, as the file has been "
                                "replaced by an earlier one");
    }
    if (store->stored.commits < receipt.commits) {
        return error_set(error,
                         "commits that were acknowledged are missing, the last %" PRId64
                         " of them, as the file or its -wal is damaged or gone",
                         receipt.commits - store->stored.commits);
    }
    return true;
}
