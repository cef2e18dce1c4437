// Writes all that a pass has changed, in one transaction.
#include "database.h"
#include "world/beings/account.h"
#include "world/storage/report.h"

static bool write_definition(Store *store, const Definition *definition, Error *error) {
    const char *kind = definition->kind->name;
    const Revision *revision = &definition->revision;
    if (!revision->source && !revision->file) {
        return database_run(store, SQL_DELETE_DEFINITION, error, "tt", kind, definition->key);
    }
    return database_run(store, SQL_PUT_DEFINITION, error, "ttttti", kind, definition->key,
                        revision->source, revision->base.hex,
                        revision->file ? revision->file->name : NULL, (int64_t)revision->position);
}

static bool write_files(Store *store, const Content *content, Error *error) {
    bool good = database_run(store, SQL_DELETE_FILES, error, "");
    EACH_OF (entry, content->files.entries, table_count(&content->files)) {
        const SourceFile *file = entry->value;
        if (good && *file->digest.hex) {
            good = database_run(store, SQL_PUT_FILE, error, "tt", file->name, file->digest.hex);
        }
    }
    return good;
}

static bool write_content(Store *store, const Content *content, Error *error) {
    EACH_IN (definition, content->changed) {
        if (!write_definition(store, *definition, error)) {
            return false;
        }
    }
    return !content->files_changed || write_files(store, content, error);
}

static bool write_entity(Store *store, const Entity *entity, Buffer *scratch, Error *error) {
    if (entity->destroyed) {
        return database_run(store, SQL_DELETE_ENTITY, error, "e", entity->id);
    }
    const Record record = record_of(entity, scratch);
    return database_run(store, SQL_PUT_ENTITY, error, "etteiti", record.id, record.kind,
                        record.definition, record.holder, record.position, record.state,
                        store->stored.commits + 1);
}

static bool write_account(Store *store, const Account *account, Error *error) {
    const char *name = account->slots[0].name.text;
    bool good = database_run(store, SQL_PUT_ACCOUNT, error, "ttt", name, account->password.text,
                             role_names[account->role]);
    for (size_t i = 0; good && i < account->slot_count; i++) {
        const CharacterSlot *slot = &account->slots[i];
        good = database_run(store, SQL_PUT_PERSONA, error, "ttie", slot->name.text, name,
                            (int64_t)i, slot->character) &&
               database_run(store, SQL_PUT_LIKENESS, error, "t", slot->name.text);
    }
    return good;
}

static bool write_world(Store *store, const World *world, Error *error) {
    Buffer scratch = {0};
    bool good = database_run(store, SQL_PUT_WORLD, error, "eiii", world->next_id,
                             store->stored.commits + 1, world->now, world->ahead);
    EACH_IN (entity, world->marked) {
        good = good && write_entity(store, *entity, &scratch, error);
    }
    EACH_IN (account, world->pending_accounts) {
        if (good && (*account)->changed) {
            good = write_account(store, *account, error);
        }
    }
    EACH_IN (report, world->reports) {
        good = good && database_run(store, SQL_PUT_REPORT, error, "tttti", report->kind,
                                    report->author, report->room, report->text, report->at);
    }
    EACH_IN (each, world->registry_changes) {
        good = good &&
               database_run(store, each->value ? SQL_PUT_REGISTRY : SQL_DELETE_REGISTRY, error,
                            each->value ? "ttt" : "tt", each->in->name, each->key, each->value);
    }
    buffer_free(&scratch);
    return good;
}

bool store_has_work(const World *world) {
    EACH_IN (account, world->pending_accounts) {
        if ((*account)->changed) {
            return true;
        }
    }
    return arrlenu(world->marked) > 0 || world->reports || world->registry_changes ||
           world->content->changed || world->content->files_changed;
}

// The order matters: see history_write and renames_write.
static bool write_transaction(Store *store, const World *world, Error *error) {
    const bool committed = database_run(store, SQL_BEGIN, error, "") &&
                           history_write(store, world->content, world_date(world), error) &&
                           renames_write(store, world->content, error) &&
                           write_content(store, world->content, error) &&
                           write_world(store, world, error) &&
                           database_run(store, SQL_COMMIT, error, "");
    store->failure = committed ? SQLITE_OK : sqlite3_errcode(store->connection);
    if (committed) {
        store->stored.commits++;
        store->committed_at = world->now;
    } else {
        renames_roll_back(store);
    }
    if (!sqlite3_get_autocommit(store->connection)) {
        sqlite3_exec(store->connection, "ROLLBACK", NULL, NULL, NULL);
    }
    database_note_file(store, PART_LOG);
    store->unconfirmed = true;
    return committed;
}

// What has taken up the room may be the log, which a checkpoint empties. So there is one before any
// commit is tried again, which for a full disk is at once.
bool store_commit(Store *store, const World *world, Error *error) {
    if (!guard_files(store, error)) {
        return false;
    }
    if (store->failure != SQLITE_OK) {
        store_checkpoint(store);
    }
    if (write_transaction(store, world, error)) {
        return true;
    }
    return store->failure == SQLITE_FULL && store_checkpoint(store) &&
           write_transaction(store, world, error);
}
