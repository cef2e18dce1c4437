// Composing an area's file from its zone.
#include "content/files/export.h"
#include "convert.h"
#include "import/title.h"

#include <inttypes.h>

#define DIKU                                                                                      \
    "Has areas for DikuMUD, by Hans Henrik Stærfeldt, Katja Nyboe, Tom Madsen, Michael Seifert " \
    "and Sebastian Hammer."
#define MERC "Has areas for Merc, by Furey, Hatchet and Kahn."
#define CIRCLE "Has areas for CircleMUD, by Jeremy Elson."

// Those whom each server's licence asks to have named.
static const char *const notices[][3] = {
    [DIALECT_MERC] = {DIKU, MERC},
    [DIALECT_ROM] = {DIKU, MERC,
                     "Has areas based on ROM 2.4 beta, copyright 1993-1996 Russ Taylor."},
    [DIALECT_CIRCLE] = {DIKU, CIRCLE},
    [DIALECT_TBA] = {DIKU, CIRCLE, "Has areas for tbaMUD, by The Builder Academy."},
};

static json_t *begin_area(const Zone *zone) {
    json_t *area = json_pack("{si ss}", "format", 1, "area", zone->id);
    Dialect dialect = DIALECT_MERC;
    put(area, "name", json_string(title_of_path(zone->id).name));
    EACH_IN (file, zone->files) {
        put(area, "name", (*file)->title ? prose_line(*file, (*file)->title) : NULL);
        put(area, "credits", (*file)->authors ? prose_line(*file, (*file)->authors) : NULL);
        const int64_t *levels = (*file)->levels;
        if (levels[1] > 0) {
            put(area, "description",
                json_sprintf("For levels %" PRId64 " to %" PRId64 ".", levels[0], levels[1]));
        }
        put(area, "level", levels[0] > 1 ? json_integer(MIN(levels[0], STAT_LIMIT)) : NULL);
        dialect = MAX(dialect, (*file)->dialect);
    }
    EACH_OF (notice, notices[dialect], COUNT_OF(*notices)) {
        json_array_append_new(list_in(area, "notices"), json_string(*notice));
    }
    EACH_RECORD(record, zone, RECORD_SCRIPT) {
        Record *script = record;
        if (!script->used) {
            source_add_script(area, script, "");
            lose(script->file,
                 "triggers and programs that are on nothing, which are kept as the area's notes");
        }
    }
    return area;
}

static void add_counts(const json_t *area, Buffer *report) {
    static const char *const sections[][3] = {{"rooms", "room", "rooms"},
                                              {"mobiles", "mobile", "mobiles"},
                                              {"items", "item", "items"},
                                              {"shops", "shop", "shops"},
                                              {"help", "page of help", "pages of help"},
                                              {"socials", "social", "socials"}};
    Phrases counts = {0};
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        const size_t count = json_object_size(json_object_get(area, sections[i][0]));
        if (count > 0) {
            buffer_printf(phrases_next(&counts), "%zu %s", count, sections[i][1 + (count != 1)]);
        }
    }
    if (!phrases_finish(&counts, report)) {
        buffer_add(report, "nothing but its name");
    }
}

void diku_compose(DikuWorld *diku, size_t area, Buffer *out, Buffer *report) {
    static const struct {
        const char *section;
        json_t *(*convert)(void *record);
    } types[] = {[RECORD_ROOM] = {"rooms", convert_room},
                 [RECORD_MOBILE] = {"mobiles", convert_mobile},
                 [RECORD_OBJECT] = {"items", convert_object},
                 [RECORD_SHOP] = {"shops", convert_shop}};
    Zone *zone = diku->zones[area];
    zone->area = begin_area(zone);
    for (RecordType type = 0; type < COUNT_OF(types); type++) {
        EACH_RECORD(record, zone, type) {
            const char *id = diku_printf(diku, "%" PRId64, ((Record *)record)->vnum);
            json_t *section = object_in(zone->area, types[type].section);
            json_object_set_new(section, id, types[type].convert(record));
        }
    }
    EACH_IN (file, zone->files) {
        convert_help_and_socials(*file);
    }
    export_tree(zone->area, out);
    add_counts(zone->area, report);
    json_decref(zone->area);
}
