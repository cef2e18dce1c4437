// The mobiles, objects and rooms of an .are file that go by position, in Merc, ROM and SMAUG 1.4. A
// record says by its own form which it is in, as one file may mix them.
#include "scanner.h"

#include "base/text.h"

#include <ctype.h>
#include <string.h>

// A mobile's numbers end at a program, or at a line such as ROM's "F aff D".
static bool ends_numbers(Scanner *scanner) {
    const char *line = scanner->at;
    return strchr(">|", *line) || memchr(line, '~', strcspn(line, "\n")) ||
           (*line == 'F' && line[1] == ' ' && islower((unsigned char)line[2]));
}

static size_t find_position(const Row *row, size_t from) {
    while (from < row->count &&
           !list_has("stand|sleep|rest|sit|fight|standing|sleeping|resting|sitting|dead|stun",
                     row_word(row, from))) {
        from++;
    }
    return from;
}

// `dice` is the place in the row of the first of the mobile's three sets of dice.
static void read_rom_numbers(const Row *row, size_t dice, OldMobile *mobile) {
    enum { ATTACK = 3, ARMOUR = 4, OFFENCES = 8, POSITION = 12, FROM_POSITION = 8 };
    mobile->level = row_number(row, dice - 2);
    mobile->hitroll = row_number(row, dice - 1);
    mobile->mana = row_dice(row, dice + 1);
    mobile->damage = row_dice(row, dice + 2);
    mobile->attack = row_is_number(row, dice + ATTACK)
                         ? attack_numbered(row_number(row, dice + ATTACK), DIALECT_ROM)
                         : row_keep_word(row, dice + ATTACK);
    mobile->armour = (row_number(row, dice + ARMOUR) + row_number(row, dice + ARMOUR + 1) +
                      row_number(row, dice + ARMOUR + 2)) *
                     10 / 3;
    mobile->magic_armour = 10 * row_number(row, dice + ARMOUR + 3);
    for (FlagGroup group = FLAGS_SKILL; group <= FLAGS_WEAK; group++) {
        row_flags(row, dice + OFFENCES + group - FLAGS_SKILL, RECORD_MOBILE, group);
    }
    const size_t named = find_position(row, dice + POSITION);
    const size_t position = named < row->count ? named : dice + POSITION;
    row_surplus(row, dice + POSITION, position);
    note_position(row->scanner, row_word(row, position));
    mobile->sex = sex_named(row_word(row, position + 2));
    mobile->wealth = row_number(row, position + 3);
    row_surplus(row, position + FROM_POSITION, SIZE_MAX);
}

// What follows SMAUG's letter C: abilities, saves, seven numbers of race and class, and eight more.
static void read_smaug_extras(const Row *row, size_t first, OldMobile *mobile) {
    enum { BLOWS = 18, HITROLL, DAMROLL, PARTS, RESIST, IMMUNE, WEAK, ATTACKS, DEFENCES, END };
    for (size_t i = 0; i < COUNT_OF(mobile->abilities); i++) {
        mobile->abilities[i] = row_number(row, first + i);
    }
    mobile->blows = row_number(row, first + BLOWS);
    mobile->hitroll = row_number(row, first + HITROLL);
    mobile->damage.bonus += row_number(row, first + DAMROLL);
    row_flags(row, first + RESIST, RECORD_MOBILE, FLAGS_RESIST);
    row_flags(row, first + IMMUNE, RECORD_MOBILE, FLAGS_IMMUNE);
    row_flags(row, first + WEAK, RECORD_MOBILE, FLAGS_WEAK);
    flags_add_bits(&mobile->record, RECORD_MOBILE, FLAGS_SKILL,
                   (uint32_t)row_bits(row, first + ATTACKS) | row_bits(row, first + DEFENCES)
                                                                  << 32U);
    row_surplus(row, first + END, SIZE_MAX);
}

