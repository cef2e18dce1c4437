// The last parts of the source of a room, a mobile or an item: its extras, behaviour and notes.
#include "base/text.h"
#include "convert.h"
#include "import/diku/scripts/scripts.h"

void source_finish(Record *record, RecordType type, json_t *source) {
    static const char *const kinds[] = {
        [RECORD_ROOM] = "room", [RECORD_MOBILE] = "mobile", [RECORD_OBJECT] = "object"};
    OldFile *file = record->file;
    EACH_IN (extra, record->extras) {
        // The old servers list a board's posts in place of this description.
        if (record_is_board(record) && text_has_word(extra->name, "board")) {
            continue;
        }
        source_add_extra(file, source, "extras", prose_key(file, extra->name),
                         prose_text(file, extra->text));
    }
    add_special(record, type, source);
    scripts_attach(record, type, source);
    flags_finish(record, kinds[type]);
    source_add_notes(file, record->notes, source);
}
