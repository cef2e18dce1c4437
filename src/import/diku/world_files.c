// The world files of CircleMUD and tbaMUD, each of one type of record. tbaMUD has four words of
// flags where Circle has one, and only the first of those is in use.
#include "base/text.h"
#include "scanner.h"

#include <math.h>
#include <string.h>

// Old files end with a record of this number, and no more.
enum { LAST_VNUM = 99999, WORDS_OF_FLAGS = 4 };

// Reads the next record's number. False at the end of the file.
static bool next_record(Scanner *scanner, Vnum *vnum) {
    const char next = scan_past_comments(scanner, "*");
    if (next == '$' || (!next && !scanner->record)) {
        return false;
    }
    if (!scan_take(scanner, '#')) {
        scan_expected(scanner, "the next record's #, or the $ that ends the file");
    }
    *vnum = scan_number(scanner);
    scan_skip_line(scanner);
    return !scanner->failed && !(*vnum >= LAST_VNUM && *scanner->at == '$');
}

// Returns how many words the next line has.
static size_t begin_line(Scanner *scanner) {
    scan_past_comments(scanner, "*");
    return scan_count_words(scanner);
}

static Bits read_flags(Scanner *scanner, bool wide) {
    const Bits first = scan_flags(scanner);
    for (int i = 1; wide && i < WORDS_OF_FLAGS; i++) {
        if (scan_flags(scanner)) {
            lose(scanner->file, "unknown flags, past the first 32");
        }
    }
    if (wide) {
        scanner->file->dialect = DIALECT_TBA;
    }
    return first;
}

static void read_attachments(Scanner *scanner, Record *record) {
    while (scan_take(scanner, 'T')) {
        const Vnum script = scan_number(scanner);
        arrput(record->scripts, ((struct Attachment){script, ""}));
        scan_skip_line(scanner);
    }
}

void read_rooms(Scanner *scanner) {
    for (Vnum vnum = 0; next_record(scanner, &vnum);) {
        OldRoom *room = scan_begin(scanner, RECORD_ROOM, sizeof *room, vnum);
        room->record.name = scan_text(scanner);
        room->record.description = scan_text(scanner);
        const bool wide = begin_line(scanner) >= 2 + WORDS_OF_FLAGS;
        scan_number(scanner); // its zone
        room->flags = read_flags(scanner, wide);
        room->sector = scan_number(scanner);
        scan_skip_line(scanner);
        while (scan_past_comments(scanner, "*") != 'S' && !scanner->failed) {
            read_room_part(scanner, room);
        }
        scan_skip_line(scanner);
        read_attachments(scanner, &room->record);
    }
}

// Reads lines of "Name: number", up to an E.
static void read_abilities(Scanner *scanner, OldMobile *mobile) {
    static const char *const names[] = {"Str:", "Int:", "Wis:", "Dex:", "Con:", NULL};
    for (const char *name = NULL;
         scan_past_comments(scanner, "*") != '#' && strcmp(name = scan_word(scanner), "E") != 0;) {
        const int place = text_index(names, name);
        if (scanner->failed) {
            return;
        }
        if (place >= 0) {
            mobile->abilities[place] = scan_number(scanner);
        } else if (text_equal(name, "BareHandAttack:")) {
            mobile->attack = attack_numbered(scan_number(scanner), DIALECT_CIRCLE);
        } else {
            lose(scanner->file, "mobiles' charisma, saving throws and other extras");
        }
        scan_skip_line(scanner);
    }
}

void read_mobiles(Scanner *scanner) {
    enum { WORST_THAC0 = 20, STANDING = 8 };
    for (Vnum vnum = 0; next_record(scanner, &vnum);) {
        OldMobile *mobile = scan_begin(scanner, RECORD_MOBILE, sizeof *mobile, vnum);
        Record *record = &mobile->record;
        read_names(scanner, record);
        record->description = scan_text(scanner);
        const bool wide = begin_line(scanner) >= 2 + 2 * WORDS_OF_FLAGS;
        record->dialect = wide ? DIALECT_TBA : DIALECT_CIRCLE;
        mobile->acts = read_flags(scanner, wide);
        mobile->affects = read_flags(scanner, wide) >> wide; // tbaMUD leaves the first unused
        scan_number(scanner);                                // alignment
        const bool enhanced = scan_take(scanner, 'E') || scan_take(scanner, 'e');
        if (!enhanced && !scan_take(scanner, 'S') && !scan_take(scanner, 's')) {
            scan_expected(scanner, "the letter S or E");
        }
        mobile->level = scan_number(scanner);
        mobile->hitroll = WORST_THAC0 - scan_number(scanner);
        mobile->armour = mobile->magic_armour = scan_number(scanner);
        mobile->health = scan_dice(scanner);
        mobile->damage = scan_dice(scanner);
        mobile->wealth = scan_number(scanner);
        scan_number(scanner); // experience
        if (scan_number(scanner) < STANDING) {
            lose(record->file, "mobiles that begin sitting, resting or asleep");
        }
        scan_skip_line(scanner);
        if (enhanced) {
            read_abilities(scanner, mobile);
        }
        read_attachments(scanner, record);
    }
}

