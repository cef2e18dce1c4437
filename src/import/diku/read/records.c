// The parts of a record that the dialects write alike.
#include "scanner.h"

#include "base/text.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

static bool is_circle(const Scanner *scanner) {
    return dialect_is_circle(scanner->file->dialect);
}

// Circle's texts begin on a line of their own.
static void end_line(Scanner *scanner) {
    if (is_circle(scanner)) {
        scan_skip_line(scanner);
    }
}

void read_names(Scanner *scanner, Record *record) {
    record->keywords = scan_text(scanner);
    record->name = scan_text(scanner);
    record->ground = scan_text(scanner);
}

void read_further_texts(Scanner *scanner) {
    while (scan_line_is_text(scanner)) {
        if (*scanner->at == '~') {
            scan_skip_line(scanner);
        } else {
            scan_unknown_line(scanner);
        }
    }
}

// Whether the next line is this letter, with nothing after it that makes it a longer word.
static bool take_letter(Scanner *scanner, char letter) {
    const bool there = scan_peek(scanner) == letter && !isalpha((unsigned char)scanner->at[1]);
    scanner->at += there;
    return there;
}

static void read_extra(Scanner *scanner, Record *record) {
    end_line(scanner);
    const char *keywords = scan_text(scanner);
    const char *text = scan_text(scanner);
    arrput(record->extras, ((NamedText){keywords, text}));
}

void read_inline_program(Scanner *scanner, Record *record) {
    const char *type = scan_word(scanner);
    const char *argument = scan_text(scanner);
    if (text_starts_with(type, "in_file")) {
        lose_number(scanner->file, "mobile programs that are in files of their own", record->vnum);
        diku_note(scanner->file, record, "program in a file", argument);
    } else {
        const char *text = scan_text(scanner);
        arrput(record->scripts, ((Attachment){.text = text, type, .argument = argument}));
    }
}

// Reads a part that rooms and objects can both have. False if none is next.
static bool read_shared_part(Scanner *scanner, Record *record) {
    if (take_letter(scanner, 'E')) {
        read_extra(scanner, record);
    } else if (scan_take(scanner, '>')) {
        read_inline_program(scanner, record);
    } else if (is_circle(scanner) && take_letter(scanner, 'T')) {
        const Row row = row_of(scanner, scan_rest(scanner));
        arrput(record->scripts, ((Attachment){.script = row_number(&row, 0)}));
    } else {
        return scan_take(scanner, '|');
    }
    return true;
}

void add_exit_flag(Scanner *scanner, OldExit *exit, const char *name) {
    if (list_has("isdoor|door", name)) {
        exit->door = true;
    } else if (text_equal(name, "pickproof")) {
        exit->pickproof = true;
    } else if (list_has("secret|hidden", name)) {
        exit->secret = true;
    } else if (list_has("closed|locked", name)) {
        exit->state = MAX(exit->state, text_equal(name, "locked") ? 2 : 1);
    } else if (!list_has("none|0", name)) {
        lose(scanner->file, "the exit flag '%.*s'", CLIPPED(name, 20));
        diku_note(scanner->file, scanner->record, "left out",
                  diku_printf(scanner->file->diku, "exit flag '%s'", name));
    }
}

static void add_smaug_exit_flags(Scanner *scanner, OldExit *exit, Bits bits) {
    static const char names[] =
        "isdoor|closed|locked|secret|swim|pickproof|fly|climb|dig|eatkey|nopassdoor|hidden|passage|"
        "portal|r1|r2|can_climb|can_enter|can_leave|auto|noflee|searchable|bashed|bashproof|nomob|"
        "window|can_look|isbolt|bolted";
    for (int place = 0; bits != 0; bits >>= 1U, place++) {
        if (bits & 1U) {
            add_exit_flag(scanner, exit, bit_name(scanner->file->diku, names, place));
        }
    }
}

// ROM lists no closed door among a room's exits; tbaMUD hides those of the kinds 3 and 4.
static void set_exit_kind(Scanner *scanner, OldExit *exit, int64_t kind) {
    const Dialect dialect = scanner->file->dialect;
    if (dialect == DIALECT_SMAUG && kind > 2) {
        add_smaug_exit_flags(scanner, exit, (Bits)kind);
        return;
    }
    if (kind < 0 || kind > 4) {
        add_exit_flag(scanner, exit, diku_printf(scanner->file->diku, "kind %" PRId64, kind));
    }
    exit->door = kind != 0;
    exit->pickproof = kind == 2 || kind == 4;
    exit->secret = exit->door &&
                   (dialect_is_circle(dialect) ? kind == 3 || kind == 4 : dialect != DIALECT_SMAUG);
}

