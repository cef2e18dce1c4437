// The world files of CircleMUD and tbaMUD, each of one sort of record. tbaMUD has four words of
// flags where Circle has one, and only the first of those is in use.
#include "base/text.h"
#include "meanings.h"
#include "scanner.h"

#include <math.h>
#include <string.h>

// Old files end with a record of this number, and no more.
enum { LAST_VNUM = 99999, WORDS_OF_FLAGS = 4 };

// False at the end.
static bool next_record(Scanner *scanner, Vnum *vnum) {
    const bool empty = !scanner->record && !scan_past_comments(scanner, "*");
    if (empty || scan_past_comments(scanner, "*") == '$') {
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
            lose(scanner->origin, "unknown flags, past the first 32");
        }
    }
    if (wide) {
        scanner->origin->dialect = DIALECT_TBA;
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
        OldRoom *room = scan_begin(scanner, SORT_ROOM, sizeof *room, vnum);
        room->record.name = scan_text(scanner);
        room->record.description = scan_text(scanner);
        const bool wide = begin_line(scanner) >= 2 + WORDS_OF_FLAGS;
        scan_number(scanner); // its zone
        room->flags = read_flags(scanner, wide);
        room->sector = scan_number(scanner);
        for (scan_skip_line(scanner);
             scan_past_comments(scanner, "*") != 'S' && !scanner->failed;) {
            if (scan_take(scanner, 'D')) {
                read_doorway(scanner, room);
            } else if (scan_take(scanner, 'E')) {
                scan_skip_line(scanner);
                scan_extra(scanner, &room->record);
            } else {
                scan_expected(scanner, "an exit's D, an extra's E, or the S that ends the room");
            }
        }
        scan_skip_line(scanner);
        read_attachments(scanner, &room->record);
    }
}

// Lines of "Name: number", up to an E.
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
            mobile->attack = blow_numbered(scan_number(scanner), DIALECT_CIRCLE);
        } else {
            lose(scanner->origin, "mobiles' charisma, saving throws and other extras");
        }
        scan_skip_line(scanner);
    }
}

void read_mobiles(Scanner *scanner) {
    enum { WORST_THAC0 = 20, STANDING = 8 };
    for (Vnum vnum = 0; next_record(scanner, &vnum);) {
        OldMobile *mobile = scan_begin(scanner, SORT_MOBILE, sizeof *mobile, vnum);
        Record *record = &mobile->record;
        record->keywords = scan_text(scanner);
        record->name = scan_text(scanner);
        record->ground = scan_text(scanner);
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
            lose(record->origin, "mobiles that begin sitting, resting or asleep");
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
        OldObject *object = scan_begin(scanner, SORT_OBJECT, sizeof *object, vnum);
        Record *record = &object->record;
        record->keywords = scan_text(scanner);
        record->name = scan_text(scanner);
        record->ground = scan_text(scanner);
        record->description = scan_text(scanner);
        const size_t words = begin_line(scanner);
        const bool wide = words > (size_t)3 * WORDS_OF_FLAGS;
        record->dialect = wide ? DIALECT_TBA : DIALECT_CIRCLE;
        object->ware = ware_numbered(scan_number(scanner), record->dialect);
        object->flags = read_flags(scanner, wide);
        object->wear = read_flags(scanner, wide);
        if (words > 3 && read_flags(scanner, wide)) {
            lose(record->origin, "items that grant an affect, an immunity or a resistance");
        }
        for (size_t i = 0; i < VALUE_COUNT - 1; i++) {
            object->values[i] = scan_number(scanner);
        }
        scan_skip_line(scanner);
        object->pounds = scan_number(scanner);
        object->cost = scan_number(scanner);
        scan_number(scanner); // its rent
        if (scan_has_number(scanner) && scan_number(scanner) > 1) {
            lose(record->origin, "the levels that items ask for");
        }
        scan_skip_line(scanner);
        read_object_tail(scanner, object);
    }
}

