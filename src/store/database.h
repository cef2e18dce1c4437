// What the files of the store share: its state, its statements, and each file's functions.
//
// "The log" is SQLite's write-ahead log, the -wal file. To "fold" it is to copy its commits into
// the main file, which SQLite calls a checkpoint.
#pragma once

#include "content/editing/edit.h"
#include "store/store.h"
#include "world/storage/record.h"

#include <sqlite3.h>
#include <sys/stat.h>

// The start of every error that reports damage.
#define DAMAGED "the database is damaged: "

#define RECORD_COLUMNS "id, kind, definition, holder, position, state, written"

// The last column says whether the entity holds anything. Most do not, which saves a query for
// each.
#define ENTITY_COLUMNS                                        \
    RECORD_COLUMNS ", EXISTS (SELECT 1 FROM entities AS held" \
                   " WHERE held.holder = entities.id AND held.kind <> 'character')"

// A query for edits, which takes an author, a kind, a key, the greatest number and a count.
#define EDITS_WHERE(condition, order)                                                      \
    "SELECT id, author, summary, at, kind FROM edits WHERE " condition " AND id <= ?4 AND" \
    " (?2 IS NULL OR id IN (SELECT edit FROM changes WHERE kind = ?2 AND key = ?3))"       \
    " ORDER BY " order " DESC LIMIT ?5"