static Direction direction_of(const Scanner *scanner, const Row *row) {
    if (row_is_number(row, 0)) {
        return direction_numbered(row_number(row, 0), scanner->file->dialect);
    }
    return text_starts_with(row_word(row, 0), "DIR_")
               ? direction_named(row_word(row, 0) + strlen("DIR_"))
               : DIRECTION_NONE;
}

static bool exit_is_next(Scanner *scanner) {
    const char *rest = scan_peek(scanner) == 'D' ? text_skip_spaces(scanner->at + 1) : "";
    return isdigit((unsigned char)*rest) || text_starts_with(rest, "DIR_");
}

static void read_exit(Scanner *scanner, OldRoom *room) {
    scanner->at++;
    const Row head = row_of(scanner, is_circle(scanner) ? scan_rest(scanner) : scan_word(scanner));
    OldExit exit = {.direction = direction_of(scanner, &head)};
    exit.description = scan_text(scanner);
    exit.keywords = scan_text(scanner);
    read_further_texts(scanner);
    const Row row = scan_numbers(scanner);
    set_exit_kind(scanner, &exit, row_is_number(&row, 0) ? row_number(&row, 0) : 1);
    exit.key = row_number(&row, 1);
    exit.to = row_is_number(&row, 2) ? row_number(&row, 2) : -1;
    row_surplus(&row, 3, SIZE_MAX);
    if (!scanner->failed) {
        arrput(room->exits, exit);
    }
}

// Reads one of ROM's "H 110 M 110", or of SMAUG's resets. False if none is next.
static bool read_area_room_part(Scanner *scanner, OldRoom *room) {
    const char letter = scan_peek(scanner);
    Scanner ahead = *scanner;
    ahead.at++;
    if ((letter == 'H' || letter == 'M') && scanner->file->dialect != DIALECT_SMAUG &&
        scan_has_number(&ahead)) {
        scanner->at++;
        room->healing[letter == 'M'] = scan_number(scanner);
        return true;
    }
    if (scanner->file->dialect == DIALECT_SMAUG && take_letter(scanner, 'R')) {
        const Row row = row_of(scanner, scan_rest(scanner));
        add_reset(scanner, &row, 0);
        return true;
    }
    return false;
}

void read_room_parts(Scanner *scanner, OldRoom *room) {
    while (scan_past_comments(scanner, "*") && !scan_at_boundary(scanner)) {
        if (exit_is_next(scanner)) {
            read_exit(scanner, room);
        } else if (!take_letter(scanner, 'S') && !read_shared_part(scanner, &room->record) &&
                   (is_circle(scanner) || !read_area_room_part(scanner, room))) {
            scan_unknown_line(scanner);
        }
    }
}

void add_apply(OldObject *object, int64_t where, int64_t amount) {
    enum { SMAUG_AFFECT = 26, SMAUG_WEAKNESS = 29 };
    static const FlagGroup groups[] = {FLAGS_AFFECT, FLAGS_RESIST, FLAGS_IMMUNE, FLAGS_WEAK};
    if (object->record.dialect == DIALECT_SMAUG && where >= SMAUG_AFFECT &&
        where <= SMAUG_WEAKNESS) {
        flags_add_bits(&object->record, RECORD_OBJECT, groups[where - SMAUG_AFFECT],
                       (uint32_t)amount);
    } else {
        arrput(object->applies, ((struct Apply){where, amount}));
    }
}

// SMAUG names an object's spells on a line of their own.
void set_spell_names(OldObject *object, const Row *row, size_t count) {
    if (object->type == OBJECT_WAND || object->type == OBJECT_STAFF) {
        object->words[3] = row_keep_word(row, 0);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        object->words[i + 1] = row_keep_word(row, i);
    }
}

