// Converting objects to items.
#include "items.h"

#include "base/text.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_VALUES = 1000 };

static json_t *slots_of(OldObject *object) {
    static const char *const places[] = {"",      "finger", "finger", "neck",  "neck",  "body",
                                         "head",  "legs",   "feet",   "hands", "arms",  "shield",
                                         "about", "waist",  "wrist",  "wrist", "wield", "hold"};
    static const char *const smaugs[] = {"ears", "eyes", "missile", "back", "face", "ankle"};
    Record *record = &object->record;
    const bool family_rules = has_family_rules(record->file);
    json_t *worn = json_array();
    for (size_t place = 0; place < COUNT_OF(places); place++) {
        const char *slot = slot_numbered(record->file->diku, (int64_t)place);
        const bool fits = place == 0 ? object->type == OBJECT_LIGHT
                                     : flag_take(record, FLAGS_WEAR, places[place]);
        if (fits && !strchr(slot, '2')) {
            append_once(worn, slot);
        }
    }
    const char *family = family_rules ? diku_family(record->file->diku) : "";
    EACH_OF (slot, smaugs, COUNT_OF(smaugs)) {
        if (text_equal(family, "smaug") && flag_take(record, FLAGS_WEAR, *slot)) {
            append_once(worn, *slot);
        }
    }
    if (text_equal(family, "rom") && flag_take(record, FLAGS_WEAR, "float")) {
        append_once(worn, "float");
    }
    if (!family_rules && flag_has(record, FLAGS_WEAR, "neck")) {
        lose(record->file, "the second slot for what is worn around the neck, which --game has");
    }

    return worn;
}

// Less is better for armour and saving throws.
static void add_applies(const Item *item) {
    static const struct {
        const char *stat;
        int factor;
    } applies[] = {[1] = {"str", 1},      [2] = {"dex", 1},      [3] = {"int", 1},
                   [4] = {"wis", 1},      [5] = {"con", 1},      [12] = {"spirit", 1},
                   [13] = {"health", 1},  [14] = {"stamina", 1}, [17] = {"physical_defence", -1},
                   [18] = {"hitroll", 1}, [19] = {"damroll", 1}, [20] = {"saves", -1},
                   [21] = {"saves", -1},  [22] = {"saves", -1},  [23] = {"saves", -1},
                   [24] = {"saves", -1}};
    EACH_IN (apply, item->old->applies) {
        if (apply->where >= 0 && (size_t)apply->where < COUNT_OF(applies) &&
            applies[apply->where].stat) {
            add_bonus(item, applies[apply->where].stat,
                      apply->amount * applies[apply->where].factor);
        } else if (apply->where != 0 && apply->amount != 0) {
            lose_number(
                item->file,
                "items' bonuses to age, charisma, skills and the like, which are kept as notes",
                item->old->record.vnum);
            diku_note(item->file, &item->old->record, "left out",
                      diku_printf(item->file->diku, "apply %" PRId64 " by %" PRId64, apply->where,
                                  apply->amount));
        }
    }
}

// Returns the game's classes, or alignments, that no "anti" flag names; NULL if none does.
static json_t *allowed_among(Record *record, const char *const *ids, size_t count) {
    json_t *allowed = json_array();
    EACH_OF (id, ids, count) {
        const char *flag =
            diku_printf(record->file->diku, "anti%s", text_equal(*id, "magic_user") ? "mage" : *id);
        append_if(allowed, !flag_take(record, FLAGS_OWN, flag), *id);
    }
    if (json_array_size(allowed) == count) {
        json_array_clear(allowed);
    } else if (json_array_size(allowed) == 0) {
        lose_number(record->file, "limits that keep an item from everyone", record->vnum);
    }
    return allowed;
}

