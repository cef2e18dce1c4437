#include "import/diku.h"

#include "base/file.h"
#include "base/text.h"
#include "convert.h"
#include "import/title.h"
#include "scanner.h"

#include <ctype.h>
#include <errno.h>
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

static void free_record(RecordType type, void *record) {
    arrfree(((Record *)record)->extras);
    arrfree(((Record *)record)->notes);
    arrfree(((Record *)record)->scripts);
    if (type == RECORD_ROOM) {
        arrfree(((OldRoom *)record)->exits);
        json_decref(((OldRoom *)record)->spawns);
    } else if (type == RECORD_OBJECT) {
        arrfree(((OldObject *)record)->applies);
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
            arrfree((*zone)->files);
        }
        id_table_free(&diku->records[type]);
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
    while (left > 0) {
        char chunk[16384];
        size_t room = sizeof chunk;
        const bool stuck =
            iconv(diku->decoder, &next, &left, &(char *){chunk}, &room) == (size_t)-1 &&
            errno != E2BIG;
        EACH_OF (byte, chunk, sizeof chunk - room) {
            if (!*byte) {
                return false;
            }
            buffer_append(text, byte, *byte != '\r');
        }
        if (stuck) {
            return false;
        }
    }
    return text_is_valid(buffer_text(text));
}

// A "{" or an "@" begins a colour only in a file that somewhere has the code to end one.
static Colouring colouring_of(const OldFile *file, const char *text) {
    if (!dialect_is_circle(file->dialect)) {
        return strstr(text, "{x") ? COLOURING_BRACE : COLOURING_NONE;
    }
    const char *ending = strstr(text, "@n");
    while (ending && isalpha((unsigned char)ending[2])) {
        ending = strstr(ending + 1, "@n");
    }
    return ending || file->dialect == DIALECT_TBA ? COLOURING_AT : COLOURING_NONE;
}

static bool parse(DikuWorld *diku, OldFile *file, Error *error) {
    Buffer bytes = {0};
    Buffer text = {0};
    if (!file_read_within(file->path, FILE_LIMIT, &bytes, error)) {
        buffer_free(&bytes);
        return false;
    }
    const bool decoded = decode(diku, &bytes, &text);
    Scanner scanner = {file, buffer_text(&text), buffer_text(&text), .error = error};
    if (!decoded) {
        buffer_add(&text, "?");
        scanner = (Scanner){file, text.bytes, text.bytes + text.length - 1, .error = error};
        scan_fail(&scanner,
                  "this is not %s text; say what it is with --encoding, such as --encoding latin1",
                  diku->encoding ? diku->encoding : "UTF-8");
    }
    // ROM has help files too, in its usual form.
    if (file->reader == read_help_file && scan_peek(&scanner) == '#' &&
        isupper((unsigned char)scanner.at[1])) {
        file->reader = read_area_file;
    }
    file->dialect = file->reader == read_area_file ? DIALECT_MERC : DIALECT_CIRCLE;
    file->reader(&scanner);
    file->colouring = colouring_of(file, buffer_text(&text));
    buffer_free(&bytes);
    buffer_free(&text);
    return !scanner.failed;
}

// The files of a Circle zone share a name, and each has its own reader.
static bool join_zone(DikuWorld *diku, OldFile *file, const char *id, Error *error) {
    Zone *zone = table_get(&diku->zones_by_id, id);
    if (!zone) {
        zone = arena_allocate(&diku->arena, sizeof *zone);
        *zone = (Zone){id, .reset_seconds = USUAL_RESET_SECONDS};
        table_put(&diku->zones_by_id, zone->id, zone);
        arrput(diku->zones, zone);
    }
    EACH_IN (other, zone->files) {
        if ((*other)->reader == file->reader) {
            return error_set(error,
                             "would be the area %s, as %s is; rename one, or import them apart",
                             zone->id, (*other)->path);
        }
    }
    arrput(zone->files, file);
    file->zone = zone;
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
            if (!id_table_get(&diku->records[type], vnum)) {
                id_table_put(&diku->records[type], vnum, *record);
            }
        }
    }
}

static bool has_anything(const OldFile *file) {
    bool any = file->title || file->resets || file->helps || file->socials ||
               json_object_size(file->losses) > 0;
    for (RecordType type = 0; type < RECORD_TYPES; type++) {
        any = any || file->records[type];
    }
    return any;
}

bool diku_read(DikuWorld *diku, size_t index, Error *error) {
    OldFile *file = diku->files[index];
    const char *id = arena_copy_text(&diku->arena, title_of_path(file->path).id);
    if (!parse(diku, file, error) || (has_anything(file) && !join_zone(diku, file, id, error))) {
        table_put(&diku->damaged, id, file);
        free_records(file);
        return error_set(error, "%s: %s", file->path, error->text);
    }
    index_records(diku, file);
    return true;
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

const char *diku_start_room(DikuWorld *diku) {
    enum { TEMPLE = 3001 };
    const Record *room = id_table_get(&diku->records[RECORD_ROOM], TEMPLE);
    return room ? diku_printf(diku, "%s:%d", room->file->zone->id, TEMPLE) : NULL;
}