void read_objects(Scanner *scanner) {
    for (Vnum vnum = 0; next_record(scanner, &vnum);) {
        OldObject *object = scan_begin(scanner, RECORD_OBJECT, sizeof *object, vnum);
        Record *record = &object->record;
        read_names(scanner, record);
        record->description = scan_text(scanner);
        const size_t words = begin_line(scanner);
        const bool wide = words > (size_t)3 * WORDS_OF_FLAGS;
        record->dialect = wide ? DIALECT_TBA : DIALECT_CIRCLE;
        object->type = type_numbered(scan_number(scanner), record->dialect);
        object->flags = read_flags(scanner, wide);
        object->wear = read_flags(scanner, wide);
        if (words > 3 && read_flags(scanner, wide)) {
            lose(record->file, "items that grant an affect, an immunity or a resistance");
        }
        for (size_t i = 0; i < VALUE_COUNT - 1; i++) {
            object->values[i] = scan_number(scanner);
        }
        scan_skip_line(scanner);
        object->pounds = scan_number(scanner);
        object->cost = scan_number(scanner);
        scan_number(scanner); // its rent
        if (scan_has_number(scanner) && scan_number(scanner) > 1) {
            lose(record->file, "the levels that items ask for");
        }
        scan_skip_line(scanner);
        read_object_tail(scanner, object);
    }
}

void read_zone(Scanner *scanner) {
    enum { NEVER_MINUTES = 7 * 24 * 60 };
    OldFile *file = scanner->file;
    Vnum number = 0;
    if (!next_record(scanner, &number)) {
        return;
    }
    file->title = scan_text(scanner);
    if (scan_line_is_text(scanner)) {
        file->authors = text_starts_with(file->title, "None") ? NULL : file->title;
        file->title = scan_text(scanner);
    }
    const size_t words = begin_line(scanner);
    for (size_t i = words > 3 ? 2 : 1; i > 0; i--) {
        scan_number(scanner); // its first room, which older files leave out, and its last
    }
    const int64_t minutes = scan_number(scanner);
    file->reset_minutes = scan_number(scanner) == 0 ? NEVER_MINUTES : minutes;
    if (words > 4 + WORDS_OF_FLAGS) {
        file->dialect = DIALECT_TBA;
    }
    scan_skip_line(scanner);
    read_resets(scanner);
}

// Reads a line for each entry, up to a -1; or in the old form, always `fixed` lines.
static void read_list(Scanner *scanner, size_t fixed, Vnum **numbers, ObjectType **types) {
    for (size_t i = 0; (fixed == 0 || i < fixed) && !scanner->failed; i++) {
        const bool named = types && scan_peek(scanner) && !scan_has_number(scanner);
        const int64_t number = named ? 0 : scan_number(scanner);
        const char *rest = scan_rest(scanner);
        if (number < 0 && fixed == 0) {
            return;
        }
        if (types && (named || number > 0)) {
            arrput(*types, named ? type_named(rest) : type_numbered(number, DIALECT_CIRCLE));
        } else if (!types && number >= 0) {
            arrput(*numbers, number);
        }
    }
}

static int64_t read_percentage(Scanner *scanner) {
    char *end = NULL;
    scan_peek(scanner);
    const double factor = strtod(scanner->at, &end);
    if (end == scanner->at || !(fabs(factor) < INT16_MAX)) {
        scan_expected(scanner, "a rate of profit, such as 1.15");
    }
    scan_skip_line(scanner);
    return scanner->failed ? 0 : llround(factor * 100);
}

void read_shops(Scanner *scanner) {
    enum { OLD_LENGTH = 5, MESSAGES = 7 };
    const bool headed = scan_peek(scanner) && !strchr("#$", *scanner->at);
    const bool listed = headed && strstr(scan_text(scanner), "v3.0");
    for (Vnum vnum = 0; next_record(scanner, &vnum);) {
        OldShop *shop = scan_begin(scanner, RECORD_SHOP, sizeof *shop, vnum);
        read_list(scanner, listed ? 0 : OLD_LENGTH, &shop->sells, NULL);
        shop->charges = read_percentage(scanner);
        shop->pays = read_percentage(scanner);
        read_list(scanner, listed ? 0 : OLD_LENGTH, NULL, &shop->buys);
        for (int i = 0; i < MESSAGES; i++) {
            scan_text(scanner);
        }
        lose(scanner->file, "keepers' own words, tempers and dislikes");
        scan_number(scanner); // the temper and the flags
        scan_flags(scanner);
        shop->keeper = scan_number(scanner);
        scan_flags(scanner);
        read_list(scanner, listed ? 0 : 1, &shop->rooms, NULL);
        read_opening_hours(scanner);
        scan_number(scanner); // those of a second opening
        scan_number(scanner);
    }
}

void read_triggers(Scanner *scanner) {
    for (Vnum vnum = 0; next_record(scanner, &vnum);) {
        Record *script = scan_begin(scanner, RECORD_SCRIPT, sizeof *script, vnum);
        script->name = scan_text(scanner);
        scan_peek(scanner);
        const char *type = scan_rest(scanner);
        const char *arguments = scan_text(scanner);
        script->description =
            diku_printf(scanner->file->diku, "Type, flags and number: %s\nArguments: %s\n%s", type,
                        arguments, scan_text(scanner));
    }
}

void read_quests(Scanner *scanner) {
    enum { TEXTS = 5 };
    for (Vnum vnum = 0; next_record(scanner, &vnum);) {
        scanner->record = "quest";
        scanner->vnum = vnum;
        for (int i = 0; i < TEXTS; i++) {
            scan_text(scanner);
        }
        while (scan_peek(scanner) && !scan_take(scanner, 'S')) {
            scan_skip_line(scanner);
        }
        lose_number(scanner->file, "quests", vnum);
    }
}
