#include "rules/beings/deletion.h"

#include "base/log.h"
#include "features/feature.h"
#include "world/beings/being.h"

#include <inttypes.h>
#include <string.h>

const Register deleted_register = {"deleted", true};

// Takes the value.
static void put(World *world, EntityId id, json_t *value) {
    char key[sizeof "18446744073709551615"];
    snprintf(key, sizeof key, "%" PRIu64, id);
    registry_put(world, &deleted_register, key, value);
}

static int earliest_first(const void *one, const void *other) {
    const Deletion *a = one;
    const Deletion *b = other;
    return a->at != b->at ? (a->at > b->at) - (a->at < b->at) : (a->id > b->id) - (a->id < b->id);
}

Deletion *deletions_list(const World *world) {
    Deletion *deletions = NULL;
    const char *key = NULL;
    json_t *entry = NULL;
    json_object_foreach(registry_entries(world, &deleted_register), key, entry) {
        Deletion deletion = {.id = strtoull(key, NULL, 10)};
        json_int_t at = 0;
        if (json_unpack(entry, "[ssiI]", &deletion.name, &deletion.account, &deletion.level, &at) ==
            0) {
            deletion.at = at;
            arrput(deletions, deletion);
        }
    }
    ARRAY_SORT(deletions, earliest_first);
    return deletions;
}

static void destroy(World *world, const Deletion *deletion) {
    Error error;
    if (entity_find(world, deletion->id)) {
        return;
    }
    if (!character_destroy(world, deletion->id, &error)) {
        log_write(LOG_ERROR, "cannot clear away the deleted %s: %s", deletion->name, error.text);
        return;
    }
    put(world, deletion->id, NULL);
}

void deletion_begin(World *world, Entity *character) {
    const char *account = character->being.character->account->slots[0].name.text;
    Deletion *deletions = deletions_list(world);
    const Deletion *least = NULL;
    int count = 0;
    EACH_IN (deletion, deletions) {
        const bool same = strcmp(deletion->account, account) == 0;
        count += same;
        if (same && (!least || deletion->level < least->level)) {
            least = deletion;
        }
    }
    if (least && count >= DELETIONS_PER_ACCOUNT) {
        destroy(world, least);
    }
    arrfree(deletions);
    FEATURES_CALL(deleting, world, character);
    put(world, character->id,
        json_pack("[ssiI]", entity_name(character), account,
                  being_stat(world, character, STAT_LEVEL), (json_int_t)world->now));
    character_disown(world, character);
}

bool deletion_undo(World *world, const Deletion *deletion, const Name *name, Error *error) {
    Name owner;
    Account *account = NULL;
    if (entity_find(world, deletion->id)) {
        return error_sentence(error, "That one has only just left. Try again.");
    }
    if (!name_parse(deletion->account, &owner, error) ||
        !account_open(world, &owner, &account, error)) {
        return false;
    }
    if (!account) {
        return error_sentence(error, "Its account is gone.");
    }
    const bool done = account_claim_name(world, account, name, deletion->id, error);
    if (done) {
        put(world, deletion->id, NULL);
    }
    account_close(world, account);
    return done;
}

void deletion_expire(World *world) {
    Deletion *deletions = deletions_list(world);
    if (deletions && deletions[0].at + SECONDS(DELETION_DAYS * 24 * 60 * 60) <= world->now) {
        destroy(world, &deletions[0]);
    }
    arrfree(deletions);
}
