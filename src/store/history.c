// The history of edits.
//
// A change to a large definition is packed. What it found is compressed against a snapshot of some
// earlier state, and what it left against what it found. So no change depends on another, and there
// is a new snapshot once the definition has drifted far from the last.
#include "database.h"

#include <string.h>
#include <zstd.h>

enum {
    SMALL_SOURCE = 1024, // bytes; it is stored as it is
    DRIFT_PARTS = 32,    // the differences may be one part in so many of the source
    COMPRESSION_LEVEL = 3,
};

static void compress(const char *text, const char *against, Buffer *out) {
    ZSTD_CCtx *context = ZSTD_createCCtx();
    const size_t room = ZSTD_compressBound(strlen(text));
    char *bytes = memory_allocate(room);
    ZSTD_CCtx_setParameter(context, ZSTD_c_compressionLevel, COMPRESSION_LEVEL);
    ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1);
    ZSTD_CCtx_refPrefix(context, against, strlen(against));
    const size_t length = ZSTD_compress2(context, bytes, room, text, strlen(text));
    buffer_truncate(out, 0);
    buffer_append(out, bytes, ZSTD_isError(length) ? 0 : length);
    free(bytes);
    ZSTD_freeCCtx(context);
}

// A change as it is stored. Its snapshot is 0 if it is not packed.
typedef struct Packed {
    const Change *change;
    int64_t snapshot;
    Buffer before;
    Buffer after;
} Packed;

static bool try_snapshot(sqlite3_stmt *row, void *context, Error *error) {
    (void)error;
    Packed *packed = context;
    compress(packed->change->before, database_text(row, 1), &packed->before);
    if (packed->before.length <= SMALL_SOURCE / 4 + strlen(packed->change->before) / DRIFT_PARTS) {
        packed->snapshot = sqlite3_column_int64(row, 0);
    }
    return true;
}

// Packs a change if it is large, and writes any snapshot that it needs.
static bool pack(Store *store, Packed *packed, Error *error) {
    const Change *change = packed->change;
    if (!change->before || !change->after || strlen(change->before) < SMALL_SOURCE) {
        return true;
    }
    if (!database_query(store, SQL_GET_SNAPSHOT, try_snapshot, packed, error, "tt",
                        change->definition->key, change->definition->kind->name)) {
        return false;
    }
    if (packed->snapshot == 0) {
        if (!database_run(store, SQL_PUT_SNAPSHOT, error, "t", change->before)) {
            return false;
        }
        packed->snapshot = sqlite3_last_insert_rowid(store->connection);
        compress(change->before, change->before, &packed->before);
    }
    compress(change->after, change->before, &packed->after);
    if (packed->before.length == 0 || packed->after.length == 0) {
        return error_set(error, "an edit cannot be compressed");
    }
    return true;
}

// Returns a packed column's text, for the caller to free; NULL if it is damaged.
static char *unpack(sqlite3_stmt *row, int column, const char *against) {
    const void *bytes = sqlite3_column_blob(row, column);
    const size_t length = (size_t)sqlite3_column_bytes(row, column);
    const unsigned long long size = ZSTD_getFrameContentSize(bytes, length);
    if (!against || size > INT32_MAX) {
        return NULL;
    }
    char *text = memory_allocate(size + 1);
    ZSTD_DCtx *context = ZSTD_createDCtx();
    ZSTD_DCtx_refPrefix(context, against, strlen(against));
    const bool whole = ZSTD_decompressDCtx(context, text, size, bytes, length) == size;
    ZSTD_freeDCtx(context);
    if (!whole) {
        free(text);
        return NULL;
    }
    return text;
}

// The SQL function exchanged_key(kind, key): a key as it is after the swap that is being written.
static void exchanged_key(sqlite3_context *call, int count, sqlite3_value **values) {
    (void)count;
    const Store *store = sqlite3_user_data(call);
    const char *kind = (const char *)sqlite3_value_text(values[0]);
    const char *key = (const char *)sqlite3_value_text(values[1]);
    Buffer scratch = {0};
    const char *swapped = key ? key_swap_apply(store->swap, kind_named(kind), key, &scratch) : NULL;
    sqlite3_result_text(call, swapped, -1, SQLITE_TRANSIENT);
    buffer_free(&scratch);
}

bool history_open(Store *store, Error *error) {
    return database_add_function(store, "exchanged_key", exchanged_key, error);
}