static void add_limits(const Item *item) {
    static const char *const alignments[] = {"good", "neutral", "evil"};
    static const char *const flags[][2] = {{"invis", "invisible"},    {"magic", "magic"},
                                           {"nodrop", "no_drop"},     {"noremove", "no_remove"},
                                           {"nolocate", "no_locate"}, {"hidden|buried", "hidden"}};
    Record *record = &item->old->record;
    const char **classes = NULL;
    EACH_IN (class, content_all(item->file->diku->target.content, KIND_CLASS)) {
        arrput(classes, (*class)->id);
    }
    put(item->source, "level",
        json_integer(item->old->level > 1 ? MIN(item->old->level, STAT_LIMIT) : 0));
    put(item->source, "classes", allowed_among(record, classes, arrlenu(classes)));
    put(item->source, "alignments", allowed_among(record, alignments, COUNT_OF(alignments)));
    arrfree(classes);
    if (!flag_take(record, FLAGS_WEAR, "take")) {
        source_add_word(item->source, "flags", "fixed");
    }
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        if (flag_take(record, FLAGS_OWN, flags[i][0])) {
            source_add_word(item->source, "flags", flags[i][1]);
        }
    }
    if (dialect_is_circle(record->dialect) && flag_has(record, FLAGS_OWN, "nodrop")) {
        source_add_word(item->source, "flags", "no_remove");
    }
    if (flag_take(record, FLAGS_AFFECT, "waterwalk")) {
        source_add_word(item->source, "passes", "swimming");
    }
    flag_take(record, FLAGS_OWN, "inventory|nopurge"); // what the server notes for itself
}

// `look` finds an item before its details, so a detail that goes by its name is its description.
static void take_description(const Item *item) {
    if (record_is_board(&item->old->record)) {
        return;
    }
    const json_t *keywords = json_object_get(item->source, "keywords");
    EACH_IN (extra, item->old->record.extras) {
        json_t *key = prose_key(item->file, extra->name);
        for (size_t i = 0; i < json_array_size(keywords); i++) {
            const char *keyword = json_string_value(json_array_get(keywords, i));
            if (text_has_word(json_string_value(key), keyword) &&
                !json_object_get(item->source, "description")) {
                put(item->source, "description", prose_text(item->file, extra->text));
                break;
            }
        }
        json_decref(key);
    }
}

// Merc and SMAUG give an object its level from whoever comes with it, and its dice and armour from
// that. SMAUG does so only where the file has 0.
static void fill_from_level(OldObject *old) {
    enum { IN_A_SHOP = 10 };
    const bool merc = old->record.dialect == DIALECT_MERC;
    const bool placed = old->holder_level > 0 || old->sold;
    const bool is_gear = old->type == OBJECT_WEAPON || old->type == OBJECT_ARMOUR;
    if (old->level == 0 && old->holder_level > 0) {
        old->level = old->holder_level - 2;
    } else if (old->level == 0 && old->sold && is_gear) {
        old->level = IN_A_SHOP;
    }
    const int64_t level = clamp(old->level, 0, 1000);
    if (old->type == OBJECT_WEAPON &&
        ((merc && placed) || old->values[1] == 0 || old->values[2] == 0)) {
        old->values[1] = level / 4 + 2;
        old->values[2] = 3 * level / 4 + 6;
    } else if (old->type == OBJECT_WEAPON && !merc) {
        old->values[2] *= old->values[1];
    }
    if (old->type == OBJECT_ARMOUR && ((merc && placed) || old->values[0] == 0)) {
        old->values[0] = level / 4 + 2;
    }
    if (merc && old->cost <= 0) {
        old->cost = 10 * MAX(level * level, 1);
    }
    if (old->type == OBJECT_MONEY && (!merc || old->values[0] <= 0)) {
        old->values[0] = MAX(old->cost, 1);
    }
}

void objects_fill_in(DikuWorld *diku) {
    EACH_IN (zone, diku->zones) {
        EACH_RECORD(record, *zone, RECORD_OBJECT) {
            OldObject *object = record;
            if (dialect_goes_by_level(object->record.dialect)) {
                fill_from_level(object);
            }
        }
    }
}

// Returns the fields that one copy of an object can have of its own.
static json_t *own_fields(OldObject *old) {
    static const char *const fields[] = {"name",   "keywords", "ground",       "stats",
                                         "attack", "actions",  "effectiveness"};
    OldFile *file = old->record.file;
    OldFile uncounted = *file;
    OldObject copy = *old;
    uncounted.losses = json_object();
    copy.record.file = &uncounted;
    copy.record.notes = NULL;
    copy.record.flags = NULL;
    EACH_IN (flag, old->record.flags) {
        arrput(copy.record.flags, *flag);
    }
    const Item item = {&copy, &uncounted, copy.values, copy.record.dialect == DIALECT_ROM,
                       source_begin(&copy.record, "something")};
    if (copy.type != OBJECT_DRINK && copy.type != OBJECT_FOUNTAIN) {
        add_type_fields(&item);
    }
    add_applies(&item);
    json_t *own = json_pack("{sI}", "level", (json_int_t)clamp(copy.level, 0, STAT_LIMIT));
    EACH_OF (field, fields, COUNT_OF(fields)) {
        json_object_set(own, *field, json_object_get(item.source, *field));
    }
    json_decref(item.source);
    json_decref(uncounted.losses);
    arrfree(copy.record.flags);
    arrfree(copy.record.notes);
    return own;
}

