// The .are files of Merc and ROM: sections, each under a "#WORD". A record says by its own form
// which of the two it is in.
#include "base/text.h"
#include "scanner.h"

#include <ctype.h>
#include <string.h>

enum { FIRST_STAFF_LEVEL = 52, MERC_FIRST_STAFF_LEVEL = 36 };

// Takes the levels and the author from "{ 5 15} Author  The Title", and returns the title.
static const char *take_credits(Scanner *scanner, const char *line) {
    const char *range_end = *line == '{' || *line == '[' ? strpbrk(line, "}]") : NULL;
    if (range_end) {
        char *rest = NULL;
        scanner->file->levels[0] = strtoll(line + 1, &rest, 10);
        scanner->file->levels[1] = strtoll(rest, NULL, 10);
    }
    const char *author = text_skip_spaces(range_end ? range_end + 1 : line);
    const size_t length = range_end ? strcspn(author, " \t\n") : strlen(author);
    scanner->file->authors = arena_copy(&scanner->file->diku->arena, author, length);
    return range_end && author[length] ? author + length : author;
}

static void read_header(Scanner *scanner) {
    OldFile *file = scanner->file;
    const char *first = scan_text(scanner);
    if (scan_peek(scanner) == '#') {
        file->title = take_credits(scanner, first);
        if (file->title == first) {
            file->authors = NULL;
        }
        return;
    }
    file->dialect = DIALECT_ROM;
    file->title = scan_text(scanner);
    take_credits(scanner, scan_text(scanner));
    if (scan_peek(scanner) != '#') {
        scan_skip_line(scanner); // its range of numbers
    }
}

static void read_keyed_header(Scanner *scanner) {
    OldFile *file = scanner->file;
    file->dialect = DIALECT_ROM;
    for (const char *key = NULL; !text_equal(key = scan_word(scanner), "End") && *key;) {
        if (text_equal(key, "Name")) {
            file->title = scan_text(scanner);
        } else if (text_equal(key, "Credits")) {
            take_credits(scanner, scan_text(scanner));
        } else if (text_equal(key, "Builders")) {
            const char *builders = scan_text(scanner);
            if (!file->authors && !text_equal(builders, "None")) {
                file->authors = builders;
            }
        } else {
            scan_skip_line(scanner);
        }
    }
}

// Reads the number after a "#"; 0 ends a section.
static Vnum next_vnum(Scanner *scanner) {
    if (!scan_take(scanner, '#')) {
        scan_expected(scanner, "the next record's #, or #0");
    }
    scanner->record = NULL;
    return scan_number(scanner);
}

static void read_rom_numbers(Scanner *scanner, OldMobile *mobile) {
    scan_number(scanner); // its group
    mobile->level = scan_number(scanner);
    mobile->hitroll = scan_number(scanner);
    mobile->health = scan_dice(scanner);
    scan_dice(scanner); // mana
    mobile->damage = scan_dice(scanner);
    mobile->attack = scan_word(scanner);
    for (int i = 0; i < 3; i++) {
        mobile->armour += scan_number(scanner);
    }
    mobile->armour /= 3;
    mobile->magic_armour = scan_number(scanner);
    mobile->offences = scan_flags(scanner);
    mobile->immunities = scan_flags(scanner);
    const Bits resistances = scan_flags(scanner);
    if (scan_flags(scanner) || resistances) {
        lose(scanner->file, "mobiles' resistances and weaknesses");
    }
    if (!text_starts_with(scan_word(scanner), "stand")) {
        lose(scanner->file, "mobiles that begin sitting, resting or asleep");
    }
    scan_word(scanner); // its usual position
    scan_word(scanner); // its sex
    mobile->wealth = scan_number(scanner);
    scan_flags(scanner); // its form, parts, size and material
    scan_flags(scanner);
    scan_word(scanner);
    scan_word(scanner);
}

// Merc itself goes by the level, and the numbers that Diku left there are often stale.
static void read_merc_numbers(Scanner *scanner, OldMobile *mobile) {
    if (!scan_take(scanner, 'S')) {
        scan_expected(scanner, "the letter S");
    }
    mobile->level = scan_number(scanner);
    scan_number(scanner);
    scan_number(scanner);
    scan_dice(scanner);
    scan_dice(scanner);
    mobile->wealth = scan_number(scanner);
    for (int i = 0; i < 4; i++) {
        scan_number(scanner); // experience, two positions and its sex
    }
    mobile->armour = mobile->magic_armour = 10 - mobile->level / 2;
}

