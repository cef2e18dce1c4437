// The connection and its prepared statements.
#pragma once

#include "store/store.h"

#include <sqlite3.h>

#define ENTITY_COLUMNS "id, kind, definition, holder, position, state"

// Each takes an author, a kind, a key, the greatest number and a count.
#define EDITS_WHERE(condition, order)                                                      \
    "SELECT id, author, summary, at, kind FROM edits WHERE " condition " AND id <= ?4 AND" \
    " (?2 IS NULL OR id IN (SELECT edit FROM changes WHERE kind = ?2 AND key = ?3))"       \
    " ORDER BY " order " DESC LIMIT ?5"

#define STATEMENTS(X)                                                                             \
    X(BEGIN, "BEGIN IMMEDIATE")                                                                   \
    X(COMMIT, "COMMIT")                                                                           \
    X(GET_NEXT_ID, "SELECT next_id FROM world")                                                   \
    X(PUT_NEXT_ID, "UPDATE world SET next_id = ?")                                                \
    X(GET_FILES, "SELECT name, digest FROM files")                                                \
    X(DELETE_FILES, "DELETE FROM files")                                                          \
    X(PUT_FILE, "INSERT INTO files VALUES (?, ?)")                                                \
    X(GET_DEFINITIONS, "SELECT kind, key, source, base, file, position FROM definitions")         \
    X(PUT_DEFINITION, "REPLACE INTO definitions VALUES (?, ?, ?, ?, ?, ?)")                       \
    X(DELETE_DEFINITION, "DELETE FROM definitions WHERE kind = ? AND key = ?")                    \
    X(GET_ENTITY, "SELECT " ENTITY_COLUMNS " FROM entities WHERE id = ? AND kind = 'character'")  \
    X(GET_HELD, "SELECT " ENTITY_COLUMNS " FROM entities"                                         \
                " WHERE holder IS ? AND kind <> 'character' ORDER BY position")                   \
    X(PUT_ENTITY, "INSERT INTO entities VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET" \
                  " holder = excluded.holder, position = excluded.position,"                      \
                  " state = excluded.state")                                                      \
    X(DELETE_ENTITY, "DELETE FROM entities WHERE id = ?")                                         \
    X(GET_ACCOUNT, "SELECT personas.name, character, password, role"                              \
                   " FROM personas JOIN accounts ON accounts.name = account"                      \
                   " WHERE account = (SELECT account FROM personas WHERE name = ?)"               \
                   " ORDER BY position")                                                          \
    X(PUT_ACCOUNT, "REPLACE INTO accounts VALUES (?, ?, ?)")                                      \
    X(PUT_PERSONA, "REPLACE INTO personas VALUES (?, ?, ?, ?)")                                   \
    X(PUT_REPORT, "INSERT INTO reports VALUES (NULL, ?, ?, ?, ?, ?)")                             \
    X(GET_REPORTS,                                                                                \
      "SELECT * FROM (SELECT kind, author, room, text, at, id FROM reports"                       \
      " WHERE iif(kind IN ('audit', 'grant'), kind, '') = ?"                                      \
      " AND instr(lower(author || ' ' || text), lower(?))"                                        \
      " AND kind = coalesce(?, kind) AND id = coalesce(?, id) AND ? = EXISTS (SELECT 1"           \
      " FROM registry WHERE register = 'closed' AND key = CAST(id AS TEXT))"                      \
      " ORDER BY id DESC LIMIT ?) ORDER BY id")                                                   \
    X(GET_REGISTRY, "SELECT key, value FROM registry WHERE register = ?")                         \
    X(GET_ENTRY, "SELECT key, value FROM registry WHERE register = ? AND key = ?")                \
    X(GET_LADDER, "SELECT key, value FROM registry INDEXED BY ladder WHERE register = 'ladder'"   \
                  " ORDER BY json_extract(value, '$[0]') DESC LIMIT ?")                           \
    X(PUT_REGISTRY, "REPLACE INTO registry VALUES (?, ?, ?)")                                     \
    X(DELETE_REGISTRY, "DELETE FROM registry WHERE register = ? AND key = ?")                     \
    X(PUT_EDIT, "INSERT INTO edits VALUES (NULL, ?, ?, ?, ?, NULL)")                              \
    X(PUT_UNDONE, "UPDATE edits SET undone_by = ? WHERE id = ?")                                  \
    X(PUT_CHANGE, "INSERT INTO changes VALUES (?, ?, ?, ?, ?, ?, ?, ?)")                          \
    X(GET_EDITS, EDITS_WHERE("(?1 IS NULL OR author = ?1)", "id"))                                \
    X(GET_UNDO, EDITS_WHERE("author = ?1 AND kind = 0 AND undone_by IS NULL", "id"))              \
    X(GET_REDO, EDITS_WHERE("author = ?1 AND undone_by IS NOT NULL", "undone_by"))                \
    X(GET_CHANGES,                                                                                \
      "SELECT kind, key, before, after, position, old_key, new_key FROM changes"                  \
      " WHERE edit = ?1 AND (?2 IS NULL OR (kind = ?2 AND key = ?3)) ORDER BY rowid LIMIT ?4")    \
    X(EXCHANGE_ENTITIES,                                                                          \
      "UPDATE entities SET definition = exchanged_key(kind, definition),"                         \
      " state = exchanged_state(state) WHERE instr(definition, ?1) OR instr(definition, ?2)"      \
      " OR instr(state, ?1) OR instr(state, ?2)")                                                 \
    X(EXCHANGE_CHANGES,                                                                           \
      "UPDATE changes SET key = exchanged_key(kind, key) WHERE instr(key, ?1) OR instr(key, ?2)") \
    X(GET_OWNER, "SELECT EXISTS (SELECT 1 FROM accounts WHERE role = 'owner')")

