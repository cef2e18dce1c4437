#include "schema.h"

#include <inttypes.h>

enum { APPLICATION_ID = 0x4D4B4C4E }; // "MKLN"

// `holder` has no foreign key, because that would need an index of every character's room. The
// index that there is leaves characters out, so that a start does not read those who are offline.
static const char *const steps[] = {
    "CREATE TABLE world (next_id INTEGER NOT NULL) STRICT;"
    "INSERT INTO world VALUES (1);"

    "CREATE TABLE files (name TEXT PRIMARY KEY, digest TEXT NOT NULL) STRICT;"
    "CREATE TABLE definitions ("
    "  kind TEXT NOT NULL, key TEXT NOT NULL, source TEXT, base TEXT NOT NULL, file TEXT,"
    "  position INTEGER NOT NULL, PRIMARY KEY (kind, key)) STRICT;"

    "CREATE TABLE entities ("
    "  id INTEGER PRIMARY KEY, kind TEXT NOT NULL, definition TEXT, holder INTEGER,"
    "  position INTEGER NOT NULL, state TEXT) STRICT;"
    "CREATE INDEX entities_by_holder ON entities (holder) WHERE kind <> 'character';"

    "CREATE TABLE accounts ("
    "  name TEXT PRIMARY KEY, password TEXT NOT NULL, role TEXT NOT NULL) STRICT;"
    "CREATE INDEX owners ON accounts (role) WHERE role = 'owner';"
    "CREATE TABLE personas ("
    "  name TEXT PRIMARY KEY, account TEXT NOT NULL, position INTEGER NOT NULL,"
    "  character INTEGER) STRICT;"
    "CREATE INDEX personas_by_account ON personas (account);",

    // With this step, states and definitions also gained much that an earlier program cannot keep.
    "CREATE TABLE reports ("
    "  id INTEGER PRIMARY KEY, kind TEXT NOT NULL, author TEXT NOT NULL, room TEXT NOT NULL,"
    "  text TEXT NOT NULL, at INTEGER NOT NULL) STRICT;"
    // An edit's `kind` is an EditKind. A change's `key` follows its definition through renames.
    "CREATE TABLE edits ("
    "  id INTEGER PRIMARY KEY, author TEXT NOT NULL, summary TEXT NOT NULL, at INTEGER NOT NULL,"
    "  kind INTEGER NOT NULL, undone_by INTEGER) STRICT;"
    "CREATE INDEX edits_by_author ON edits (author);"
    "CREATE TABLE changes ("
    "  edit INTEGER NOT NULL, kind TEXT NOT NULL, key TEXT NOT NULL, before TEXT, after TEXT,"
    "  position INTEGER NOT NULL, old_key TEXT, new_key TEXT) STRICT;"
    "CREATE INDEX changes_by_edit ON changes (edit);"
    "CREATE INDEX changes_by_key ON changes (key, kind);",

    "CREATE TABLE registry ("
    "  register TEXT NOT NULL, key TEXT NOT NULL, value TEXT NOT NULL,"
    "  PRIMARY KEY (register, key)) STRICT, WITHOUT ROWID;"
    "CREATE INDEX ladder ON registry (json_extract(value, '$[0]')) WHERE register = 'ladder';"
    "CREATE INDEX reports_by_log ON reports (iif(kind IN ('audit', 'grant'), kind, ''));"
    "DROP INDEX personas_by_account;"
    "CREATE INDEX personas_by_account ON personas (account, position);",

    // The game's clock begins at the latest moment that anything is known to have happened.
    "ALTER TABLE world ADD commits INTEGER NOT NULL DEFAULT 0;"
    "ALTER TABLE world ADD clock INTEGER NOT NULL DEFAULT 0;"
    "ALTER TABLE world ADD ahead INTEGER NOT NULL DEFAULT 0;"
    "UPDATE world SET clock = (SELECT coalesce(max(at), 0) FROM ("
    "  SELECT at FROM edits UNION ALL SELECT at FROM reports UNION ALL"
    "  SELECT value FROM entities, json_each(iif(json_valid(state), state, NULL))"
    "  WHERE json_each.type = 'integer'"
    "    AND key IN ('seen_at', 'used_at', 'looted_at', 'died_at', 'sprung_at', 'at')));"
    "CREATE INDEX notes_by_holder ON entities (holder) WHERE kind = 'note';"
    // See history.c. A packed change has NULL for `before` and `after`.
    "CREATE TABLE snapshots (id INTEGER PRIMARY KEY, source TEXT NOT NULL) STRICT;"
    "ALTER TABLE changes ADD snapshot INTEGER;"
    "ALTER TABLE changes ADD packed_before BLOB;"
    "ALTER TABLE changes ADD packed_after BLOB;"
    // A character's muted channels were a set of ids, and become a list of [key].
    "UPDATE entities SET state = json_set(state, '$.muted', json(("
    "  SELECT json_group_array(json_array(coalesce(channel.key, muted.key)))"
    "  FROM json_each(state, '$.muted') AS muted LEFT JOIN definitions AS channel"
    "    ON channel.kind = 'channel' AND"
    "    substr(channel.key, instr(channel.key, ':') + 1) = muted.key)))"
    " WHERE kind = 'character' AND json_valid(state) AND json_type(state, '$.muted') = 'object';",

    // See renames.c. `written` is a commit's number.
    "ALTER TABLE entities ADD written INTEGER NOT NULL DEFAULT 0;"
    "CREATE TABLE renames ("
    "  written INTEGER NOT NULL, kind TEXT NOT NULL, one TEXT NOT NULL, other TEXT NOT NULL) "
    "STRICT;",

    // See likenesses.c. `unicode` is the version by which they were worked out.
    "CREATE TABLE likenesses ("
    "  likeness TEXT NOT NULL, name TEXT NOT NULL, PRIMARY KEY (likeness, name))"
    " STRICT, WITHOUT ROWID;"
    "ALTER TABLE world ADD unicode TEXT NOT NULL DEFAULT '';",

    // From here on a character can hold a mobile, and several names can have one character.
    "CREATE INDEX staff ON accounts (name) WHERE role <> 'player';",
};

