// The table by which a name is found from any that looks like it. It follows from the names and
// from Unicode's data, so it is made again whenever the program has another version of that. A
// change to name_add_likeness needs a migration that empties `world.unicode`.
#include "database.h"
#include "world/beings/name.h"

#include <stdio.h>

// The SQL function likeness(name, case), where the case is a NameCase.
static void likeness_function(sqlite3_context *context, int count, sqlite3_value **arguments) {
    (void)count;
    Buffer likeness = {0};
    name_add_likeness((const char *)sqlite3_value_text(arguments[0]),
                      (NameCase)sqlite3_value_int(arguments[1]), &likeness);
    sqlite3_result_text(context, buffer_text(&likeness), -1, SQLITE_TRANSIENT);
    buffer_free(&likeness);
}

bool likenesses_open(Store *store, Error *error) {
    if (!database_add_function(store, "likeness", likeness_function, error)) {
        return false;
    }
    Buffer sql = {0};
    int64_t stale = 0;
    buffer_printf(&sql, "SELECT count(*) FROM world WHERE unicode <> '%s'",
                  name_likeness_version());
    bool good = database_integer(store, sql.bytes, &stale, error);
    if (good && stale) {
        buffer_truncate(&sql, 0);
        buffer_printf(&sql,
                      "BEGIN IMMEDIATE; DELETE FROM likenesses;"
                      "INSERT INTO likenesses SELECT likeness(name, 0), name FROM personas"
                      " UNION SELECT likeness(name, 1), name FROM personas;"
                      "UPDATE world SET unicode = '%s'; COMMIT;",
                      name_likeness_version());
        good = database_execute(store, sql.bytes, NULL, NULL, error);
    }
    buffer_free(&sql);
    return good;
}

static bool add_name(sqlite3_stmt *row, void *context, Error *error) {
    (void)error;
    Name **names = context;
    Name name = {{0}};
    snprintf(name.text, sizeof name.text, "%s", database_text(row, 0));
    arrput(*names, name);
    return true;
}

bool likenesses_read(void *store, const char *name, Name **names, Error *error) {
    return guard_files(store, error) &&
           database_query(store, SQL_GET_ALIKE, add_name, (void *)names, error, "t", name);
}