typedef enum Statement {
#define X(name, sql) SQL_##name,
    STATEMENTS(X)
#undef X
        STATEMENT_COUNT,
} Statement;

struct Store {
    sqlite3 *connection;
    sqlite3_stmt *statements[STATEMENT_COUNT];
    int lock;             // a descriptor of the file, or -1
    const char *log_path; // SQLite's own
    int64_t page_size;
    int64_t logged; // bytes in the log
    int64_t synced; // and when it last wanted a sync
    Milliseconds checkpointed_at;
    EntityId next_id;         // as stored
    const Exchange *exchange; // the one that is being written
    bool loaded; // its world has been read whole, so the file is one that may be written to
};

// Takes one row of a result. False, with the error set, stops the query.
typedef bool RowReader(sqlite3_stmt *row, void *context, Error *error);

// Runs a prepared statement. `types` has a letter for each argument after it: 't' for a text or
// NULL, 'i' for an int64_t, and 'e' for an EntityId, of which 0 is stored as NULL.
bool database_query(Store *store, Statement statement, RowReader *reader, void *context,
                    Error *error, const char *types, ...);
#define database_run(store, statement, error, ...) \
    database_query(store, statement, NULL, NULL, error, __VA_ARGS__)

// Runs SQL that is not worth keeping prepared. With a reader, it must be one statement.
bool database_execute(Store *store, const char *sql, RowReader *reader, void *context,
                      Error *error);

// A RowReader that reads the first column into an int64_t.
bool database_read_integer(sqlite3_stmt *row, void *integer, Error *error);

// A column's text, or NULL.
const char *database_text(sqlite3_stmt *row, int column);

// Says what SQLite last found wrong, and returns false.
bool database_fail(const Store *store, Error *error);

// history.c. The first must come before the statements are prepared, and the second before anything
// else of a commit, which has the new keys.
bool history_open(Store *store, Error *error);
bool history_write(Store *store, const Content *content, Milliseconds now, Error *error);
bool history_read(void *context, Content *content, const Inquiry *inquiry, Edit **edits,
                  Error *error);

// load.c: a RowReader for SQL_GET_DEFINITIONS, into a Content.
bool load_definition(sqlite3_stmt *row, void *content, Error *error);

// journal.c: sets up the write-ahead log, and checkpoints it when that is due.
bool database_keep_journal(Store *store, Durability durability, Error *error);
void database_tend_journal(Store *store, Milliseconds now);

// open.c. Peeking connects only to read, to a database that is ours. Either way, close
// `connection`.
bool database_lock(Store *store, const char *path, Error *error);
bool database_peek(Store *store, const char *path, Error *error);

// store_verify; and if `thorough`, whether the indexes agree with the tables.
bool database_verify(Store *store, bool thorough, Error *error);

// backup.c: every page into another connection; and a verified copy into a file.
bool backup_pages(Store *from, Store *to, Error *error);
bool backup_write(Store *from, const char *path, Error *error);
