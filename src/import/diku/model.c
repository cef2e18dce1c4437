#include "model.h"

#include <assert.h>
#include <inttypes.h>

void *diku_find(const OldFile *from, RecordType type, Vnum vnum) {
    assert(from->zone);
    void *own = id_table_get(&from->zone->records[type], (uint64_t)vnum);
    return own ? own : id_table_get(&from->diku->records[type], (uint64_t)vnum);
}

json_t *diku_reference(const OldFile *from, const Record *record) {
    const Zone *zone = record->file->zone;
    return zone == from->zone ? json_sprintf("%" PRId64, record->vnum)
                              : json_sprintf("%s:%" PRId64, zone->id, record->vnum);
}

const char *diku_printf(DikuWorld *diku, const char *format, ...) {
    Buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    const char *kept = arena_copy_text(&diku->arena, text.bytes);
    buffer_free(&text);
    return kept;
}
