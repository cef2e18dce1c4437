#include "model.h"

#include <assert.h>
#include <inttypes.h>

void *diku_record(const DikuWorld *diku, RecordType type, Vnum vnum) {
    return id_table_get(&diku->records[type], (uint64_t)vnum);
}

void *diku_find(const OldFile *from, RecordType type, Vnum vnum) {
    assert(from->zone);
    void *own = id_table_get(&from->zone->records[type], (uint64_t)vnum);
    return own ? own : diku_record(from->diku, type, vnum);
}

json_t *record_id(const Record *record) {
    return json_sprintf("%s:%" PRId64, record->file->zone->id, record->vnum);
}

json_t *diku_reference(const OldFile *from, const Record *record) {
    return record->file->zone == from->zone ? json_sprintf("%" PRId64, record->vnum)
                                            : record_id(record);
}

const Record *attached_script(const Record *record, const Attachment *attached) {
    return attached->text ? NULL : diku_find(record->file, RECORD_SCRIPT, attached->script);
}

void attach_once(Record *record, Attachment attachment) {
    EACH_IN (attached, record->scripts) {
        if (attached->script == attachment.script) {
            return;
        }
    }
    arrput(record->scripts, attachment);
}

const char *diku_keep(DikuWorld *diku, Buffer *text) {
    const char *kept = arena_copy_text(&diku->arena, buffer_text(text));
    buffer_free(text);
    return kept;
}

const char *diku_printf(DikuWorld *diku, const char *format, ...) {
    Buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    return diku_keep(diku, &text);
}

void diku_note(OldFile *file, Record *record, const char *title, const char *text) {
    enum { MOST_NOTES = 100 };
    NamedText **notes = record ? &record->notes : &file->notes;
    if (arrlenu(*notes) < MOST_NOTES) {
        arrput(*notes, ((NamedText){title, text}));
    }
}

const Definition *diku_game_has(const DikuWorld *diku, Kind kind, const char *id) {
    return id && definition_id_is_valid(id) ? content_find(diku->target.content, kind, NULL, id)
                                            : NULL;
}

OldRoom *start_room(const DikuWorld *diku) {
    enum { TEMPLE = 3001, SMAUG_TEMPLE = 21001 };
    OldRoom *room = diku_record(diku, RECORD_ROOM, SMAUG_TEMPLE);
    return room && room->record.dialect == DIALECT_SMAUG ? room
                                                         : diku_record(diku, RECORD_ROOM, TEMPLE);
}

const char *diku_family(const DikuWorld *diku) {
    static const char *const families[] = {[DIALECT_MERC] = "rom",
                                           [DIALECT_ROM] = "rom",
                                           [DIALECT_SMAUG] = "smaug",
                                           [DIALECT_CIRCLE] = "circle",
                                           [DIALECT_TBA] = "circle"};
    size_t rooms[COUNT_OF(families)] = {0};
    Dialect commonest = DIALECT_ROM;
    EACH_IN (file, diku->files) {
        rooms[(*file)->dialect] += arrlenu((*file)->records[RECORD_ROOM]);
        if (rooms[(*file)->dialect] > rooms[commonest]) {
            commonest = (*file)->dialect;
        }
    }
    return families[commonest];
}
