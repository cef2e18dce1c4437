// Running SQL, and reading its rows.
#include "database.h"

#include <assert.h>

bool database_check(const Store *store, int result, Error *error) {
    if (result == SQLITE_OK || result == SQLITE_DONE) {
        return true;
    }
    const char *cause = sqlite3_errmsg(store->connection);
    switch (sqlite3_errcode(store->connection)) {
    case SQLITE_BUSY:
        return error_set(error, "the database is locked by another program");
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
        return error_set(error, DAMAGED "%s", cause);
    default:
        return error_set(error, "the database failed: %s", cause);
    }
}

static bool step_through(const Store *store, sqlite3_stmt *statement, RowReader *reader,
                         void *context, Error *error) {
    int result = SQLITE_ROW;
    bool good = true;
    while (good && (result = sqlite3_step(statement)) == SQLITE_ROW) {
        good = !reader || reader(statement, context, error);
    }
    good = good && database_check(store, result, error);
    sqlite3_reset(statement);
    return good;
}

bool database_query(Store *store, Statement statement, RowReader *reader, void *context,
                    Error *error, const char *types, ...) {
    sqlite3_stmt *prepared = store->statements[statement];
    if (!prepared) {
        return error_set(error, "another program has written over the database");
    }
    va_list arguments;
    va_start(arguments, types);
    for (int i = 0; types[i]; i++) {
        if (types[i] == 't') {
            sqlite3_bind_text(prepared, i + 1, va_arg(arguments, const char *), -1, SQLITE_STATIC);
        } else if (types[i] == 'b') {
            const Buffer *blob = va_arg(arguments, const Buffer *);
            sqlite3_bind_blob64(prepared, i + 1, blob->length > 0 ? blob->bytes : NULL,
                                blob->length, SQLITE_STATIC);
        } else if (types[i] == 'i') {
            sqlite3_bind_int64(prepared, i + 1, va_arg(arguments, int64_t));
        } else {
            assert(types[i] == 'e');
            const EntityId id = va_arg(arguments, EntityId);
            if (id) {
                sqlite3_bind_int64(prepared, i + 1, (int64_t)id);
            } else {
                sqlite3_bind_null(prepared, i + 1);
            }
        }
    }
    va_end(arguments);
    return step_through(store, prepared, reader, context, error);
}

bool database_execute(Store *store, const char *sql, RowReader *reader, void *context,
                      Error *error) {
    if (!reader) {
        return database_check(store, sqlite3_exec(store->connection, sql, NULL, NULL, NULL), error);
    }
    sqlite3_stmt *prepared = NULL;
    const int result = sqlite3_prepare_v2(store->connection, sql, -1, &prepared, NULL);
    const bool good = database_check(store, result, error) &&
                      step_through(store, prepared, reader, context, error);
    sqlite3_finalize(prepared);
    return good;
}

bool database_integer(Store *store, const char *sql, int64_t *integer, Error *error) {
    return database_execute(store, sql, database_read_integer, integer, error);
}

bool database_read_integer(sqlite3_stmt *row, void *integer, Error *error) {
    (void)error;
    *(int64_t *)integer = sqlite3_column_int64(row, 0);
    return true;
}

bool database_add_function(Store *store, const char *name, SqlFunction *function, Error *error) {
    const int result = sqlite3_create_function(
        store->connection, name, 2, SQLITE_UTF8 | SQLITE_DIRECTONLY, store, function, NULL, NULL);
    return database_check(store, result, error);
}

const char *database_text(sqlite3_stmt *row, int column) {
    return (const char *)sqlite3_column_text(row, column);
}

void database_note_file(Store *store, FilePart part) {
    if (store->path) {
        fstat(part == PART_MAIN ? store->lock : store->log, &store->last_seen[part]);
    }
}

Record database_record(sqlite3_stmt *row) {
    return (Record){.id = (EntityId)sqlite3_column_int64(row, 0),
                    .kind = database_text(row, 1),
                    .definition = database_text(row, 2),
                    .holder = (EntityId)sqlite3_column_int64(row, 3),
                    .position = sqlite3_column_int64(row, 4),
                    .state = database_text(row, 5)};
}

int64_t database_written(sqlite3_stmt *row) {
    return sqlite3_column_int64(row, 6);
}
