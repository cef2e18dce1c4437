// What the JSON sources of rooms, mobiles and items have in common.
#include "base/text.h"
#include "convert.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

enum { EXTRAS_LIMIT = 1000, COINS_LIMIT = 1000000000 };

void put(json_t *object, const char *name, json_t *value) {
    if (json_is_true(value) || json_integer_value(value) != 0 || json_string_length(value) > 0 ||
        json_array_size(value) > 0 || json_object_size(value) > 0) {
        json_object_set(object, name, value);
    }
    json_decref(value);
}

void append_if(json_t *list, bool wanted, const char *word) {
    if (wanted) {
        json_array_append_new(list, json_string(word));
    }
}

json_t *list_in(json_t *object, const char *name) {
    if (!json_object_get(object, name)) {
        json_object_set_new(object, name, json_array());
    }
    return json_object_get(object, name);
}

json_t *object_in(json_t *object, const char *name) {
    if (!json_object_get(object, name)) {
        json_object_set_new(object, name, json_object());
    }
    return json_object_get(object, name);
}

const char *coin_name(const DikuWorld *diku) {
    if (!diku->target.family_rules) {
        return "bronze";
    }
    return diku_game_has(diku, KIND_CURRENCY, "silver") ? "silver" : "gold";
}

json_t *coins(const DikuWorld *diku, int64_t amount) {
    enum { RATE = 100 };
    const char *small = coin_name(diku);
    const char *large = diku->target.family_rules ? "gold" : "silver";
    const int64_t count = clamp(amount, 0, COINS_LIMIT);
    if (count < RATE || strcmp(small, large) == 0) {
        return count > 0 ? json_sprintf("%" PRId64 " %s", count, small) : NULL;
    }
    if (count % RATE == 0) {
        return json_sprintf("%" PRId64 " %s", count / RATE, large);
    }
    return json_sprintf("%" PRId64 " %s %" PRId64 " %s", count / RATE, large, count % RATE, small);
}

bool zone_put(Zone *zone, const char *section, const char *id, json_t *source) {
    json_t *entries = object_in(zone->area, section);
    if (json_object_get(entries, id)) {
        json_decref(source);
        return false;
    }
    json_object_set_new(entries, id, source);
    return true;
}

json_t *refer(OldFile *from, RecordType type, Vnum vnum, const char *lost) {
    const Record *record = diku_find(from, type, vnum);
    if (!record) {
        lose_number(from, lost, vnum);
        return NULL;
    }
    return diku_reference(from, record);
}

json_t *refer_to_key(OldFile *from, Vnum key) {
    return key > 0 ? refer(from, RECORD_OBJECT, key, "keys that are outside the import") : NULL;
}

// Our names go in the middle of sentences, so "A sword" is "a sword".
static json_t *name_of(Record *record, const char *nameless) {
    json_t *line = prose_line(record->file, record->name);
    const char *name = json_string_value(line);
    const bool article =
        *record->keywords && (text_starts_with(name, "a ") || text_starts_with(name, "an ") ||
                              text_starts_with(name, "the ") || text_starts_with(name, "some "));
    json_t *given = article ? json_sprintf("%c%s", tolower(*name), name + 1)
                            : json_string(*name ? name : nameless);
    json_decref(line);
    return given;
}

json_t *source_begin(Record *record, const char *nameless) {
    json_t *source = json_pack("{so}", "name", name_of(record, nameless));
    put(source, "keywords", prose_keywords(record->file, record->keywords));
    put(source, "ground", prose_line(record->file, record->ground));
    put(source, "description", prose_text(record->file, record->description));
    return source;
}

void source_add_extra(OldFile *file, json_t *source, const char *field, json_t *key, json_t *text) {
    json_t *all = json_object_get(source, field);
    const bool has_text = json_string_length(text) > 0;
    if (has_text && (json_string_length(key) == 0 || json_object_size(all) >= EXTRAS_LIMIT)) {
        lose(file, "extra descriptions and notes that have no keyword, or are too many");
    } else if (has_text) {
        json_t *name = json_incref(key);
        for (int number = 2; json_object_get(all, json_string_value(name)); number++) {
            json_decref(name);
            name = json_sprintf("%s %d", json_string_value(key), number);
        }
        json_object_set(object_in(source, field), json_string_value(name), text);
        json_decref(name);
    }
    json_decref(key);
    json_decref(text);
}

void append_once(json_t *list, const char *word) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *present = json_string_value(json_array_get(list, i));
        if (present && strcmp(present, word) == 0) {
            return;
        }
    }
    json_array_append_new(list, json_string(word));
}

void source_add_word(json_t *source, const char *field, const char *word) {
    append_once(list_in(source, field), word);
}

// Notes that have the same title, and follow one another, become one.
void source_add_notes(OldFile *file, const NamedText *notes, json_t *source) {
    Buffer text = {0};
    EACH_IN (note, notes) {
        buffer_printf(&text, "%s%s", text.length > 0 ? "\n" : "", note->text);
        if (note == &arrlast(notes) || strcmp(note[1].name, note->name) != 0) {
            source_add_extra(file, source, "notes", json_string(note->name),
                             prose_verbatim(file, buffer_text(&text)));
            buffer_truncate(&text, 0);
        }
    }
    buffer_free(&text);
}

json_t *multiplied_die_formula(int64_t count, int64_t sides) {
    return json_sprintf("%" PRId64 " * random(1, %" PRId64 ")", MIN(count, VITAL_STAT_LIMIT),
                        MIN(sides, VITAL_STAT_LIMIT));
}

json_t *dice_formula(int64_t count, int64_t sides) {
    if (count <= 0 || sides <= 0) {
        return NULL;
    }
    if (count <= MOST_DICE && sides <= MOST_SIDES) {
        return json_sprintf("%" PRId64 "d%" PRId64, count, sides);
    }
    return multiplied_die_formula(count, sides);
}
