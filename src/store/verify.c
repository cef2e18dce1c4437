// Finding damage. A start must not grow with the characters who are not playing, so a large file is
// verified by a thread with a connection of its own, while the game is served.
#include "base/log.h"
#include "base/text.h"
#include "database.h"

#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

enum { SMALL_FILE_BYTES = 8 * 1024 * 1024, STEPS_BETWEEN_CHECKS = 1000 };

typedef struct Verifier {
    pthread_t thread;
    const char *path;
    atomic_bool cancelled;
    atomic_bool finished; // and then the last two may be read
    bool sound;
    Error error;
} Verifier;

static bool read_verdict(sqlite3_stmt *row, void *context, Error *error) {
    (void)context;
    const char *verdict = database_text(row, 0);
    if (verdict && strcmp(verdict, "ok") == 0) {
        return true;
    }
    const char *detail = verdict ? strrchr(verdict, '\n') : NULL;
    return error_set(error, DAMAGED "%s", detail ? detail + 1 : verdict);
}

bool database_verify(Store *store, bool thorough, Error *error) {
    return database_execute(store, thorough ? "PRAGMA integrity_check(1)" : "PRAGMA quick_check(1)",
                            read_verdict, NULL, error) &&
           database_execute(store,
                            "SELECT 'the holder of entity ' || id || ' is missing' FROM entities"
                            " WHERE holder NOT IN (SELECT id FROM entities)",
                            read_verdict, NULL, error);
}

bool store_verify(Store *store, Error *error) {
    return database_verify(store, false, error);
}

bool verify_if_small(Store *store, Error *error) {
    struct stat status;
    store->unverified = fstat(store->lock, &status) == 0 && status.st_size > SMALL_FILE_BYTES;
    return store->unverified || store_verify(store, error);
}

static int is_cancelled(void *verifier) {
    return ((Verifier *)verifier)->cancelled;
}

static void *run_verifier(void *context) {
    Verifier *verifier = context;
    Store reader = STORE_CLOSED;
    if (database_peek(&reader, verifier->path, &verifier->error)) {
        sqlite3_progress_handler(reader.connection, STEPS_BETWEEN_CHECKS, is_cancelled, verifier);
        verifier->sound = store_verify(&reader, &verifier->error);
    }
    database_release(&reader);
    verifier->finished = true;
    return NULL;
}

void verify_cancel(Store *store) {
    if (store->verifier) {
        store->verifier->cancelled = true;
        pthread_join(store->verifier->thread, NULL);
        free(store->verifier);
        store->verifier = NULL;
    }
}

static void take_verdict(Store *store) {
    const Verifier *verifier = store->verifier;
    if (verifier->sound) {
        log_write(LOG_INFO, "the database is checked, and is sound");
    } else if (text_starts_with(verifier->error.text, DAMAGED)) {
        error_set(&store->damage, "%s; stop the server, and restore a backup",
                  verifier->error.text);
    } else {
        log_write(LOG_WARNING, "the database could not be checked: %s", verifier->error.text);
    }
    store->unverified = false;
    verify_cancel(store);
}

bool verify_in_background(Store *store, Error *error) {
    if (store->verifier && store->verifier->finished) {
        take_verdict(store);
    } else if (!store->verifier && store->unverified) {
        store->verifier = memory_allocate(sizeof *store->verifier);
        store->verifier->path = store->path;
        if (pthread_create(&store->verifier->thread, NULL, run_verifier, store->verifier) != 0) {
            free(store->verifier);
            store->verifier = NULL;
        }
    }
    if (*store->damage.text) {
        *error = store->damage;
        return false;
    }
    return true;
}