#define STATEMENTS(X)                                                                             \
    X(BEGIN, "BEGIN IMMEDIATE")                                                                   \
    X(COMMIT, "COMMIT")                                                                           \
    X(GET_WORLD, "SELECT next_id, clock, ahead FROM world")                                       \
    X(PUT_WORLD, "UPDATE world SET next_id = ?, commits = ?, clock = ?, ahead = ?")               \
    X(GET_FILES, "SELECT name, digest FROM files")                                                \
    X(DELETE_FILES, "DELETE FROM files")                                                          \
    X(PUT_FILE, "INSERT INTO files VALUES (?, ?)")                                                \
    X(GET_DEFINITIONS, "SELECT kind, key, source, base, file, position FROM definitions")         \
    X(PUT_DEFINITION, "REPLACE INTO definitions VALUES (?, ?, ?, ?, ?, ?)")                       \
    X(DELETE_DEFINITION, "DELETE FROM definitions WHERE kind = ? AND key = ?")                    \
    X(GET_ENTITY, "SELECT " ENTITY_COLUMNS " FROM entities WHERE id = ?")                         \
    X(GET_HELD, "SELECT " ENTITY_COLUMNS " FROM entities"                                         \
                " WHERE holder IS ? AND kind <> 'character' ORDER BY position")                   \
    X(GET_NOTES, "SELECT " ENTITY_COLUMNS " FROM entities INDEXED BY notes_by_holder"             \
                 " WHERE holder = ? AND kind = 'note' ORDER BY position")                         \
    X(PUT_ENTITY, "INSERT INTO entities VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE"  \
                  " SET definition = excluded.definition, written = excluded.written,"            \
                  " holder = excluded.holder, position = excluded.position,"                      \
                  " state = excluded.state")                                                      \
    X(DELETE_ENTITY, "DELETE FROM entities WHERE id = ?")                                         \
    X(GET_ACCOUNT, "SELECT personas.name, character, password, role"                              \
                   " FROM personas JOIN accounts ON accounts.name = account"                      \
                   " WHERE account = (SELECT account FROM personas WHERE name = ?)"               \
                   " ORDER BY position")                                                          \
    X(PUT_ACCOUNT, "REPLACE INTO accounts VALUES (?, ?, ?)")                                      \
    X(GET_ALIKE, "SELECT name FROM likenesses "                                                   \
                 "WHERE likeness IN (likeness(?1, 0), likeness(?1, 1))"                           \
                 " UNION SELECT name FROM personas WHERE name = ?1")                              \
    X(PUT_LIKENESS, "INSERT OR IGNORE INTO likenesses "                                           \
                    "VALUES (likeness(?1, 0), ?1), (likeness(?1, 1), ?1)")                        \
    X(PUT_PERSONA, "REPLACE INTO personas VALUES (?, ?, ?, ?)")                                   \
    X(PUT_REPORT, "INSERT INTO reports VALUES (NULL, ?, ?, ?, ?, ?)")                             \
    X(GET_REPORTS, "SELECT kind, author, room, text, at, id FROM reports"                         \
                   " WHERE iif(kind IN ('audit', 'grant'), kind, '') = ? AND id >= ? AND id < ?"  \
                   " AND instr(lower(author || ' ' || text), lower(?))"                           \
                   " AND kind = coalesce(?, kind) AND ? = EXISTS (SELECT 1"                       \
                   " FROM registry WHERE register = 'closed' AND key = CAST(id AS TEXT))"         \
                   " ORDER BY id DESC LIMIT ?")                                                   \
    X(GET_REPORT_BACK, "SELECT id FROM reports"                                                   \
                       " WHERE iif(kind IN ('audit', 'grant'), kind, '') = ? AND id < ?"          \
                       " ORDER BY id DESC LIMIT 1 OFFSET ?")                                      \
    X(GET_REGISTRY, "SELECT key, value FROM registry WHERE register = ?")                         \
    X(GET_ENTRY, "SELECT key, value FROM registry WHERE register = ? AND key = ?")                \
    X(GET_RANGE, "SELECT key, value FROM registry WHERE register = ? AND key >= ? AND key < ?"    \
                 " ORDER BY key LIMIT ?")                                                         \
    X(GET_LADDER, "SELECT key, value FROM registry INDEXED BY ladder WHERE register = 'ladder'"   \
                  " ORDER BY json_extract(value, '$[0]') DESC LIMIT ?")                           \
    X(PUT_REGISTRY, "REPLACE INTO registry VALUES (?, ?, ?)")                                     \
    X(DELETE_REGISTRY, "DELETE FROM registry WHERE register = ? AND key = ?")                     \
    X(PUT_EDIT, "INSERT INTO edits VALUES (NULL, ?, ?, ?, ?, NULL)")                              \
    X(PUT_UNDONE, "UPDATE edits SET undone_by = ? WHERE id = ?")                                  \
    X(PUT_CHANGE, "INSERT INTO changes VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")                 \
    X(PUT_SNAPSHOT, "INSERT INTO snapshots VALUES (NULL, ?)")                                     \
    X(GET_SNAPSHOT, "SELECT id, source FROM snapshots WHERE id = (SELECT snapshot FROM changes"   \
                    " WHERE key = ? AND kind = ? ORDER BY rowid DESC LIMIT 1)")                   \
    X(GET_EDITS, EDITS_WHERE("(?1 IS NULL OR author = ?1)", "id"))                                \
    X(GET_UNDO, EDITS_WHERE("author = ?1 AND kind = 0 AND undone_by IS NULL", "id"))              \
    X(GET_REDO, EDITS_WHERE("author = ?1 AND undone_by IS NOT NULL", "undone_by"))                \
    X(GET_RENAMES,                                                                                \
      "SELECT id, author, summary, at, kind FROM edits WHERE id IN"                               \
      " (SELECT edit FROM changes WHERE edit > ?4 AND new_key IS NOT NULL) ORDER BY id LIMIT ?5") \
    X(GET_CHANGES,                                                                                \
      "SELECT kind, key, before, after, position, old_key, new_key, source, packed_before,"       \
      " packed_after FROM changes LEFT JOIN snapshots ON id = snapshot"                           \
      " WHERE edit = ?1 AND (?2 IS NULL OR (kind = ?2 AND key = ?3))"                             \
      " ORDER BY changes.rowid LIMIT ?4")                                                         \
    X(GET_ENTITIES_AFTER,                                                                         \
      "SELECT " RECORD_COLUMNS " FROM entities WHERE id > ? ORDER BY id LIMIT ?")                 \
    X(RESPELL_ENTITY, "UPDATE entities SET definition = ?, state = ?, written = ? WHERE id = ?")  \
    X(GET_PENDING_RENAMES, "SELECT written, kind, one, other FROM renames ORDER BY rowid")        \
    X(PUT_RENAME, "INSERT INTO renames VALUES (?, ?, ?, ?)")                                      \
    X(DELETE_RENAMES, "DELETE FROM renames WHERE written <= ?")                                   \
    X(EXCHANGE_CHANGES,                                                                           \
      "UPDATE changes SET key = exchanged_key(kind, key) WHERE key IN (?1, ?2)"                   \
      " OR key BETWEEN ?1 || ':' AND ?1 || ';' OR key BETWEEN ?2 || ':' AND ?2 || ';'")           \
    X(GET_THINGS, "SELECT id, kind, definition, holder, position, NULL, written FROM entities"    \
                  " WHERE kind IN ('item', 'mobile')")                                            \
    X(GET_STAFF,                                                                                  \
      "SELECT name, json_quote(role) FROM accounts WHERE role <> 'player' ORDER BY name")         \
    X(GET_OWNER, "SELECT EXISTS (SELECT 1 FROM accounts WHERE role = 'owner')")

