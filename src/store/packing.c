// Keeps the history of a large definition small. What a change found is compressed against a
// snapshot of some earlier state, and what it left against what it found. So no change depends on
// another, and there is a new snapshot once the definition has drifted far from the last.
#include "database.h"

#include <string.h>
#include <zstd.h>

enum {
    SMALL_SOURCE = 1024, // bytes; it is stored as it is
    DRIFT_PARTS = 32,    // the differences may be one part in so many of the source
    LEVEL = 3,
};

static void compress(const char *text, const char *against, Buffer *out) {
    ZSTD_CCtx *context = ZSTD_createCCtx();
    const size_t room = ZSTD_compressBound(strlen(text));
    char *bytes = memory_allocate(room);
    ZSTD_CCtx_setParameter(context, ZSTD_c_compressionLevel, LEVEL);
    ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1);
    ZSTD_CCtx_refPrefix(context, against, strlen(against));
    const size_t length = ZSTD_compress2(context, bytes, room, text, strlen(text));
    buffer_truncate(out, 0);
    buffer_append(out, bytes, ZSTD_isError(length) ? 0 : length);
    free(bytes);
    ZSTD_freeCCtx(context);
}

typedef struct Packing {
    const char *before;
    Packed *packed;
} Packing;

static bool try_snapshot(sqlite3_stmt *row, void *context, Error *error) {
    (void)error;
    const Packing *packing = context;
    compress(packing->before, database_text(row, 1), &packing->packed->before);
    if (packing->packed->before.length <=
        SMALL_SOURCE / 4 + strlen(packing->before) / DRIFT_PARTS) {
        packing->packed->snapshot = sqlite3_column_int64(row, 0);
    }
    return true;
}

bool packing_pack(Store *store, const Change *change, Packed *packed, Error *error) {
    const Definition *definition = change->definition;
    if (!change->before || !change->after || strlen(change->before) < SMALL_SOURCE) {
        return true;
    }
    if (!database_query(store, SQL_GET_SNAPSHOT, try_snapshot, &(Packing){change->before, packed},
                        error, "tt", definition->key, definition->kind->name)) {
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

char *packing_unpack(sqlite3_stmt *row, int column, const char *against) {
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
