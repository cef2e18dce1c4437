// What the sources of rooms, mobiles and items have in common.
#include "base/text.h"
#include "convert.h"

#include <ctype.h>
#include <inttypes.h>

enum { PASSAGE_LIMIT = 1000, RICHEST = 1000000 };

void put(json_t *object, const char *name, json_t *value) {
    const bool empty =
        json_is_string(value) ? json_string_length(value) == 0
        : json_is_integer(value)
            ? json_integer_value(value) == 0
            : !json_is_true(value) && json_array_size(value) + json_object_size(value) == 0;
    if (empty) {
        json_decref(value);
    } else {
        json_object_set_new(object, name, value);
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

json_t *coins(int64_t amount) {
    enum { SILVER = 100 };
    const int64_t bronze = clamp(amount, 0, RICHEST);
    return bronze == 0            ? NULL
           : bronze < SILVER      ? json_sprintf("%" PRId64 " bronze", bronze)
           : bronze % SILVER == 0 ? json_sprintf("%" PRId64 " silver", bronze / SILVER)
                                  : json_sprintf("%" PRId64 " silver %" PRId64 " bronze",
                                                 bronze / SILVER, bronze % SILVER);
}

bool making_put(Making *making, const char *section, const char *id, json_t *source) {
    json_t *entries = object_in(making->sections, section);
    const bool free = !json_object_get(entries, id);
    if (free) {
        json_object_set_new(entries, id, source);
    } else {
        json_decref(source);
    }
    return free;
}

json_t *making_refer(const Making *making, Origin *from, Sort sort, Vnum vnum, const char *lost) {
    const Record *record = diku_find(making->diku, from, sort, vnum);
    if (!record) {
        lose_number(from, lost, vnum);
    }
    return record ? diku_reference(making->zone, record) : NULL;
}

// Our names go in the middle of sentences, so "A sword" is "a sword".
static json_t *name_of(Record *record, const char *nameless) {
    json_t *line = prose_line(record->origin, record->name);
    const char *name = json_string_value(line);
    const bool article =
        *record->keywords && (text_starts_with(name, "a ") || text_starts_with(name, "an ") ||
                              text_starts_with(name, "the ") || text_starts_with(name, "some "));
    json_t *given = article ? json_sprintf("%c%s", tolower(*name), name + 1)
                            : json_string(*name ? name : nameless);
    json_decref(line);
    return given;
}

json_t *thing_begin(Record *record, const char *nameless) {
    json_t *source = json_pack("{so}", "name", name_of(record, nameless));
    put(source, "keywords", prose_keywords(record->origin, record->keywords));
    put(source, "ground", prose_line(record->origin, record->ground));
    put(source, "description", prose_text(record->origin, record->description));
    return source;
}

// Takes the key and the text. A second under one key gets a number.
void thing_add_extra(Origin *origin, json_t *source, const char *field, json_t *key, json_t *text) {
    json_t *all = json_object_get(source, field);
    if (json_string_length(text) == 0) {
        // There is nothing to lose.
    } else if (json_string_length(key) == 0 || json_object_size(all) >= PASSAGE_LIMIT) {
        lose(origin, "extra descriptions and notes that have no keyword, or are too many");
    } else {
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

void thing_add_script(json_t *source, Record *script, const char *when) {
    const bool trigger = dialect_is_circle(script->dialect);
    Buffer text = {0};
    buffer_printf(&text, "%s%s%s%s", script->name, when, *script->name || *when ? "\n" : "",
                  script->description);
    thing_add_extra(script->origin, source, "notes",
                    json_sprintf("%s %" PRId64, trigger ? "trigger" : "program", script->vnum),
                    prose_verbatim(script->origin, buffer_text(&text)));
    buffer_free(&text);
}

void thing_complete(const Making *making, Record *record, json_t *source) {
    Origin *origin = record->origin;
    EACH_IN (extra, record->extras) {
        thing_add_extra(origin, source, "extras", prose_key(origin, extra->name),
                        prose_text(origin, extra->text));
    }
    EACH_IN (note, record->notes) {
        Buffer text = {0};
        buffer_printf(&text, "%s\n%s", note->name, note->text);
        thing_add_extra(origin, source, "notes", json_string("program"),
                        prose_verbatim(origin, text.bytes));
        buffer_free(&text);
    }
    EACH_IN (attached, record->scripts) {
        Record *script = diku_find(making->diku, origin, SORT_SCRIPT, attached->script);
        if (script) {
            thing_add_script(source, script, attached->when);
            lose(origin, "%s, which are kept as notes",
                 dialect_is_circle(origin->dialect) ? "triggers" : "mobile programs");
        } else {
            thing_add_extra(origin, source, "notes",
                            json_sprintf("script %" PRId64, attached->script),
                            json_string("Its text was not among the files."));
            lose_number(origin, "triggers and programs whose text is outside the import",
                        attached->script);
        }
    }
}

json_t *dice_formula(int64_t count, int64_t sides) {
    enum { MOST_DICE = 100, MOST_SIDES = 1000 };
    return count > 0 && sides > 0 ? json_sprintf("%" PRId64 "d%" PRId64, clamp(count, 1, MOST_DICE),
                                                 clamp(sides, 1, MOST_SIDES))
                                  : NULL;
}

void id_of(const char *text, Buffer *id) {
    enum { ID_ROOM = 50 };
    for (bool apart = false; *text && id->length < ID_ROOM; text++) {
        const bool kept = isascii(*text) && isalnum(*text);
        if (kept) {
            buffer_printf(id, "%s%c", apart && id->length > 0 ? "_" : "", tolower(*text));
        }
        apart = !kept;
    }
}