typedef enum Statement {
#define X(name, sql) SQL_##name,
    STATEMENTS(X)
#undef X
        STATEMENT_COUNT,
} Statement;

// The files that SQLite keeps a database in.
typedef enum FilePart { PART_MAIN, PART_LOG, PART_INDEX, PART_COUNT } FilePart;

extern const char *const part_suffixes[PART_COUNT];
extern const char *const statement_sql[STATEMENT_COUNT];

// Each commit is numbered. These are the numbers of the last one, and of the last that is in the
// main file without its log.
typedef struct Receipt {
    int64_t commits;
    int64_t folded;
} Receipt;

typedef struct Rename {
    int64_t commit;
    KeySwap swap;
} Rename;

// The renames that some stored entities have yet to follow; see renames.c.
typedef struct Renames {
    Rename *pending; // an array, in order
    Arena keys;
    bool current;        // `pending` is as the database has it
    EntityId swept_to;   // 0 between sweeps
    int64_t sweep_began; // a commit's number
} Renames;

struct Store {
    sqlite3 *connection; // NULL while the files are not the game's
    sqlite3_stmt *statements[STATEMENT_COUNT];
    const KeySwap *swap; // the one that is being written
    Renames renames;
    Durability durability;
    bool loaded;     // its world has been read whole, so the file is one that may be written to
    int64_t version; // of the schema, as it was found
    Receipt stored;
    int failure; // SQLite's result for the last commit

    // The rest is only for a game that has files of its own.
    char *path;              // as it was given
    char *parts[PART_COUNT]; // their paths, with links followed
    char *receipt_path;
    bool found_log;                    // there was one when it was connected to
    int name_lock;                     // descriptors, or -1: of the folder,
    int lock;                          // of the main file,
    int log;                           // and of the log
    struct stat last_seen[PART_COUNT]; // as this process last left them
    Receipt receipt;                   // as the receipt's file has it
    bool unconfirmed;                  // the files must be looked at before a reply leaves
    Milliseconds check_at;             // when they are looked at in any case
    Milliseconds committed_at;
    Milliseconds folded_at;     // when the log was last seen to have nothing to fold
    Milliseconds checkpoint_at; // NEVER while the log is empty
    int64_t page_size;
    int64_t log_bytes;         // of commits that are not yet folded in
    bool unverified;           // it is too large to have been verified as it was opened
    struct Verifier *verifier; // which is doing so meanwhile, or NULL
    Error damage;              // what that has found; empty if nothing
};

// A store with nothing open.
#define STORE_CLOSED ((Store){.name_lock = -1, .lock = -1, .log = -1, .checkpoint_at = NEVER})

// Takes one row of a result. False, with the error set, stops the query.
typedef bool RowReader(sqlite3_stmt *row, void *context, Error *error);

// Runs a prepared statement. `types` has a letter for each argument after it: 't' for a text or
// NULL, 'b' for a Buffer's address, 'i' for an int64_t, and 'e' for an EntityId, of which 0 is
// stored as NULL, as is an empty Buffer.
bool database_query(Store *store, Statement statement, RowReader *reader, void *context,
                    Error *error, const char *types, ...);
#define database_run(store, statement, error, ...) \
    database_query(store, statement, NULL, NULL, error, __VA_ARGS__)

// Runs SQL that is not worth keeping prepared. With a reader, it must be one statement.
bool database_execute(Store *store, const char *sql, RowReader *reader, void *context,
                      Error *error);

// Runs a query whose answer is one number.
bool database_integer(Store *store, const char *sql, int64_t *integer, Error *error);

// A RowReader that reads the first column into an int64_t.
bool database_read_integer(sqlite3_stmt *row, void *integer, Error *error);

// Gives SQL a function of two arguments, whose user data is the store.
typedef void SqlFunction(sqlite3_context *call, int count, sqlite3_value **arguments);
bool database_add_function(Store *store, const char *name, SqlFunction *function, Error *error);

// A column's text, or NULL.
const char *database_text(sqlite3_stmt *row, int column);

// Whether a result from SQLite is a success. If not, the error says what it last found wrong.
bool database_check(const Store *store, int result, Error *error);

