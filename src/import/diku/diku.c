#include "import/diku.h"

#include "base/file.h"
#include "base/text.h"
#include "convert.h"
#include "import/title.h"
#include "scanner.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <string.h>

enum {
    FILE_LIMIT = 32 * 1024 * 1024,
    USUAL_RESET_SECONDS = 300,
    LONGEST_RESET_MINUTES = 7 * 24 * 60
};

DikuWorld *diku_new(const char *encoding) {
    iconv_t decoder = iconv_open("UTF-8", encoding ? encoding : "UTF-8");
    if ((intptr_t)decoder == -1) {
        return NULL;
    }
    DikuWorld *diku = memory_allocate(sizeof *diku);
    diku->decoder = decoder;
    diku->encoding = encoding;
    return diku;
}

static void free_record(Sort sort, void *record) {
    arrfree(((Record *)record)->extras);
    arrfree(((Record *)record)->notes);
    arrfree(((Record *)record)->scripts);
    if (sort == SORT_ROOM) {
        arrfree(((OldRoom *)record)->ways);
        json_decref(((OldRoom *)record)->spawns);
    } else if (sort == SORT_OBJECT) {
        arrfree(((OldObject *)record)->applies);
    } else if (sort == SORT_SHOP) {
        arrfree(((OldShop *)record)->buys);
        arrfree(((OldShop *)record)->sells);
        arrfree(((OldShop *)record)->rooms);
    }
}

static void empty(Origin *origin) {
    for (Sort sort = 0; sort < SORT_COUNT; sort++) {
        EACH_IN (record, origin->records[sort]) {
            free_record(sort, *record);
        }
        arrfree(origin->records[sort]);
    }
    arrfree(origin->resets);
    arrfree(origin->helps);
    arrfree(origin->socials);
}

void diku_free(DikuWorld *diku) {
    EACH_IN (file, diku->files) {
        empty(*file);
        json_decref((*file)->losses);
    }
    for (Sort sort = 0; sort < SORT_COUNT; sort++) {
        EACH_IN (zone, diku->zones) {
            id_table_free(&(*zone)->records[sort]);
            arrfree((*zone)->files);
        }
        id_table_free(&diku->records[sort]);
    }
    arrfree(diku->files);
    arrfree(diku->zones);
    table_free(&diku->files_by_path);
    table_free(&diku->zones_by_id);
    table_free(&diku->damaged);
    buffer_free(&diku->absent);
    iconv_close(diku->decoder);
    arena_free(&diku->arena);
    free(diku);
}

size_t diku_file_count(const DikuWorld *diku) {
    return arrlenu(diku->files);
}

// Fills `text` with UTF-8 that has no CR. On failure, it has what came before the fault.
static bool decode(DikuWorld *diku, Buffer *bytes, Buffer *text) {
    char *next = bytes->bytes;
    size_t left = bytes->length;
    iconv(diku->decoder, NULL, NULL, NULL, NULL);
    for (bool stuck = false; left > 0;) {
        char chunk[16384];
        size_t room = sizeof chunk;
        if (stuck) {
            return false;
        }
        stuck = iconv(diku->decoder, &next, &left, &(char *){chunk}, &room) == (size_t)-1 &&
                errno != E2BIG;
        EACH_OF (byte, chunk, sizeof chunk - room) {
            if (!*byte) {
                return false;
            }
            buffer_append(text, byte, *byte != '\r');
        }
    }
    return text_is_valid(buffer_text(text));
}

// A "{" or an "@" begins a colour only in a file that somewhere has the code to end one.
static Colouring colouring_of(const Origin *origin, const char *text) {
    if (!dialect_is_circle(origin->dialect)) {
        return strstr(text, "{x") ? COLOURING_BRACE : COLOURING_NONE;
    }
    const char *ending = strstr(text, "@n");
    while (ending && isalpha((unsigned char)ending[2])) {
        ending = strstr(ending + 1, "@n");
    }
    return ending || origin->dialect == DIALECT_TBA ? COLOURING_AT : COLOURING_NONE;
}