// Merc itself goes by the level, and the numbers that Diku left there are often stale.
static void read_diku_numbers(const Row *row, size_t dice, OldMobile *mobile) {
    enum { WEALTH = 2, EXPERIENCE, POSITION, SEX = 6, END };
    mobile->level = row_number(row, dice - 3);
    mobile->wealth = row_number(row, dice + WEALTH);
    mobile->sex = sex_named(row_word(row, dice + SEX));
    if (mobile->record.dialect == DIALECT_MERC) {
        mobile->health = (Dice){0};
        row_surplus(row, dice + END, SIZE_MAX);
        return;
    }
    mobile->thac0 = row_number(row, dice - 2);
    mobile->armour = mobile->magic_armour = row_number(row, dice - 1);
    mobile->damage = row_dice(row, dice + 1);
    mobile->experience = row_number(row, dice + EXPERIENCE);
    note_position(row->scanner, row_word(row, dice + POSITION));
    if (row->count > dice + END) {
        read_smaug_extras(row, dice + END, mobile);
    }
}

// Flags come first, and the alignment is before a letter or ROM's group, which is before the level.
static void read_mobile_numbers(Scanner *scanner, OldMobile *mobile) {
    const Row row = scan_rows(scanner, ends_numbers);
    size_t dice = 0;
    while (dice < row.count && !row_is_dice(&row, dice)) {
        dice++;
    }
    const bool rom = row_is_dice(&row, dice + 2);
    const size_t before_dice = rom ? 4 : 5;
    if (scanner->file->dialect != DIALECT_SMAUG) {
        mobile->record.dialect = rom ? DIALECT_ROM : DIALECT_MERC;
    }
    row_flags(&row, 0, RECORD_MOBILE, FLAGS_OWN);
    if (dice == row.count || dice < before_dice + 2) {
        mobile->record.dialect = DIALECT_MERC;
        mobile->level = row_number(&row, 3);
        lose_number(
            scanner->file,
            "the numbers of mobiles that have no dice, but for what is taken to be the level",
            mobile->record.vnum);
        row_surplus(&row, 0, SIZE_MAX);
        return;
    }
    row_flags(&row, 1, RECORD_MOBILE, FLAGS_AFFECT);
    row_surplus(&row, 2, dice - before_dice);
    mobile->alignment = row_number(&row, dice - before_dice);
    mobile->health = row_dice(&row, dice);
    if (rom) {
        read_rom_numbers(&row, dice, mobile);
    } else {
        read_diku_numbers(&row, dice, mobile);
    }
}

static bool is_keyed(Scanner *scanner) {
    return scan_peek(scanner) && strncmp(scanner->at, "Name ", strlen("Name ")) == 0;
}

void read_area_mobile(Scanner *scanner, Vnum vnum) {
    if (is_keyed(scanner)) {
        read_keyed(scanner, RECORD_MOBILE, vnum);
        return;
    }
    OldMobile *mobile = scan_begin(scanner, RECORD_MOBILE, sizeof *mobile, vnum);
    Record *record = &mobile->record;
    read_names(scanner, record);
    record->description = scan_text(scanner);
    if (scan_line_is_text(scanner) && !list_has("human|unique", scan_text(scanner))) {
        lose(scanner->file, "mobiles' races, and the flags that those add");
    }
    read_further_texts(scanner);
    read_mobile_numbers(scanner, mobile);
    while (!scan_at_boundary(scanner)) {
        if (scan_take(scanner, '>')) {
            read_inline_program(scanner, record);
        } else if (text_starts_with(scanner->at, "M ") && scan_line_is_text(scanner)) {
            scanner->at++;
            Attachment attached = {.type = scan_word(scanner)};
            attached.script = scan_number(scanner);
            attached.argument = scan_text(scanner);
            arrput(record->scripts, attached);
        } else if (text_starts_with(scanner->at, "F ") || *scanner->at == '|') {
            scan_skip_line(scanner); // what of its race's flags is taken away
        } else {
            scan_unknown_line(scanner);
        }
    }
}