void read_zone(Scanner *scanner) {
    enum { NEVER_MINUTES = 7 * 24 * 60 };
    Origin *origin = scanner->origin;
    Vnum number = 0;
    if (!next_record(scanner, &number)) {
        return;
    }
    origin->title = scan_text(scanner);
    if (scan_line_is_text(scanner)) {
        origin->authors = text_starts_with(origin->title, "None") ? NULL : origin->title;
        origin->title = scan_text(scanner);
    }
    const size_t words = begin_line(scanner);
    for (size_t i = words > 3 ? 2 : 1; i > 0; i--) {
        scan_number(scanner); // its first room, which older files leave out, and its last
    }
    const int64_t minutes = scan_number(scanner);
    origin->reset_minutes = scan_number(scanner) == 0 ? NEVER_MINUTES : minutes;
    if (words > 4 + WORDS_OF_FLAGS) {
        origin->dialect = DIALECT_TBA;
    }
    scan_skip_line(scanner);
    read_resets(scanner);
}

// A line for each, up to a -1; or in the old form, always so many lines.
static void read_list(Scanner *scanner, size_t fixed, Vnum **numbers, OldWare **wares) {
    for (size_t i = 0; (fixed == 0 || i < fixed) && !scanner->failed; i++) {
        const bool named = wares && scan_peek(scanner) && !scan_has_number(scanner);
        const int64_t number = named ? 0 : scan_number(scanner);
        const char *rest = scan_rest(scanner);
        if (number < 0 && fixed == 0) {
            return;
        }
        if (wares && (named || number > 0)) {
            arrput(*wares, named ? ware_named(rest) : ware_numbered(number, DIALECT_CIRCLE));
        } else if (!wares && number >= 0) {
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
    enum { OLD_LENGTH = 5, MESSAGES = 7, LAST_HOUR = 23 };
    const bool headed = scan_peek(scanner) && !strchr("#$", *scanner->at);
    const bool listed = headed && strstr(scan_text(scanner), "v3.0");
    for (Vnum vnum = 0; next_record(scanner, &vnum);) {
        OldShop *shop = scan_begin(scanner, SORT_SHOP, sizeof *shop, vnum);
        read_list(scanner, listed ? 0 : OLD_LENGTH, &shop->sells, NULL);
        shop->charges = read_percentage(scanner);
        shop->pays = read_percentage(scanner);
        read_list(scanner, listed ? 0 : OLD_LENGTH, NULL, &shop->buys);
        for (int i = 0; i < MESSAGES; i++) {
            scan_text(scanner);
        }
        lose(scanner->origin, "keepers' own words, tempers and dislikes");
        scan_number(scanner); // the temper and the flags
        scan_flags(scanner);
        shop->keeper = scan_number(scanner);
        scan_flags(scanner);
        read_list(scanner, listed ? 0 : 1, &shop->rooms, NULL);
        const int64_t opens = scan_number(scanner);
        if (scan_number(scanner) < LAST_HOUR || opens > 0) {
            lose(scanner->origin, "shops' opening hours");
        }
        scan_number(scanner); // those of a second opening
        scan_number(scanner);
    }
}

void read_triggers(Scanner *scanner) {
    for (Vnum vnum = 0; next_record(scanner, &vnum);) {
        Record *script = scan_begin(scanner, SORT_SCRIPT, sizeof *script, vnum);
        Buffer text = {0};
        script->name = scan_text(scanner);
        scan_peek(scanner);
        buffer_printf(&text, "Type, flags and number: %s\n", scan_rest(scanner));
        buffer_printf(&text, "Arguments: %s\n", scan_text(scanner));
        buffer_add(&text, scan_text(scanner));
        script->description = arena_copy_text(&scanner->diku->arena, text.bytes);
        buffer_free(&text);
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
        lose_number(scanner->origin, "quests", vnum);
    }
}