const Migrations schema_migrations = {steps, COUNT_OF(steps)};

bool schema_version(Store *store, Migrations migrations, int64_t *version, Error *error) {
    int64_t application = 0;
    int64_t tables = 0;
    if (!database_integer(store, "PRAGMA application_id", &application, error) ||
        !database_integer(store, "PRAGMA user_version", version, error) ||
        !database_integer(store, "SELECT count(*) FROM sqlite_schema", &tables, error)) {
        return false;
    }
    const bool blank = application == 0 && *version == 0 && tables == 0;
    if (!blank && (application != APPLICATION_ID || *version < 1)) {
        return error_set(error, "the file is an SQLite database, but not Mudkiln's");
    }
    if (*version > (int64_t)migrations.count) {
        return error_set(error,
                         "the database is from a newer Mudkiln: its schema version is %" PRId64
                         ", and this program knows up to %zu",
                         *version, migrations.count);
    }
    return true;
}

bool schema_migrate(Store *store, Migrations migrations, Error *error) {
    int64_t version = 0;
    if (!schema_version(store, migrations, &version, error)) {
        return false;
    }
    if ((size_t)version == migrations.count) {
        return true;
    }
    Buffer sql = {0};
    buffer_add(&sql, "BEGIN IMMEDIATE;");
    for (size_t step = (size_t)version; step < migrations.count; step++) {
        buffer_add(&sql, migrations.at[step]);
    }
    buffer_printf(&sql, "PRAGMA application_id = %d; PRAGMA user_version = %zu; COMMIT;",
                  APPLICATION_ID, migrations.count);
    const bool migrated = database_execute(store, sql.bytes, NULL, NULL, error);
    if (!migrated) {
        sqlite3_exec(store->connection, "ROLLBACK", NULL, NULL, NULL);
    }
    buffer_free(&sql);
    return migrated;
}
