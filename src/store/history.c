// The history of edits.
#include "database.h"

static const KeySwap *exchange_of(sqlite3_context *call) {
    return ((const Store *)sqlite3_user_data(call))->swap;
}

static const char *text_of(sqlite3_value *value) {
    return (const char *)sqlite3_value_text(value);
}

static void exchanged_key(sqlite3_context *call, int count, sqlite3_value **values) {
    (void)count;
    Buffer scratch = {0};
    const char *key = text_of(values[1]);
    sqlite3_result_text(
        call,
        key ? key_swap_apply(exchange_of(call), kind_named(text_of(values[0])), key, &scratch)
            : NULL,
        -1, SQLITE_TRANSIENT);
    buffer_free(&scratch);
}

bool history_open(Store *store, Error *error) {
    if (sqlite3_create_function(store->connection, "exchanged_key", 2,
                                SQLITE_UTF8 | SQLITE_DIRECTONLY, store, exchanged_key, NULL,
                                NULL) != SQLITE_OK) {
        return database_fail(store, error);
    }
    return true;
}

static bool write_change(Store *store, int64_t edit, const Change *change, Error *error) {
    Packed packed = {0};
    const bool good = packing_pack(store, change, &packed, error) &&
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
    const Reading *reading = context;
    const Kind kind = kind_named(database_text(row, 0));
    const bool packed = sqlite3_column_type(row, 8) != SQLITE_NULL;
    char *before = packed ? packing_unpack(row, 8, database_text(row, 7)) : NULL;
    char *after = packed ? packing_unpack(row, 9, before) : NULL;
    const bool legible = kind && (!packed || after);
    if (legible) {
        edit_add(reading->edit,
                 (Change){content_stored_slot(reading->content, kind, database_text(row, 1)),
                          packed ? before : database_text(row, 2),
                          packed ? after : database_text(row, 3),
                          (uint32_t)sqlite3_column_int64(row, 4), database_text(row, 5),
                          database_text(row, 6)});
    }
    free(before);
    free(after);
    if (!legible) {
        return error_set(error, DAMAGED "its history makes no sense");
    }
    return true;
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
