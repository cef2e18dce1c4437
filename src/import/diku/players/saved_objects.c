// The objects that players have saved.
#include "base/text.h"
#include "players.h"

#include <inttypes.h>
#include <string.h>

SavedObject saved_object_begin(Pfiles *pfiles, Vnum vnum) {
    SavedObject saved = {vnum >= 0 ? diku_record(pfiles->diku, RECORD_OBJECT, vnum) : NULL,
                         .vnum = vnum, .place = -1, .count = 1};
    if (saved.original) {
        saved.copy = *saved.original;
        saved.copy.applies = NULL;
        EACH_IN (apply, saved.original->applies) {
            arrput(saved.copy.applies, *apply);
        }
    }
    return saved;
}

void saved_object_set_values(SavedObject *saved, const Row *row) {
    for (size_t i = 0; i < VALUE_COUNT && i < row->count; i++) {
        saved->copy.values[i] = row_number(row, i);
    }
}

// What has been used up is an item's condition, and no change to its definition. Saved spells have
// numbers that only the old server knew, unless they are named.
static void take_condition(SavedObject *saved, json_t *entry) {
    const OldObject *original = saved->original;
    OldObject *copy = &saved->copy;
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

static const char *slot_of(const Pfiles *pfiles, int64_t place) {
    enum { SHARED = 18 };
    static const char *const smaugs[] = {NULL,   "ears", "eyes",  "missile",
                                         "back", "face", "ankle", "ankle_2"};
    if (place < SHARED) {
        return slot_numbered(pfiles->diku, place);
    }
    if (pfiles->file.dialect == DIALECT_SMAUG && place - SHARED < (int64_t)COUNT_OF(smaugs)) {
        return smaugs[place - SHARED];
    }
    return pfiles->file.dialect == DIALECT_ROM && place == SHARED ? "float" : NULL;
}

json_t *saved_object_finish(Pfiles *pfiles, SavedObject *saved, const char *whose) {
    json_t *entry = NULL;
    if (saved->original) {
        entry = json_object();
        take_condition(saved, entry);
        put(entry, "item", object_variation(saved->original, &saved->copy));
        put(entry, "slot", json_string(slot_of(pfiles, saved->place)));
    } else {
        lose_example(pfiles->diku->elsewhere, "players' things whose object is in no area",
                     "#%" PRId64 " of %.*s", saved->vnum, CLIPPED(whose, 30));
    }
    arrfree(saved->copy.applies);
    return entry;
}

json_t *house_begin(Pfiles *pfiles, OldRoom *room, const char *names) {
    json_t *words = prose_key(&pfiles->file, names);
    const char *plain = json_string_value(words);
    json_decref(room->keepers);
    room->keepers = json_stringn(plain, strcspn(plain, "'\\"));
    json_decref(words);
    json_t *house =
        json_pack("{so sO}", "room", record_id(&room->record), "keepers", room->keepers);
    json_array_append_new(list_in(pfiles->all, "houses"), house);
    return house;
}
