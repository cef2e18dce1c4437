// The special procedures that a server assigns in its C, and not in its world's files.
#include "base/text.h"
#include "scanner.h"

#include <string.h>
#include <unistd.h>

static void assign(DikuWorld *diku, RecordType type, Vnum vnum, const char *name) {
    Record *record = diku_record(diku, type, vnum);
    if (record && !record->special) {
        record->special = name;
    }
}

// Reads each line such as "ASSIGNMOB(3020, guild);".
static void read_assignments(DikuWorld *diku, char *source) {
    static const char *const macros[] = {[RECORD_ROOM] = "ASSIGNROOM",
                                         [RECORD_MOBILE] = "ASSIGNMOB",
                                         [RECORD_OBJECT] = "ASSIGNOBJ",
                                         NULL};
    for (char *line = NULL; (line = strsep(&source, "\n"));) {
        const int type = text_index(macros, text_trim(strsep(&line, "(")));
        int64_t vnum = 0;
        if (type >= 0 && line && text_to_integer(text_trim(strsep(&line, ",")), &vnum) && line) {
            assign(diku, (RecordType)type, vnum,
                   arena_copy_text(&diku->arena, text_trim(strsep(&line, ")"))));
        }
    }
}

static void assign_stock_midgaard(DikuWorld *diku) {
    static const struct {
        RecordType type;
        Vnum first, last;
        const char *name;
    } stock[] = {
        {RECORD_MOBILE, 3020, 3023, "guild"},        {RECORD_MOBILE, 3010, 3010, "postmaster"},
        {RECORD_MOBILE, 3005, 3005, "receptionist"}, {RECORD_OBJECT, 3096, 3099, "gen_board"},
        {RECORD_OBJECT, 3034, 3034, "bank"},         {RECORD_OBJECT, 3036, 3036, "bank"},
        {RECORD_ROOM, 3031, 3031, "pet_shops"}};
    diku_remark(diku, "The server's src/spec_assign.c is not beside its world, so Midgaard has "
                      "been given the stock guilds, post, boards, bank and pet shop.");
    EACH_OF (each, stock, COUNT_OF(stock)) {
        for (Vnum vnum = each->first; vnum <= each->last; vnum++) {
            assign(diku, each->type, vnum, each->name);
        }
    }
}

void specials_assign(DikuWorld *diku) {
    enum { DONATION_ROOM = 3063, DONATION_PIT = 3010 };
    const OldRoom *start = start_room(diku);
    const char *family = diku_family(diku);
    if (start && text_equal(family, "rom")) {
        assign(diku, RECORD_OBJECT, DONATION_PIT, "donation");
    }
    if (!text_equal(family, "circle")) {
        return;
    }
    const char *path =
        diku_printf(diku, "%s/../src/spec_assign.c", diku->world_folder ? diku->world_folder : "");
    Buffer source = {0};
    Error error;
    if (diku->world_folder && access(path, F_OK) == 0) {
        if (read_text(diku, path, &source, &error)) {
            read_assignments(diku, source.bytes);
        } else {
            lose_example(diku->elsewhere, "files that could not be read", "%s: %s", path,
                         error.text);
        }
    } else if (start) {
        assign_stock_midgaard(diku);
    }
    if (start) {
        assign(diku, RECORD_ROOM, DONATION_ROOM, "donation");
    }
    buffer_free(&source);
}
