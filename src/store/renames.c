// Bringing stored entities up to date with renamed definitions. A rename could touch every row, so
// it is only noted. Each row has the number of the commit that wrote it, and is respelt as it is
// read if a later commit renamed something. Meanwhile each commit sweeps a few rows, and a rename
// is forgotten once a whole sweep has followed it.
#include "database.h"

#include <string.h>

enum { ROWS_SWEPT_AT_ONCE = 500 };

void renames_free(Renames *renames) {
    arrfree(renames->pending);
    arena_free(&renames->keys);
}

static bool read_rename(sqlite3_stmt *row, void *context, Error *error) {
    Renames *renames = context;
    const KeySwap swap = {kind_named(database_text(row, 1)),
                          arena_copy_text(&renames->keys, database_text(row, 2)),
                          arena_copy_text(&renames->keys, database_text(row, 3))};
    if (!swap.kind) {
        return error_set(error, DAMAGED "a rename makes no sense");
    }
    arrput(renames->pending, ((Rename){sqlite3_column_int64(row, 0), swap}));
    return true;
}

bool renames_read(Store *store, Error *error) {
    if (store->renames.current) {
        return true;
    }
    renames_free(&store->renames);
    store->renames.current =
        database_query(store, SQL_GET_PENDING_RENAMES, read_rename, &store->renames, error, "");
    return store->renames.current;
}

static bool mentions(const char *text, const KeySwap *swap) {
    return text && (strstr(text, swap->one) || strstr(text, swap->other));
}

bool renames_apply(const Store *store, int64_t written, Record *record, Arena *texts) {
    bool changed = false;
    EACH_IN (rename, store->renames.pending) {
        const KeySwap *swap = &rename->swap;
        if (rename->commit <= written) {
            continue;
        }
        if (mentions(record->definition, swap)) {
            Buffer key = {0};
            record->definition = arena_copy_text(
                texts, key_swap_apply(swap, kind_named(record->kind), record->definition, &key));
            buffer_free(&key);
            changed = true;
        }
        if (mentions(record->state, swap)) {
            char *state = record_swap_keys(record, swap);
            record->state = arena_copy_text(texts, state);
            free(state);
            changed = true;
        }
    }
    return changed;
}

static bool sweep_row(sqlite3_stmt *row, void *context, Error *error) {
    Store *store = context;
    Arena texts = {0};
    Record record = database_record(row);
    store->renames.swept_to = record.id;
    const bool good = !renames_apply(store, database_written(row), &record, &texts) ||
                      database_run(store, SQL_RESPELL_ENTITY, error, "ttie", record.definition,
                                   record.state, store->stored.commits + 1, record.id);
    arena_free(&texts);
    return good;
}

static bool sweep(Store *store, Error *error) {
    Renames *renames = &store->renames;
    const EntityId from = renames->swept_to;
    if (from == 0) {
        renames->sweep_began = store->stored.commits + 1;
    }
    if (!database_query(store, SQL_GET_ENTITIES_AFTER, sweep_row, store, error, "ii", (int64_t)from,
                        (int64_t)ROWS_SWEPT_AT_ONCE)) {
        return false;
    }
    if (renames->swept_to > from) {
        return true;
    }
    renames->swept_to = 0;
    renames->current = false;
    return database_run(store, SQL_DELETE_RENAMES, error, "i", renames->sweep_began);
}

bool renames_write(Store *store, const Content *content, Error *error) {
    EACH_IN (swap, content->key_swaps) {
        store->renames.current = false;
        if (!database_run(store, SQL_PUT_RENAME, error, "ittt", store->stored.commits + 1,
                          swap->kind->name, swap->one, swap->other)) {
            return false;
        }
    }
    return renames_read(store, error) && (!store->renames.pending || sweep(store, error));
}

void renames_roll_back(Store *store) {
    store->renames.current = false;
    store->renames.swept_to = 0;
}