static bool parse(DikuWorld *diku, Origin *origin, Error *error) {
    Buffer bytes = {0};
    Buffer text = {0};
    if (!file_read_within(origin->path, FILE_LIMIT, &bytes, error)) {
        buffer_free(&bytes);
        return false;
    }
    const bool decoded = decode(diku, &bytes, &text);
    Scanner scanner = {diku, origin, buffer_text(&text), .at = buffer_text(&text)};
    if (!decoded) {
        buffer_add(&text, "?");
        scanner = (Scanner){diku, origin, text.bytes, .at = text.bytes + text.length - 1};
        scan_fail(&scanner,
                  "this is not %s text; say what it is with --encoding, such as --encoding latin1",
                  diku->encoding ? diku->encoding : "UTF-8");
    }
    // ROM has help files too, in its usual form.
    if (origin->reader == read_help_file && scan_peek(&scanner) == '#' &&
        isupper((unsigned char)scanner.at[1])) {
        origin->reader = read_area_file;
    }
    origin->dialect = origin->reader == read_area_file ? DIALECT_MERC : DIALECT_CIRCLE;
    origin->reader(&scanner);
    origin->colouring = colouring_of(origin, buffer_text(&text));
    buffer_free(&bytes);
    buffer_free(&text);
    if (scanner.failed) {
        return error_set(error, "%s", scanner.error.text);
    }
    return true;
}

// The files of a Circle zone share a name, and each has its own reader.
static bool join_zone(DikuWorld *diku, Origin *origin, Error *error) {
    const Title title = title_of_path(origin->path);
    Zone *zone = table_get(&diku->zones_by_id, title.id);
    if (!zone) {
        zone = arena_allocate(&diku->arena, sizeof *zone);
        *zone =
            (Zone){arena_copy_text(&diku->arena, title.id), .reset_seconds = USUAL_RESET_SECONDS};
        table_put(&diku->zones_by_id, zone->id, zone);
        arrput(diku->zones, zone);
    }
    EACH_IN (other, zone->files) {
        if ((*other)->reader == origin->reader) {
            return error_set(error,
                             "would be the area %s, as %s is; rename one, or import them apart",
                             zone->id, (*other)->path);
        }
    }
    arrput(zone->files, origin);
    origin->zone = zone;
    if (origin->reset_minutes > 0) {
        zone->reset_seconds = (int32_t)clamp(origin->reset_minutes, 1, LONGEST_RESET_MINUTES) * 60;
    }
    return true;
}

static void index_records(DikuWorld *diku, Origin *origin) {
    for (Sort sort = 0; sort < SORT_COUNT; sort++) {
        EACH_IN (record, origin->records[sort]) {
            const uint64_t vnum = (uint64_t)(*record)->vnum;
            if (id_table_get(&origin->zone->records[sort], vnum)) {
                lose_number(origin, "records whose number is taken by an earlier one",
                            (*record)->vnum);
                continue;
            }
            id_table_put(&origin->zone->records[sort], vnum, *record);
            if (!id_table_get(&diku->records[sort], vnum)) {
                id_table_put(&diku->records[sort], vnum, *record);
            }
        }
    }
}

static bool has_anything(const Origin *origin) {
    bool any = origin->title || origin->resets || origin->helps || origin->socials ||
               json_object_size(origin->losses) > 0;
    for (Sort sort = 0; sort < SORT_COUNT; sort++) {
        any = any || origin->records[sort];
    }
    return any;
}

bool diku_read(DikuWorld *diku, size_t file, Error *error) {
    Origin *origin = diku->files[file];
    if (!parse(diku, origin, error) || (has_anything(origin) && !join_zone(diku, origin, error))) {
        const char *id = arena_copy_text(&diku->arena, title_of_path(origin->path).id);
        table_put(&diku->damaged, id, origin);
        empty(origin);
        return error_set(error, "%s: %s", origin->path, error->text);
    }
    index_records(diku, origin);
    return true;
}

size_t diku_link(DikuWorld *diku) {
    resets_follow(diku);
    return arrlenu(diku->zones);
}

void *diku_find(const DikuWorld *diku, const Origin *from, Sort sort, Vnum vnum) {
    void *own = id_table_get(&from->zone->records[sort], (uint64_t)vnum);
    return own ? own : id_table_get(&diku->records[sort], (uint64_t)vnum);
}

json_t *diku_reference(const Zone *from, const Record *record) {
    const Zone *zone = record->origin->zone;
    return zone == from ? json_sprintf("%" PRId64, record->vnum)
                        : json_sprintf("%s:%" PRId64, zone->id, record->vnum);
}

const char *diku_area_id(const DikuWorld *diku, size_t area) {
    return diku->zones[area]->id;
}

bool diku_area_is_whole(const DikuWorld *diku, size_t area) {
    return !table_get(&diku->damaged, diku->zones[area]->id);
}

const char *diku_absences(const DikuWorld *diku) {
    return buffer_text(&diku->absent);
}

bool diku_add_start(const DikuWorld *diku, Buffer *out) {
    enum { TEMPLE = 3001 };
    const Record *room = id_table_get(&diku->records[SORT_ROOM], TEMPLE);
    if (room) {
        buffer_printf(out, "%s:%d", room->origin->zone->id, TEMPLE);
    }
    return room != NULL;
}
