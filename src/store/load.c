// Reads the database: content and the world at a start, and the rest, as an Archive, on demand.
#include "base/text.h"
#include "database.h"
#include "features/feature.h"
#include "world/storage/report.h"

#include "world/storage/census.h"
#include <inttypes.h>
#include <sys/param.h>

static void copy_column(char *into, size_t size, sqlite3_stmt *row, int column) {
    const char *text = database_text(row, column);
    snprintf(into, size, "%s", text ? text : "");
}

static bool read_file(sqlite3_stmt *row, void *content, Error *error) {
    (void)error;
    Digest *digest = &content_file(content, database_text(row, 0))->digest;
    copy_column(digest->hex, sizeof digest->hex, row, 1);
    return true;
}

bool load_definition(sqlite3_stmt *row, void *content, Error *error) {
    const Kind kind = kind_named(database_text(row, 0));
    if (!kind) {
        return error_set(error, DAMAGED "'%s' is not a kind of definition", database_text(row, 0));
    }
    const char *file = database_text(row, 4);
    Revision revision = {.source = memory_copy_text(database_text(row, 2)),
                         .file = file ? content_file(content, file) : NULL,
                         .position = (uint32_t)sqlite3_column_int64(row, 5)};
    copy_column(revision.base.hex, sizeof revision.base.hex, row, 3);
    content_restore(content, kind, database_text(row, 1), &revision);
    return true;
}

// A failure is ignored, as the reads are then only slower.
void store_batch_reads(Store *store, bool batched) {
    sqlite3_exec(store->connection, batched ? "BEGIN" : "ROLLBACK", NULL, NULL, NULL);
}

bool store_load_content(Store *store, Content *content, Error *error) {
    return database_query(store, SQL_GET_FILES, read_file, content, error, "") &&
           database_query(store, SQL_GET_DEFINITIONS, load_definition, content, error, "");
}

typedef struct Loading {
    const Store *store;
    World *world;
    EntityId *holders; // an array of those whose contents are to be read, in order
} Loading;

static bool read_entity(sqlite3_stmt *row, void *context, Error *error) {
    Loading *loading = context;
    Record record = database_record(row);
    if (record.holder == record.id && entity_find(loading->world, record.id)) {
        return true;
    }
    if (sqlite3_column_int(row, 7)) {
        arrput(loading->holders, record.id);
    }
    if (entity_find(loading->world, record.id)) {
        return true;
    }
    Arena texts = {0};
    renames_apply(loading->store, database_written(row), &record, &texts);
    const bool restored = record_restore(loading->world, &record, error) != NULL;
    arena_free(&texts);
    return restored;
}

// Reads the entities that `first` selects, and then what they hold, level by level.
static bool load_trees(Store *store, World *world, Statement first, EntityId id, Error *error) {
    Loading loading = {store, world, NULL};
    bool good = database_query(store, first, read_entity, &loading, error, "e", id);
    for (size_t i = 0; good && i < arrlenu(loading.holders); i++) {
        good = database_query(store, SQL_GET_HELD, read_entity, &loading, error, "e",
                              loading.holders[i]);
    }
    arrfree(loading.holders);
    return good;
}

static bool add_entry(sqlite3_stmt *row, void *entries, Error *error) {
    if (json_object_set_new(entries, database_text(row, 0),
                            json_loads(database_text(row, 1), JSON_DECODE_ANY, NULL)) != 0) {
        return error_set(error, DAMAGED "its entry for '%s' makes no sense", database_text(row, 0));
    }
    return true;
}

static bool read_entry(void *store, const Register *in, const char *key, json_t *entries,
                       Error *error) {
    return database_query(store, SQL_GET_ENTRY, add_entry, entries, error, "tt", in->name, key);
}

static bool read_range(void *store, const RegistryRange *range, json_t *entries, Error *error) {
    return database_query(store, SQL_GET_RANGE, add_entry, entries, error, "ttti", range->in->name,
                          range->from, range->before, range->most);
}

static bool read_ladder(void *store, int64_t most, json_t *entries, Error *error) {
    return database_query(store, SQL_GET_LADDER, add_entry, entries, error, "i", most);
}

static bool load_registers(Store *store, World *world, Error *error) {
    bool good = true;
    EACH_FEATURE (feature, registers) {
        EACH_LISTED (each, feature->registers) {
            if (good && (*each)->in_memory) {
                good = database_query(store, SQL_GET_REGISTRY, add_entry,
                                      registry_entries(world, *each), error, "t", (*each)->name);
            }
        }
    }
    return good;
}

static bool read_world(sqlite3_stmt *row, void *context, Error *error) {
    (void)error;
    World *world = context;
    world->next_id = (EntityId)MAX(sqlite3_column_int64(row, 0), 0);
    world_resume_clock(world, sqlite3_column_int64(row, 1), sqlite3_column_int64(row, 2));
    return true;
}