json_t *object_variation(OldObject *original, OldObject *copy) {
    json_t *usual = own_fields(original);
    json_t *source = own_fields(copy);
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(json_object_get(usual, "stats"), key, value) {
        if (!json_object_get(object_in(source, "stats"), key)) {
            json_object_set_new(object_in(source, "stats"), key, json_integer(0));
        }
    }
    json_object_foreach(usual, key, value) {
        if (json_equal(value, json_object_get(source, key))) {
            json_object_del(source, key);
        }
    }
    json_decref(usual);
    const Vnum vnum = original->record.vnum;
    const char *id = diku_printf(original->record.file->diku, "%" PRId64, vnum);
    if (json_object_size(source) > 0) {
        json_object_set_new(source, "extends", json_string(id));
        if (!original->variations) {
            original->variations = json_object();
        }
        id = diku_printf(original->record.file->diku, "%" PRId64 "_%zu", vnum,
                         json_object_size(original->variations) + 1);
        json_object_foreach(original->variations, key, value) {
            if (json_equal(value, source)) {
                id = key;
            }
        }
        if (!json_object_get(original->variations, id)) {
            json_object_set(original->variations, id, source);
        }
    }
    json_decref(source);
    return json_sprintf("%s:%s", original->record.file->zone->id, id);
}

// Triggers can ask for an object's values, so each area has a library of those.
static void keep_values(const OldObject *old) {
    json_t *library = object_in(object_in(old->record.file->zone->area, "libraries"), "values");
    if (json_object_size(library) == 0) {
        json_object_update_new(library,
                               json_pack("{s[ss] ss}", "code", "return {", "}", "description",
                                         "What triggers read as val0 to val3, by item."));
    }
    json_t *code = json_object_get(library, "code");
    json_array_insert_new(code, json_array_size(code) - 1,
                          json_sprintf("  [%" PRId64 "] = '%" PRId64 " %" PRId64 " %" PRId64
                                       " %" PRId64 "',",
                                       old->record.vnum, old->values[0], old->values[1],
                                       old->values[2], old->values[3]));
}

json_t *convert_object(void *record) {
    OldObject *old = record;
    const bool circle = dialect_is_circle(old->record.dialect);
    if (old->type != OBJECT_NOTE && *old->record.description) {
        lose_number(old->record.file,
                    "the messages that items give when used, which are kept as notes",
                    old->record.vnum);
        diku_note(old->record.file, &old->record, "message when used", old->record.description);
        old->record.description = "";
    }
    if (circle && old->record.file->diku->reads_values &&
        (old->values[0] || old->values[1] || old->values[2] || old->values[3]) &&
        id_table_count(&old->record.file->zone->records[RECORD_OBJECT]) <= MOST_VALUES) {
        keep_values(old);
    }
    json_t *source = source_begin(&old->record, "something");
    const Item item = {old, old->record.file, old->values, old->record.dialect == DIALECT_ROM,
                       source};
    take_description(&item);
    put(source, "type", json_string(type_id(old->type)));
    json_object_set_new(source, "weight", json_integer(clamp(old->pounds, 0, WEIGHT_MOST)));
    put(source, "price", old->type == OBJECT_MONEY ? NULL : coins(item.file->diku, old->cost));

    // Armour and weapons would inherit a slot, so even an empty list is written.
    if (old->type == OBJECT_ARMOUR || old->type == OBJECT_WEAPON) {
        json_object_set_new(source, "worn", slots_of(old));
    } else {
        put(source, "worn", slots_of(old));
    }
    add_type_fields(&item);
    add_applies(&item);
    add_limits(&item);
    add_traits(&old->record, "grants", source);
    source_finish(&old->record, RECORD_OBJECT, source);
    json_object_update(object_in(item.file->zone->area, "items"), old->variations);
    return source;
}
