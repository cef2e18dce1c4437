#include "import/diku.h"

#include "convert/convert.h"
#include "import/title.h"
#include "read/scanner.h"
#include "scripts/scripts.h"

#include <inttypes.h>
#include <string.h>

enum { USUAL_RESET_SECONDS = 300, LONGEST_RESET_MINUTES = 7 * 24 * 60 };

DikuWorld *diku_new(const char *encoding) {
    iconv_t decoder = iconv_open("UTF-8", encoding ? encoding : "UTF-8");
    if ((intptr_t)decoder == -1) {
        return NULL;
    }
    DikuWorld *diku = memory_allocate(sizeof *diku);
    diku->decoder = decoder;
    diku->encoding = encoding;
    diku->counts = json_object();
    diku->remarks = json_array();
    diku->elsewhere = arena_allocate(&diku->arena, sizeof *diku->elsewhere);
    *diku->elsewhere = (OldFile){diku, "", .losses = json_object()};
    return diku;
}

static void free_record(RecordType type, Record *record) {
    arrfree(record->flags);
    arrfree(record->extras);
    arrfree(record->notes);
    arrfree(record->scripts);
    if (type == RECORD_ROOM) {
        OldRoom *room = (OldRoom *)record;
        arrfree(room->residents);
        arrfree(room->contents);
        arrfree(room->exits);
        json_decref(room->spawns);
        json_decref(room->keepers);
    } else if (type == RECORD_OBJECT) {
        arrfree(((OldObject *)record)->applies);
        json_decref(((OldObject *)record)->variations);
    } else if (type == RECORD_SHOP) {
        arrfree(((OldShop *)record)->buys);
        arrfree(((OldShop *)record)->sells);
        arrfree(((OldShop *)record)->rooms);
    }
}

static void free_records(OldFile *file) {
    for (RecordType type = 0; type < RECORD_TYPES; type++) {
        EACH_IN (record, file->records[type]) {
            free_record(type, *record);
        }
        arrfree(file->records[type]);
    }
    arrfree(file->notes);
    arrfree(file->resets);
    arrfree(file->helps);
    arrfree(file->socials);
}

void diku_free(DikuWorld *diku) {
    EACH_IN (file, diku->files) {
        free_records(*file);
        json_decref((*file)->losses);
    }
    for (RecordType type = 0; type < RECORD_TYPES; type++) {
        EACH_IN (zone, diku->zones) {
            id_table_free(&(*zone)->records[type]);
        }
        id_table_free(&diku->records[type]);
    }
    EACH_IN (zone, diku->zones) {
        arrfree((*zone)->files);
    }
    arrfree(diku->files);
    arrfree(diku->zones);
    table_free(&diku->files_by_path);
    table_free(&diku->zones_by_id);
    table_free(&diku->damaged);
    json_decref(diku->remarks);
    json_decref(diku->counts);
    json_decref(diku->libraries);
    json_decref(diku->elsewhere->losses);
    iconv_close(diku->decoder);
    arena_free(&diku->rows);
    arena_free(&diku->arena);
    free(diku);
}

size_t diku_file_count(const DikuWorld *diku) {
    return arrlenu(diku->files);
}

static Zone *zone_named(DikuWorld *diku, const char *id) {
    Zone *zone = table_get(&diku->zones_by_id, id);
    if (!zone) {
        zone = arena_allocate(&diku->arena, sizeof *zone);
        *zone = (Zone){id, .reset_seconds = USUAL_RESET_SECONDS};
        table_put(&diku->zones_by_id, zone->id, zone);
        arrput(diku->zones, zone);
    }
    return zone;
}