// ROM has words for a weapon's class and blow, a liquid and spells; and flags for the rest.
static void read_values(const Row *row, OldObject *object) {
    for (size_t i = 0; i < VALUE_COUNT && i < row->count; i++) {
        const char *word = row_word(row, i);
        if (row_is_number(row, i)) {
            object->values[i] = row_number(row, i);
        } else if (isupper((unsigned char)*word) && !strchr(word, ' ') &&
                   !islower((unsigned char)word[1])) {
            object->values[i] = (int64_t)(row_bits(row, i) & INT32_MAX);
        } else {
            object->words[i] = row_keep_word(row, i);
        }
    }
    row_surplus(row, VALUE_COUNT, SIZE_MAX);
}

// Reads a line, and any more of numbers or named flags that it takes to have three words.
static Row read_three_words(Scanner *scanner) {
    Row row = scan_values(scanner);
    while (row.count < 3 && !scanner->failed && scan_peek(scanner) &&
           (scan_has_number(scanner) || row.count < 2 ||
            memchr(scanner->at, '_', strcspn(scanner->at, " \n")))) {
        const Row more = scan_values(scanner);
        row = row_of(scanner, diku_printf(scanner->file->diku, "%s %s %s %s %s", row_word(&row, 0),
                                          row_word(&row, 1), row_word(&more, 0), row_word(&more, 1),
                                          row_word(&more, 2)));
    }
    return row;
}

void read_area_object(Scanner *scanner, Vnum vnum) {
    if (is_keyed(scanner)) {
        read_keyed(scanner, RECORD_OBJECT, vnum);
        return;
    }
    OldObject *object = scan_begin(scanner, RECORD_OBJECT, sizeof *object, vnum);
    Record *record = &object->record;
    const bool smaug = record->dialect == DIALECT_SMAUG;
    read_names(scanner, record);
    if (!isdigit((unsigned char)scan_peek(scanner)) || scan_line_is_text(scanner)) {
        scan_text(scanner); // its material; in Merc, nothing
    }
    read_further_texts(scanner);
    const Row kind = read_three_words(scanner);
    const Row values = scan_values(scanner);
    const Row costs = scan_numbers(scanner);
    const bool rom = !smaug && values.count >= 5 && costs.count >= 4;
    if (!smaug) {
        record->dialect = rom ? DIALECT_ROM : DIALECT_MERC;
    }
    object->type = row_is_number(&kind, 0) ? type_numbered(row_number(&kind, 0), record->dialect)
                                           : type_named(row_word(&kind, 0));
    // SMAUG has further numbers after the wear flags, and others further flags before them.
    const size_t wear = smaug ? 2 : kind.count - 1;
    row_flags(&kind, 1, RECORD_OBJECT, FLAGS_OWN);
    row_surplus(&kind, 2, wear);
    row_flags(&kind, wear, RECORD_OBJECT, FLAGS_WEAR);
    read_values(&values, object);
    object->level = rom ? row_number(&costs, 0) : 0;
    object->pounds = rom ? row_number(&costs, 1) / 10 : row_number(&costs, 0);
    object->cost = row_number(&costs, rom ? 2 : 1);
    row_surplus(&costs, rom ? 4 : 3, SIZE_MAX);
    if (scan_peek(scanner) == '\'') {
        const Row spells = scan_row(scanner);
        set_spell_names(object, &spells, MIN(spells.count, 3));
    }
    read_object_tail(scanner, object);
}

void read_area_room(Scanner *scanner, Vnum vnum) {
    if (is_keyed(scanner)) {
        read_keyed(scanner, RECORD_ROOM, vnum);
        return;
    }
    OldRoom *room = scan_begin(scanner, RECORD_ROOM, sizeof *room, vnum);
    room->record.name = scan_text(scanner);
    room->record.description = scan_text(scanner);
    read_further_texts(scanner);
    const Row row = read_three_words(scanner);
    const size_t flags = row.count > 2; // after the area's number, which some leave out
    row_flags(&row, flags, RECORD_ROOM, FLAGS_OWN);
    const char *sector = row_keep_word(&row, flags + 1);
    room->sector = row_is_number(&row, flags + 1)
                       ? sector_numbered(row_number(&row, flags + 1), room->record.dialect)
                       : sector + (text_starts_with(sector, "SECT_") ? strlen("SECT_") : 0);
    row_surplus(&row, 3, SIZE_MAX);
    read_room_parts(scanner, room);
}
