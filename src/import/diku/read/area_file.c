// The .are files of Merc, ROM and SMAUG: sections, each under a "#WORD".
#include "base/text.h"
#include "scanner.h"

#include <ctype.h>
#include <string.h>

static void read_header(Scanner *scanner) {
    OldFile *file = scanner->file;
    const char *first = scan_text(scanner);
    if (!scan_line_is_text(scanner) || *scanner->at == '#') {
        file->title = read_credits(scanner, first);
        if (file->title == first) {
            file->authors = NULL;
        }
        return;
    }
    file->dialect = DIALECT_ROM;
    file->title = scan_text(scanner);
    if (scan_line_is_text(scanner)) {
        read_credits(scanner, scan_text(scanner));
    }
    if (scan_peek(scanner) && scan_has_number(scanner)) {
        scan_skip_line(scanner); // its range of numbers
    }
}

static void read_author(Scanner *scanner) {
    scanner->file->authors = scan_text(scanner);
}

// Sections that only SMAUG has, and that say nothing which is needed here.
static void read_smaug_mark(Scanner *scanner) {
    scanner->file->dialect = DIALECT_SMAUG;
    while (scan_peek(scanner) && scan_has_number(scanner)) {
        scan_skip_line(scanner);
    }
}

static void read_ranges(Scanner *scanner) {
    const Row row = scan_numbers(scanner);
    for (size_t i = 0; i < 2; i++) {
        scanner->file->levels[i] = row_number(&row, i);
        scanner->file->limits[i] = row_number(&row, i + 2);
    }
    scan_take(scanner, '$');
}

static void read_mobiles_section(Scanner *scanner) {
    scan_records(scanner, read_area_mobile);
}

static void read_objects_section(Scanner *scanner) {
    scan_records(scanner, read_area_object);
}

static void read_rooms_section(Scanner *scanner) {
    scan_records(scanner, read_area_room);
}

static void read_keyed_mobile(Scanner *scanner) {
    read_keyed(scanner, RECORD_MOBILE, -1);
}

static void read_keyed_object(Scanner *scanner) {
    read_keyed(scanner, RECORD_OBJECT, -1);
}

static void read_keyed_room(Scanner *scanner) {
    read_keyed(scanner, RECORD_ROOM, -1);
}

static void read_shops_section(Scanner *scanner) {
    while (scan_past_comments(scanner, "*;") && !scan_at_boundary(scanner)) {
        if (!scan_has_number(scanner)) {
            scan_unknown_line(scanner);
            continue;
        }
        const Row row = scan_row(scanner);
        if (row_number(&row, 0) > 0) {
            add_keepers_shop(scanner, &row, row_number(&row, 0), 1);
        }
    }
}

// A special's mobile may be another file's, so it waits among the resets.
static void read_specials(Scanner *scanner) {
    while (scan_past_comments(scanner, "*;") && !scan_at_boundary(scanner)) {
        if (*scanner->at != 'M' && *scanner->at != 'S') {
            scan_unknown_line(scanner);
            continue;
        }
        const Row row = scan_row(scanner);
        if (row.count >= 3) {
            arrput(
                scanner->file->resets,
                ((Reset){
                    RESET_SPECIAL, {0, row_number(&row, 1)}, 2, .word = row_keep_word(&row, 2)}));
        }
    }
}

static void read_program(Scanner *scanner, Vnum vnum) {
    OldScript *script = scan_begin(scanner, RECORD_SCRIPT, sizeof *script, vnum);
    script->record.description = scan_text(scanner);
}

static void read_programs(Scanner *scanner) {
    for (; scan_past_comments(scanner, "*") == 'M'; scan_skip_line(scanner)) {
        lose(scanner->file, "mobile programs that are in files of their own");
    }
    if (!scan_take(scanner, 'S')) {
        scan_records(scanner, read_program);
    }
}

static void read_helps(Scanner *scanner) {
    static const int64_t first_staff_levels[] = {
        [DIALECT_MERC] = 36, [DIALECT_ROM] = 52, [DIALECT_SMAUG] = 51};
    const int64_t first_staff =
        first_staff_levels[scanner->file->title ? scanner->file->dialect : DIALECT_ROM];
    while (!scanner->failed && !scan_at_boundary(scanner)) {
        if (!scan_has_number(scanner)) {
            scan_unknown_line(scanner);
            continue;
        }
        scanner->start = scanner->at;
        const int64_t level = scan_number(scanner);
        const char *keywords = scan_text(scanner);
        if (*keywords == '$') {
            return;
        }
        const char *text = scan_text(scanner);
        // A dot keeps the spaces after it from being skipped.
        arrput(scanner->file->helps, ((OldHelp){keywords, text + (*text == '.'),
                                                (level < 0 ? -1 - level : level) >= first_staff}));
    }
}

static void keep_section(Scanner *scanner, const char *name) {
    do {
        scan_skip_line(scanner);
    } while (*scanner->at && !(*scanner->at == '#' && !isdigit((unsigned char)scanner->at[1]) &&
                               scan_at_boundary(scanner)));
    lose(scanner->file, "the section #%.*s, which is kept as a note", CLIPPED(name, 20));
    diku_note(scanner->file, NULL, "not understood",
              arena_copy(&scanner->file->diku->arena, scanner->start,
                         (size_t)(scanner->at - scanner->start)));
}

// Returns whether the section is a known one.
static bool read_section(Scanner *scanner, const char *name) {
    static const struct {
        const char *names;
        FileReader *read;
    } sections[] = {
        {"AREA", read_header},
        {"AREADATA|DAWNAREADATA", read_keyed_header},
        {"AUTHOR|AUTHORS", read_author},
        {"RANGES", read_ranges},
        {"FUSSAREA|ENDAREA|ECONOMY|CLIMATE|VERSION", read_smaug_mark},
        {"MOBILES|MOBOLD|MOBDATA", read_mobiles_section},
        {"OBJECTS|OBJOLD|OBJDATA", read_objects_section},
        {"ROOMS|ROOMDATA", read_rooms_section},
        {"MOBILE", read_keyed_mobile},
        {"OBJECT", read_keyed_object},
        {"ROOM", read_keyed_room},
        {"RESETS|RESETS2", read_resets},
        {"SHOPS", read_shops_section},
        {"SPECIALS", read_specials},
        {"MOBPROGS", read_programs},
        {"HELPS", read_helps},
        {"SOCIALS", read_socials},
    };
    EACH_OF (section, sections, COUNT_OF(sections)) {
        if (list_has(section->names, name)) {
            section->read(scanner);
            return true;
        }
    }
    keep_section(scanner, name);
    return false;
}

void read_area_file(Scanner *scanner) {
    bool any = false;
    bool ended = false;
    while (scan_past_comments(scanner, "*") && !text_starts_with(scanner->at, "#$")) {
        scanner->record = NULL;
        scanner->start = scanner->at;
        if (*scanner->at == '#' && isupper((unsigned char)scanner->at[1])) {
            scanner->at++;
            const char *name = scan_word(scanner);
            ended = text_equal(name, "ENDAREA");
            any |= read_section(scanner, name);
            scan_recover(scanner);
        } else if (any || strstr(scanner->at, "\n#AREA")) {
            scan_unknown_line(scanner);
        } else {
            break;
        }
    }
    if (!any) {
        scan_expected(scanner, "a section, such as #ROOMS");
    } else if (!ended) {
        scan_expect_end(scanner, "#$");
    }
}