static void read_mobile_tail(Scanner *scanner, Record *record) {
    for (char letter = 0; (letter = scan_peek(scanner)) && strchr("FM>|", letter);) {
        scanner->at++;
        if (letter == 'F') {
            scan_word(scanner); // what of its race's is taken away
            scan_flags(scanner);
        } else if (letter == 'M') {
            const char *trigger = scan_word(scanner);
            const Vnum script = scan_number(scanner);
            const char *when =
                diku_printf(scanner->file->diku, "%s %s", trigger, scan_text(scanner));
            arrput(record->scripts, ((struct Attachment){script, when}));
        } else if (letter == '>') {
            const char *when = scan_text(scanner);
            const char *text =
                text_starts_with(when, "in_file") ? "It is in that file." : scan_text(scanner);
            arrput(record->notes, ((NamedText){when, text}));
            lose(record->file, "mobile programs, which are kept as notes");
        }
    }
}

static void read_mobiles_section(Scanner *scanner) {
    for (Vnum vnum = 0; (vnum = next_vnum(scanner)) != 0;) {
        OldMobile *mobile = scan_begin(scanner, RECORD_MOBILE, sizeof *mobile, vnum);
        Record *record = &mobile->record;
        read_names(scanner, record);
        record->description = scan_text(scanner);
        const bool rom = scan_line_is_text(scanner);
        record->dialect = rom ? DIALECT_ROM : DIALECT_MERC;
        if (rom) {
            scan_text(scanner); // its race
        }
        mobile->acts = scan_flags(scanner);
        mobile->affects = scan_flags(scanner);
        scan_number(scanner); // alignment
        if (rom) {
            read_rom_numbers(scanner, mobile);
        } else {
            read_merc_numbers(scanner, mobile);
        }
        read_mobile_tail(scanner, record);
    }
}

// ROM has words for a weapon's class and blow, a liquid and spells; and flags for the rest.
static void read_rom_value(Scanner *scanner, OldObject *object, size_t place) {
    const char next = scan_peek(scanner);
    if (!isupper((unsigned char)next) && !strchr("0123456789+-#", next)) {
        object->words[place] = scan_word(scanner);
    } else if (next == '-') {
        object->values[place] = scan_number(scanner);
    } else {
        object->values[place] = (int64_t)(scan_flags(scanner) & INT32_MAX);
    }
}

static void read_objects_section(Scanner *scanner) {
    for (Vnum vnum = 0; (vnum = next_vnum(scanner)) != 0;) {
        OldObject *object = scan_begin(scanner, RECORD_OBJECT, sizeof *object, vnum);
        Record *record = &object->record;
        read_names(scanner, record);
        scan_text(scanner); // its material; in Merc, nothing
        const bool named = isalpha((unsigned char)scan_peek(scanner));
        object->type = named ? type_named(scan_word(scanner))
                             : type_numbered(scan_number(scanner), DIALECT_MERC);
        object->flags = scan_flags(scanner);
        object->wear = scan_flags(scanner);
        const bool rom = named || scan_count_words(scanner) == VALUE_COUNT;
        record->dialect = rom ? DIALECT_ROM : DIALECT_MERC;
        for (size_t i = 0; i < VALUE_COUNT; i++) {
            if (rom) {
                read_rom_value(scanner, object, i);
            } else if (i < VALUE_COUNT - 1) {
                object->values[i] = scan_number(scanner);
            }
        }
        if (rom && scan_number(scanner) > 1) {
            lose(record->file, "the levels that items ask for");
        }
        object->pounds = scan_number(scanner) / (rom ? 10 : 1);
        object->cost = scan_number(scanner);
        scan_word(scanner); // its condition; in Merc, its rent
        read_object_tail(scanner, object);
    }
}

static void read_rooms_section(Scanner *scanner) {
    for (Vnum vnum = 0; (vnum = next_vnum(scanner)) != 0;) {
        OldRoom *room = scan_begin(scanner, RECORD_ROOM, sizeof *room, vnum);
        room->record.name = scan_text(scanner);
        room->record.description = scan_text(scanner);
        scan_number(scanner); // its area
        room->flags = scan_flags(scanner);
        room->sector = scan_number(scanner);
        while (!scan_take(scanner, 'S') && !scanner->failed) {
            if (scan_take(scanner, 'H') || scan_take(scanner, 'M')) {
                if (scan_number(scanner) != 100) {
                    lose(scanner->file, "rooms' rates of recovery");
                }
            } else if (scan_take(scanner, 'C') || scan_take(scanner, 'O')) {
                if (*scan_text(scanner)) {
                    lose(scanner->file, "rooms' clans and owners");
                }
            } else {
                read_room_part(scanner, room);
            }
        }
    }
}