bool store_load_world(Store *store, World *world, Error *error) {
    world->next_id = 0;
    if (!database_query(store, SQL_GET_WORLD, read_world, world, error, "")) {
        return false;
    }
    if (world->next_id == 0) {
        return error_set(error, DAMAGED "it has lost count of its entities");
    }
    store_batch_reads(store, true);
    store->loaded = renames_read(store, error) && load_registers(store, world, error) &&
                    load_trees(store, world, SQL_GET_HELD, 0, error);
    store_batch_reads(store, false);
    return store->loaded;
}

// What is read here and in read_account is written again, so it must come from the game's own file.
static bool read_tree(void *store, World *world, EntityId id, bool whole, Error *error) {
    Loading loading = {store, world, NULL};
    bool good = guard_files(store, error) && renames_read(store, error);
    if (good && whole) {
        const bool batched = !sqlite3_get_autocommit(((Store *)store)->connection);
        store_batch_reads(store, true);
        good = load_trees(store, world, SQL_GET_ENTITY, id, error);
        store_batch_reads(store, batched);
    } else if (good) {
        good = database_query(store, SQL_GET_ENTITY, read_entity, &loading, error, "e", id) &&
               database_query(store, SQL_GET_NOTES, read_entity, &loading, error, "e", id);
    }
    arrfree(loading.holders);

    return good;
}

static bool read_slot(sqlite3_stmt *row, void *context, Error *error) {
    Account *account = context;
    const int role = text_index(role_names, database_text(row, 3));
    if (role < 0 || account->slot_count == ACCOUNT_CHARACTER_LIMIT) {
        return error_set(error, DAMAGED "the account of %s makes no sense", database_text(row, 0));
    }
    CharacterSlot *slot = &account->slots[account->slot_count++];
    copy_column(slot->name.text, sizeof slot->name.text, row, 0);
    slot->character = (EntityId)sqlite3_column_int64(row, 1);
    copy_column(account->password.text, sizeof account->password.text, row, 2);
    account->role = (Role)role;
    return true;
}

static bool read_account(void *store, const char *name, Account *account, Error *error) {
    return guard_files(store, error) &&
           database_query(store, SQL_GET_ACCOUNT, read_slot, account, error, "t", name);
}

static bool read_report(sqlite3_stmt *row, void *context, Error *error) {
    (void)error;
    const ReportQuery *query = context;
    query->read(&(Report){database_text(row, 0), database_text(row, 1), database_text(row, 2),
                          database_text(row, 3), sqlite3_column_int64(row, 4),
                          sqlite3_column_int64(row, 5)},
                query->context);
    return true;
}

static bool read_reports(void *store, const ReportQuery *query, Error *error) {
    enum { SEARCHED_AT_ONCE = 2000 };
    ReportQuery own = *query;
    int64_t least = own.number;
    const int64_t before = own.number ? MIN(own.number, INT64_MAX - 1) + 1 : *own.before;
    if (!own.number) {
        if (!database_query(store, SQL_GET_REPORT_BACK, database_read_integer, &least, error, "tii",
                            own.log, before, (int64_t)SEARCHED_AT_ONCE)) {
            return false;
        }
        *own.before = least;
    }
    return database_query(store, SQL_GET_REPORTS, read_report, &own, error, "tiittii", own.log,
                          least, before, own.with, own.kind, (int64_t)own.closed, own.most);
}

static bool count_row(sqlite3_stmt *row, void *context, Error *error) {
    (void)error;
    const Loading *loading = context;
    Record record = database_record(row);
    Arena texts = {0};
    renames_apply(loading->store, database_written(row), &record, &texts);
    if (record.definition) {
        census_note_stored(loading->world, record.id,
                           content_stored_slot(loading->world->content, kind_named(record.kind),
                                               record.definition));
    }
    arena_free(&texts);
    return true;
}

static bool read_census(void *store, World *world, Error *error) {
    return renames_read(store, error) && database_query(store, SQL_GET_THINGS, count_row,
                                                        &(Loading){store, world, NULL}, error, "");
}

static bool read_staff(void *store, json_t *roles, Error *error) {
    return database_query(store, SQL_GET_STAFF, add_entry, roles, error, "");
}

Archive store_archive(Store *store) {
    return (Archive){store,        read_account, likenesses_read, read_tree,
                     read_reports, read_entry,   read_ladder,     read_range,
                     history_read, read_census,  read_staff};
}

bool store_has_owner(Store *store, bool *has_owner, Error *error) {
    int64_t found = 0;
    const bool read =
        database_query(store, SQL_GET_OWNER, database_read_integer, &found, error, "");
    *has_owner = found != 0;
    return read;
}
