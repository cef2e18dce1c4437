// An area's file, from its zone.
#include "content/files/export.h"
#include "convert.h"
#include "import/title.h"

#include <inttypes.h>
#include <sys/param.h>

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
        put(area, "description",
            levels[1] > 0
                ? json_sprintf("For levels %" PRId64 " to %" PRId64 ".", levels[0], levels[1])
                : NULL);
        put(area, "level", levels[0] > 1 ? json_integer(MIN(levels[0], STAT_LIMIT)) : NULL);
        dialect = MAX(dialect, (*file)->dialect);
    }
    EACH_OF (notice, notices[dialect], COUNT_OF(*notices)) {
        json_array_append_new(list_in(area, "notices"), json_string(*notice));
    }
    EACH_RECORD(record, zone, SORT_SCRIPT) {
        Record *script = record;
        if (!script->used) {
            thing_add_script(area, script, "");
            lose(script->origin,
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
    buffer_add(report, phrases_finish(&counts, report) ? "" : "nothing but its name");
}

void diku_compose(DikuWorld *diku, size_t area, Buffer *out, Buffer *report) {
    static const struct {
        const char *section;
        json_t *(*convert)(Making *making, void *record);
    } sorts[] = {[SORT_ROOM] = {"rooms", convert_room},
                 [SORT_MOBILE] = {"mobiles", convert_mobile},
                 [SORT_OBJECT] = {"items", convert_object},
                 [SORT_SHOP] = {"shops", convert_shop}};
    Zone *zone = diku->zones[area];
    Making making = {diku, zone, begin_area(zone)};
    for (Sort sort = 0; sort < COUNT_OF(sorts); sort++) {
        EACH_RECORD(record, zone, sort) {
            char id[24];
            snprintf(id, sizeof id, "%" PRId64, ((Record *)record)->vnum);
            object_in(making.sections, sorts[sort].section);
            making_put(&making, sorts[sort].section, id, sorts[sort].convert(&making, record));
        }
    }
    EACH_IN (file, zone->files) {
        convert_talk(&making, *file);
    }
    export_tree(making.sections, out);
    add_counts(making.sections, report);
    json_decref(making.sections);
}