static void read_shops_section(Scanner *scanner) {
    enum { TYPES = 5 };
    for (Vnum keeper = 0;
         scan_past_comments(scanner, "*;"), (keeper = scan_number(scanner)) != 0;) {
        OldShop *shop = scan_begin(scanner, RECORD_SHOP, sizeof *shop, keeper);
        shop->keeper = keeper;
        for (int i = 0; i < TYPES; i++) {
            const int64_t type = scan_number(scanner);
            if (type > 0) {
                arrput(shop->buys, type_numbered(type, DIALECT_MERC));
            }
        }
        shop->charges = scan_number(scanner);
        shop->pays = scan_number(scanner);
        read_opening_hours(scanner);
        scan_skip_line(scanner);
    }
}

// A special's mobile may be another file's, so it waits among the resets.
static void read_specials(Scanner *scanner) {
    while (scan_past_comments(scanner, "*;") != 'S' && !scanner->failed) {
        if (!scan_take(scanner, 'M')) {
            scan_expected(scanner, "M, or the S that ends the specials");
        }
        Reset reset = {RESET_SPECIAL, {0, scan_number(scanner)}, .count = 2};
        reset.word = scan_word(scanner);
        arrput(scanner->file->resets, reset);
        scan_skip_line(scanner);
    }
    scan_skip_line(scanner);
}

static void read_programs(Scanner *scanner) {
    if (scan_peek(scanner) != '#') {
        for (; scan_past_comments(scanner, "*") == 'M'; scan_skip_line(scanner)) {
            lose(scanner->file, "mobile programs that are in files of their own");
        }
        scan_skip_line(scanner);
        return;
    }
    for (Vnum vnum = 0; (vnum = next_vnum(scanner)) != 0;) {
        Record *script = scan_begin(scanner, RECORD_SCRIPT, sizeof *script, vnum);
        script->description = scan_text(scanner);
    }
}

static void read_helps(Scanner *scanner) {
    while (!scanner->failed) {
        const int64_t level = scan_number(scanner);
        const char *keywords = scan_text(scanner);
        if (*keywords == '$') {
            return;
        }
        const char *text = scan_text(scanner);
        const bool merc = scanner->file->title && scanner->file->dialect == DIALECT_MERC;
        const bool staff =
            (level < 0 ? -1 - level : level) >= (merc ? MERC_FIRST_STAFF_LEVEL : FIRST_STAFF_LEVEL);
        // A dot keeps the spaces after it from being skipped.
        arrput(scanner->file->helps, ((OldHelp){keywords, text + (*text == '.'), staff}));
    }
}

static void skip_section(Scanner *scanner, const char *name) {
    static const char *const smaug[] = {"VERSION", "AUTHOR",  "RANGES",  "RESETMSG", "FLAGS",
                                        "ECONOMY", "CLIMATE", "REPAIRS", "FUSSAREA", NULL};
    if (text_index(smaug, name) >= 0) {
        scan_fail(
            scanner,
            "#%s means SMAUG's format, which is not read: only Merc, ROM, CircleMUD and tbaMUD are",
            name);
        return;
    }
    if (!*name || strlen(name) > 20 || name[strspn(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ")]) {
        scanner->at -= scanner->failed ? 0 : strlen(name) + 1;
        scan_expected(scanner, "a section, such as #ROOMS");
        return;
    }
    lose(scanner->file, "the section #%s, which is not one of Merc's or ROM's", name);
    do {
        scan_skip_line(scanner);
    } while (*scanner->at && !(*scanner->at == '#' &&
                               (isupper((unsigned char)scanner->at[1]) || scanner->at[1] == '$')));
}

static void read_section(Scanner *scanner, const char *name) {
    static const struct {
        const char *name;
        FileReader *read;
    } sections[] = {
        {"AREA", read_header},
        {"AREADATA", read_keyed_header},
        {"MOBILES", read_mobiles_section},
        {"MOBOLD", read_mobiles_section},
        {"OBJECTS", read_objects_section},
        {"OBJOLD", read_objects_section},
        {"ROOMS", read_rooms_section},
        {"RESETS", read_resets},
        {"SHOPS", read_shops_section},
        {"SPECIALS", read_specials},
        {"MOBPROGS", read_programs},
        {"HELPS", read_helps},
        {"SOCIALS", read_socials},
    };
    EACH_OF (section, sections, COUNT_OF(sections)) {
        if (text_equal(name, section->name)) {
            section->read(scanner);
            return;
        }
    }
    skip_section(scanner, name);
}

void read_area_file(Scanner *scanner) {
    while (!scanner->failed) {
        scanner->record = NULL;
        if (!scan_take(scanner, '#')) {
            scan_expected(scanner, "a section, such as #ROOMS, or the #$ that ends the file");
        }
        const char *name = scan_word(scanner);
        if (*name == '$') {
            return;
        }
        read_section(scanner, name);
    }
}