// These two read a row that begins with RECORD_COLUMNS.
Record database_record(sqlite3_stmt *row);
int64_t database_written(sqlite3_stmt *row);

// Notes the main file or the log, as this process has just left it.
void database_note_file(Store *store, FilePart part);

// history.c. history_open must come before the statements are prepared. history_write must come
// first in a commit, since the rest of that has the new keys.
bool history_open(Store *store, Error *error);
bool history_write(Store *store, const Content *content, Milliseconds now, Error *error);
bool history_read(void *context, Content *content, const HistoryQuery *query, Edit **edits,
                  Error *error);

// likenesses.c. likenesses_open must come before any statement is prepared.
bool likenesses_open(Store *store, Error *error);
bool likenesses_read(void *store, const char *name, struct Name **names, Error *error);

// renames.c. renames_read must come before renames_apply. That respells a record of the commit
// numbered `written`, keeps any new texts in the arena, and returns whether there are any.
bool renames_read(Store *store, Error *error);
bool renames_apply(const Store *store, int64_t written, Record *record, Arena *texts);

// Notes the pass's renames and sweeps some rows. This must come before any entity is written.
bool renames_write(Store *store, const Content *content, Error *error);
void renames_roll_back(Store *store);
void renames_free(Renames *renames);

// load.c: a RowReader for SQL_GET_DEFINITIONS, into a Content.
bool load_definition(sqlite3_stmt *row, void *content, Error *error);

// connect.c. lock_name holds a name, whatever becomes of the file. lock_file opens the file, with
// further `flags` for open(2), and holds it under all its names.
bool lock_name(Store *store, const char *path, Error *error);
bool lock_file(Store *store, const char *path, int flags, Error *error);

// Sets the paths of a store's files.
void database_locate(Store *store, const char *path);

// Opens a connection to a path, with these flags for SQLite.
bool database_open_file(Store *store, const char *path, int flags, Error *error);

// Locks and connects to the located file, and reads the count of its commits. Nothing is written.
bool database_connect(Store *store, int flags, Error *error);

// Makes a connection ready to commit.
bool database_prepare(Store *store, Error *error);

// Closes the connection and the files. The log is folded in only if `fold`.
void database_disconnect(Store *store, bool fold);

// Connects only to read, to a database that is ours. Either way, it must be released.
bool database_peek(Store *store, const char *path, Error *error);

// Disconnects without folding, and frees all but the struct itself.
void database_release(Store *store);

// checkpoint.c: sets up the write-ahead log; and after a commit, folds it in if that is due.
bool checkpoint_set_up(Store *store, Error *error);
void checkpoint_if_due(Store *store, Milliseconds now);

// guard.c: whether a path leads to the file that the store has open as that part.
bool guard_has_part_at(const Store *store, FilePart part, const char *path);

// Whether the files are as they were left, or are the game's again. It may replace the connection.
bool guard_files(Store *store, Error *error);

// receipt.c, for a located store. A receipt that is not there is zeroed.
Receipt receipt_read(const Store *store);
bool receipt_write(Store *store, Error *error);
void receipt_remove(const Store *store);

// Counts the commits that a connected store has; 0 if its schema has no such count.
Receipt receipt_count(Store *store);

// Counts the commits in the main file without its log; -1 if that cannot be read by itself.
int64_t receipt_count_folded(const Store *store);

// Whether `stored` has all that the receipt says was acknowledged.
bool receipt_is_met(const Store *store, Receipt receipt, Error *error);

// wal_damage.c: whether the log, which nobody may be writing, has whole commits that SQLite will
// not reach.
bool wal_is_damaged(const char *path, size_t page_size);

// verify.c: does as store_verify and, if `thorough`, checks the indexes against the tables.
bool database_verify(Store *store, bool thorough, Error *error);

// Verifies a small file now, and leaves a large one to verify_in_background.
bool verify_if_small(Store *store, Error *error);

// Starts a thread to verify a large file, or takes its verdict. False once it has found damage.
bool verify_in_background(Store *store, Error *error);
void verify_cancel(Store *store);

// backup.c: these copy every page into another connection, and a verified copy into a file.
bool backup_pages(Store *from, Store *to, Error *error);
bool backup_write(Store *from, const char *path, Error *error);

// Puts a verified copy of a store at its own path. The files there that are not those it has open
// are moved `aside`, and `displaced` says whether there were any.
bool backup_write_back(Store *store, const char *aside, bool *displaced, Error *error);