// ROM's "F", and then what it is a flag of, an apply, and the bits.
static void read_granted_flags(Scanner *scanner, OldObject *object) {
    static const char *const letters[] = {"A", "I", "R", "V", NULL};
    static const FlagGroup groups[] = {FLAGS_AFFECT, FLAGS_IMMUNE, FLAGS_RESIST, FLAGS_WEAK};
    const Row row = scan_row(scanner);
    const int group = text_index(letters, row_word(&row, 0));
    if (group >= 0) {
        add_apply(object, row_number(&row, 1), row_number(&row, 2));
        row_flags(&row, 3, RECORD_OBJECT, groups[group]);
    }
    row_surplus(&row, group >= 0 ? 4 : 0, SIZE_MAX);
}

void read_object_tail(Scanner *scanner, OldObject *object) {
    while (scan_past_comments(scanner, "*") && !scan_at_boundary(scanner)) {
        if (take_letter(scanner, 'A')) {
            const Row row = scan_values(scanner);
            add_apply(object, row_number(&row, 0), row_number(&row, 1));
            row_surplus(&row, row_is_number(&row, 0) ? 2 : 0, SIZE_MAX);
        } else if (!is_circle(scanner) && take_letter(scanner, 'F')) {
            read_granted_flags(scanner, object);
        } else if (!read_shared_part(scanner, &object->record)) {
            scan_unknown_line(scanner);
        }
    }
}

void note_position(Scanner *scanner, const char *position) {
    if (!list_has("8|12|112|stand|standing|POS_STANDING|aggressive|109|9|7", position) &&
        *position) {
        lose(scanner->file, "the positions of mobiles that begin sitting, resting or asleep");
    }
}

const char *sex_named(const char *word) {
    if (list_has("1|male|SEX_MALE", word)) {
        return "he";
    }
    if (list_has("2|female|SEX_FEMALE", word)) {
        return "she";
    }
    return list_has("3|either|random", word) ? NULL : "it";
}

// The row has five types, the two rates, and the hours.
void add_keepers_shop(Scanner *scanner, const Row *row, Vnum keeper, size_t first) {
    enum { TYPES = 5 };
    Scanner own = *scanner;
    OldShop *shop = scan_begin(&own, RECORD_SHOP, sizeof *shop, keeper);
    shop->keeper = keeper;
    for (size_t i = first; i < first + TYPES; i++) {
        if (row_number(row, i) > 0) {
            arrput(shop->buys, type_numbered(row_number(row, i), scanner->file->dialect));
        }
    }
    shop->charges = row_number(row, first + TYPES);
    shop->pays = row_number(row, first + TYPES + 1);
    shop->hours[0][0] = row_number(row, first + TYPES + 2);
    shop->hours[0][1] =
        row_is_number(row, first + TYPES + 3) ? row_number(row, first + TYPES + 3) + 1 : 24;
}

// Whatever follows a reset's numbers is a comment.
void add_reset(Scanner *scanner, const Row *row, size_t first) {
    Reset reset = {.command = *row_word(row, first)};
    for (; reset.count < COUNT_OF(reset.arguments) && row_is_number(row, first + 1 + reset.count);
         reset.count++) {
        reset.arguments[reset.count] = row_number(row, first + 1 + reset.count);
    }
    const bool known = strchr("MOPGEDTR", reset.command);
    if (!known || reset.count < (strchr("MOPD", reset.command) ? 4 : 2)) {
        if (known) {
            lose(scanner->file, "resets that have too few numbers");
        } else {
            lose(scanner->file, "resets of the kind %.*s", CLIPPED(row_word(row, first), 1));
        }
        Buffer line = {0};
        EACH_OF (word, row->words, row->count) {
            buffer_printf(&line, "%s ", *word);
        }
        diku_note(scanner->file, scanner->record, "reset left out",
                  diku_keep(scanner->file->diku, &line));
    } else {
        arrput(scanner->file->resets, reset);
    }
}

void read_resets(Scanner *scanner) {
    scanner->record = NULL;
    while (scan_past_comments(scanner, "*") && !scan_at_boundary(scanner) &&
           !take_letter(scanner, 'S')) {
        if (isupper((unsigned char)*scanner->at) && strchr(" \t", scanner->at[1])) {
            const Row row = scan_row(scanner);
            add_reset(scanner, &row, 0);
        } else {
            scan_unknown_line(scanner);
        }
    }
}