static bool write_change(Store *store, int64_t edit, const Change *change, Error *error) {
    Packed packed = {.change = change};
    const bool good = pack(store, &packed, error) &&
                      database_run(store, SQL_PUT_CHANGE, error, "ittttittebb", edit,
                                   change->definition->kind->name, change->definition->key,
                                   packed.snapshot ? NULL : change->before,
                                   packed.snapshot ? NULL : change->after,
                                   (int64_t)change->position, change->old_key, change->new_key,
                                   (EntityId)packed.snapshot, &packed.before, &packed.after);
    buffer_free(&packed.before);
    buffer_free(&packed.after);
    return good;
}

static bool write_edit(Store *store, const Edit *edit, Milliseconds now, Error *error) {
    bool good = database_run(store, SQL_PUT_EDIT, error, "ttii", edit->author, edit->summary, now,
                             (int64_t)edit->kind);
    const int64_t number = sqlite3_last_insert_rowid(store->connection);
    if (good && edit->kind != EDIT_MADE) {
        good = database_run(store, SQL_PUT_UNDONE, error, "ei",
                            (EntityId)(edit->kind == EDIT_UNDO ? number : 0), edit->about);
    }
    EACH_IN (change, edit->changes) {
        good = good && write_change(store, number, change, error);
    }
    return good;
}

bool history_write(Store *store, const Content *content, Milliseconds now, Error *error) {
    bool good = true;
    EACH_IN (swap, content->key_swaps) {
        store->swap = swap;
        good =
            good && database_run(store, SQL_EXCHANGE_CHANGES, error, "tt", swap->one, swap->other);
    }
    EACH_IN (edit, content->pending_edits) {
        good = good && write_edit(store, edit, now, error);
    }
    return good;
}

typedef struct Reading {
    Content *content;
    Edit **edits;
    Edit *edit;
} Reading;

static bool read_edit(sqlite3_stmt *row, void *context, Error *error) {
    (void)error;
    Edit edit = edit_begin(database_text(row, 1), database_text(row, 2));
    edit.number = sqlite3_column_int64(row, 0);
    edit.at = sqlite3_column_int64(row, 3);
    edit.kind = (EditKind)sqlite3_column_int64(row, 4);
    arrput(*((Reading *)context)->edits, edit);
    return true;
}

static bool read_change(sqlite3_stmt *row, void *context, Error *error) {
    enum {
        KIND,
        KEY,
        BEFORE,
        AFTER,
        POSITION,
        OLD_KEY,
        NEW_KEY,
        SNAPSHOT,
        PACKED_BEFORE,
        PACKED_AFTER
    };
    const Reading *reading = context;
    const Kind kind = kind_named(database_text(row, KIND));
    const bool packed = sqlite3_column_type(row, PACKED_BEFORE) != SQLITE_NULL;
    char *before = packed ? unpack(row, PACKED_BEFORE, database_text(row, SNAPSHOT)) : NULL;
    char *after = packed ? unpack(row, PACKED_AFTER, before) : NULL;
    const bool readable = kind && (!packed || after);
    if (readable) {
        edit_add(reading->edit,
                 (Change){content_stored_slot(reading->content, kind, database_text(row, KEY)),
                          packed ? before : database_text(row, BEFORE),
                          packed ? after : database_text(row, AFTER),
                          (uint32_t)sqlite3_column_int64(row, POSITION),
                          database_text(row, OLD_KEY), database_text(row, NEW_KEY)});
    } else {
        error_set(error, DAMAGED "its history makes no sense");
    }
    free(before);
    free(after);
    return readable;
}

bool history_read(void *context, Content *content, const HistoryQuery *query, Edit **edits,
                  Error *error) {
    static const Statement statements[] = {[HISTORY_LATEST] = SQL_GET_EDITS,
                                           [HISTORY_UNDO] = SQL_GET_UNDO,
                                           [HISTORY_RENAMES] = SQL_GET_RENAMES,
                                           [HISTORY_REDO] = SQL_GET_REDO};
    Store *store = context;
    const Definition *subject = query->subject;
    const char *kind = subject ? subject->kind->name : NULL;
    const char *key = subject ? subject->key : NULL;
    Reading reading = {content, edits, NULL};
    bool good = database_query(store, statements[query->about], read_edit, &reading, error, "tttii",
                               query->author, kind, key, query->up_to, query->most);
    const bool whole = query->about != HISTORY_LATEST;
    EACH_IN (edit, *edits) {
        reading.edit = edit;
        good = good &&
               database_query(store, SQL_GET_CHANGES, read_change, &reading, error, "itti",
                              edit->number, whole ? NULL : kind, key, (int64_t)(whole ? -1 : 1));
    }
    return good;
}
