// Composing an area's file from its zone.
#include "content/files/export.h"
#include "convert.h"
#include "import/diku/scripts/scripts.h"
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
    [DIALECT_SMAUG] = {DIKU, MERC, "Has areas for SMAUG, by Derek Snider and the SMAUG code team."},
    [DIALECT_CIRCLE] = {DIKU, CIRCLE},
    [DIALECT_TBA] = {DIKU, CIRCLE, "Has areas for tbaMUD, by The Builder Academy."},
};

static void add_header(OldFile *file, json_t *area) {
    const int64_t *levels = file->levels;
    put(area, "name", file->title ? prose_line(file, file->title) : NULL);
    put(area, "credits", file->authors ? prose_line(file, file->authors) : NULL);
    if (levels[1] > 0) {
        put(area, "description",
            json_sprintf("For levels %" PRId64 " to %" PRId64 ".", MAX(levels[0], 1), levels[1]));
    }
    put(area, "level", levels[0] > 1 ? json_integer(MIN(levels[0], STAT_LIMIT)) : NULL);
    put(area, "least_level",
        file->limits[0] > 1 ? json_integer(MIN(file->limits[0], STAT_LIMIT)) : NULL);
    if (file->limits[1] > 0 && file->limits[1] >= file->limits[0] &&
        file->limits[1] < file->diku->target.content->rules->max_level) {
        put(area, "most_level", json_integer(file->limits[1]));
    }
    put(area, "refills", file->refills ? json_string(file->refills) : NULL);
    source_add_notes(file, file->notes, area);
}

static json_t *begin_area(const Zone *zone) {
    json_t *area = json_pack("{si ss}", "format", 1, "area", zone->id);
    Dialect dialect = DIALECT_MERC;
    put(area, "name", json_string(title_of_path(zone->id).name));
    EACH_IN (file, zone->files) {
        add_header(*file, area);
        dialect = MAX(dialect, (*file)->dialect);
    }
    EACH_OF (notice, notices[dialect], COUNT_OF(*notices)) {
        if (zone->files && *notice) {
            source_add_word(area, "notices", *notice);
        }
    }
    return area;
}

static void add_counts(DikuWorld *diku, const json_t *area, Buffer *summary) {
    static const char *const sections[][3] = {
        {"rooms", "room", "rooms"},      {"mobiles", "mobile", "mobiles"},
        {"items", "item", "items"},      {"shops", "shop", "shops"},
        {"quests", "quest", "quests"},   {"help", "page of help", "pages of help"},
        {"socials", "social", "socials"}};
    Phrases counts = {0};
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        const size_t count = json_object_size(json_object_get(area, sections[i][0]));
        diku_count(diku, sections[i][2], count);
        if (count > 0) {
            buffer_printf(phrases_next(&counts), "%zu %s", count, sections[i][1 + (count != 1)]);
        }
    }
    if (!phrases_finish(&counts, summary)) {
        buffer_add(summary, json_object_get(area, "libraries") ? "libraries for programs"
                                                               : "nothing but its name");
    }
}

void diku_compose(DikuWorld *diku, size_t area, Buffer *out, Buffer *summary) {
    static const struct {
        RecordType type;
        const char *section;
        json_t *(*convert)(void *record);
    } types[] = {{RECORD_ROOM, "rooms", convert_room},
                 {RECORD_MOBILE, "mobiles", convert_mobile},
                 {RECORD_OBJECT, "items", convert_object},
                 {RECORD_SHOP, "shops", convert_shop},
                 {RECORD_QUEST, "quests", convert_quest}};
    Zone *zone = diku->zones[area];
    zone->area = begin_area(zone);
    EACH_OF (each, types, COUNT_OF(types)) {
        EACH_RECORD(record, zone, each->type) {
            const char *id = diku_printf(diku, "%" PRId64, ((Record *)record)->vnum);
            json_t *source = each->convert(record);
            if (source) {
                zone_put(zone, each->section, id, source);
            }
        }
    }
    scripts_add_libraries(diku, zone);
    EACH_IN (file, zone->files) {
        convert_help_and_socials(*file);
    }
    export_tree(zone->area, out);
    diku_count(diku, "areas", zone->files ? 1 : 0);
    add_counts(diku, zone->area, summary);
    json_decref(zone->area);
}
