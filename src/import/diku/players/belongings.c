// The objects that players have saved.
#include "base/text.h"
#include "players.h"

#include <inttypes.h>
#include <string.h>

Belonging belonging_begin(Roster *roster, Vnum vnum) {
    Belonging belonging = {vnum >= 0 ? diku_record(roster->diku, RECORD_OBJECT, vnum) : NULL,
                           .vnum = vnum, .place = -1, .count = 1};
    if (belonging.original) {
        belonging.copy = *belonging.original;
        belonging.copy.applies = NULL;
        EACH_IN (apply, belonging.original->applies) {
            arrput(belonging.copy.applies, *apply);
        }
    }
    return belonging;
}

void belonging_set_values(Belonging *belonging, const Row *row) {
    for (size_t i = 0; i < VALUE_COUNT && i < row->count; i++) {
        belonging->copy.values[i] = row_number(row, i);
    }
}

// What has been used up is an item's condition, and no change to its definition. Saved spells have
// numbers that only the old server knew, unless they are named.
static void take_condition(Belonging *belonging, json_t *entry) {
    const OldObject *original = belonging->original;
    OldObject *copy = &belonging->copy;
    const Dialect dialect = original->record.dialect;
    if (original->type == OBJECT_LIGHT && copy->values[2] >= 0) {
        put(entry, "hours_burnt", json_integer(MAX(original->values[2] - copy->values[2], 0)));
    } else if (original->type == OBJECT_WAND || original->type == OBJECT_STAFF) {
        put(entry, "charges_used",
            json_integer(MAX(
                original->values[dialect_goes_by_level(dialect) ? 1 : 2] - copy->values[2], 0)));
    }
    const bool magic = original->type == OBJECT_POTION || original->type == OBJECT_SCROLL ||
                       original->type == OBJECT_PILL;
    for (size_t i = 0; i < VALUE_COUNT; i++) {
        const bool own = original->type == OBJECT_ARMOUR ||
                         (original->type == OBJECT_WEAPON && (i == 1 || i == 2 || i == 4)) ||
                         (magic && (i == 0 || dialect_is_circle(dialect)));
        if (!own) {
            copy->values[i] = original->values[i];
        }
    }
    copy->level = MIN(copy->level, original->level);
}

static const char *slot_of(const Roster *roster, int64_t place) {
    enum { SHARED = 18 };
    static const char *const smaugs[] = {NULL,   "ears", "eyes",  "missile",
                                         "back", "face", "ankle", "ankle_2"};
    if (place < SHARED) {
        return slot_numbered(roster->diku, place);
    }
    if (roster->file.dialect == DIALECT_SMAUG && place - SHARED < (int64_t)COUNT_OF(smaugs)) {
        return smaugs[place - SHARED];
    }
    return roster->file.dialect == DIALECT_ROM && place == SHARED ? "float" : NULL;
}

json_t *belonging_finish(Roster *roster, Belonging *belonging, const char *whose) {
    json_t *entry = NULL;
    if (belonging->original) {
        entry = json_object();
        take_condition(belonging, entry);
        put(entry, "item", object_variation(belonging->original, &belonging->copy));
        put(entry, "slot", json_string(slot_of(roster, belonging->place)));
    } else {
        lose_example(roster->diku->elsewhere, "players' things whose object is in no area",
                     "#%" PRId64 " of %.*s", belonging->vnum, CLIPPED(whose, 30));
    }
    arrfree(belonging->copy.applies);
    return entry;
}

json_t *house_begin(Roster *roster, OldRoom *room, const char *names) {
    json_t *words = prose_key(&roster->file, names);
    const char *plain = json_string_value(words);
    json_decref(room->keepers);
    room->keepers = json_stringn(plain, strcspn(plain, "'\\"));
    json_decref(words);
    json_t *house =
        json_pack("{so sO}", "room", record_id(&room->record), "keepers", room->keepers);
    json_array_append_new(list_in(roster->all, "houses"), house);
    return house;
}