// The files of a Circle zone share a name, and each has its own reader.
static bool join_zone(DikuWorld *diku, OldFile *file, const char *id, Error *error) {
    Zone *zone = zone_named(diku, id);
    EACH_IN (other, zone->files) {
        if ((*other)->reader == file->reader) {
            return error_set(error,
                             "would be the area %s, as %s is; rename one, or import them apart",
                             zone->id, (*other)->path);
        }
    }
    arrput(zone->files, file);
    file->zone = zone;
    if (file->refills) {
        zone->refills = file->refills;
    }
    if (file->reset_minutes > 0) {
        zone->reset_seconds = (int32_t)clamp(file->reset_minutes, 1, LONGEST_RESET_MINUTES) * 60;
    }
    return true;
}

static void index_records(DikuWorld *diku, OldFile *file) {
    for (RecordType type = 0; type < RECORD_TYPES; type++) {
        EACH_IN (record, file->records[type]) {
            const uint64_t vnum = (uint64_t)(*record)->vnum;
            if (id_table_get(&file->zone->records[type], vnum)) {
                lose_number(file, "records whose number is taken by an earlier one",
                            (*record)->vnum);
                continue;
            }
            id_table_put(&file->zone->records[type], vnum, *record);
            if (!diku_record(diku, type, (*record)->vnum)) {
                id_table_put(&diku->records[type], vnum, *record);
            }
        }
    }
}

static bool has_anything(const OldFile *file) {
    for (RecordType type = 0; type < RECORD_TYPES; type++) {
        if (file->records[type]) {
            return true;
        }
    }
    return file->title || file->resets || file->helps || file->socials ||
           json_object_size(file->losses) > 0;
}

bool diku_read(DikuWorld *diku, size_t index, Error *error) {
    OldFile *file = diku->files[index];
    const char *id = arena_copy_text(&diku->arena, title_of_path(file->path).id);
    if (!read_file(file, error) || (has_anything(file) && !join_zone(diku, file, id, error))) {
        table_put(&diku->damaged, id, file);
        free_records(file);
        return error_set(error, "%s: %s", file->path, error->text);
    }
    index_records(diku, file);
    if (file->cut_short) {
        table_put(&diku->damaged, id, file);
        return error_set(error, "%s: %s", file->path, file->cut_short);
    }
    return true;
}

bool diku_is_decoded(const DikuWorld *diku) {
    return !diku->undecoded;
}

bool diku_has_socials(const DikuWorld *diku) {
    EACH_IN (file, diku->files) {
        if ((*file)->socials) {
            return true;
        }
    }
    return false;
}

// A game or a folder must have a room. Single files may have only other things.
static bool has_definitions(const DikuWorld *diku) {
    if (id_table_count(&diku->records[RECORD_ROOM]) > 0) {
        return true;
    }
    if (diku->target.family_rules || diku->world_folder) {
        return false;
    }
    EACH_IN (file, diku->files) {
        if ((*file)->helps || (*file)->socials || (*file)->records[RECORD_MOBILE] ||
            (*file)->records[RECORD_OBJECT]) {
            return true;
        }
    }
    return false;
}

size_t diku_link(DikuWorld *diku, const DikuTarget *target, Error *error) {
    diku->target = *target;
    if (!has_definitions(diku)) {
        error_set(error, "no room was found, so nothing has been imported");
        return 0;
    }
    resets_follow(diku);
    objects_fill_in(diku);
    specials_assign(diku);
    if (scripts_link(diku)) {
        diku->support = zone_named(diku, DIKU_SUPPORT_AREA);
        if (!scripts_read_libraries(diku, error)) {
            return 0;
        }
    }
    return arrlenu(diku->zones);
}

const char *diku_area_id(const DikuWorld *diku, size_t area) {
    return diku->zones[area]->id;
}

bool diku_area_is_whole(const DikuWorld *diku, size_t area) {
    return !table_get(&diku->damaged, diku->zones[area]->id);
}

const char *diku_start_room(DikuWorld *diku) {
    const Record *room = (const Record *)start_room(diku);
    return room ? diku_printf(diku, "%s:%" PRId64, room->file->zone->id, room->vnum) : NULL;
}
