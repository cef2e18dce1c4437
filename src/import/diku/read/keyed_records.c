// Records in which each line begins with a key, as in SmaugFUSS and some of ROM's descendants.
#include "scanner.h"

#include "base/text.h"

#include <ctype.h>
#include <string.h>

// Returns the end of what belongs to an unknown key, past its own line: of a block, or of a text of
// several lines. That has its "~" on a line of its own, before any other text begins.
static const char *end_of_unknown(Scanner *scanner, const Entry *entry) {
    DikuWorld *diku = scanner->file->diku;
    const char *closing = *entry->key == '#' ? diku_printf(diku, "#END%s", entry->key + 1) : "~";
    for (Scanner ahead = *scanner; scan_peek(&ahead);) {
        const char *key = arena_copy(&diku->arena, ahead.at, strcspn(ahead.at, " \t\n"));
        const bool ends_text = scan_line_is_text(&ahead);
        scan_skip_line(&ahead);
        if (strcmp(key, closing) == 0) {
            return ahead.at;
        }
        if (*key == '#' || strcmp(key, "End") == 0 ||
            (*closing == '~' &&
             (ends_text || (isupper((unsigned char)*key) && key_has_text(key))))) {
            break;
        }
    }
    return scanner->at;
}

static void keep_unknown(Scanner *scanner, const Entry *entry) {
    DikuWorld *diku = scanner->file->diku;
    const char *more = scanner->at;
    scanner->at = end_of_unknown(scanner, entry);
    if (entry->value[strspn(entry->value, "0 ")] || scanner->at > more) {
        lose(scanner->file, "the key '%.*s' of each %s, which is kept as a note",
             CLIPPED(entry->key, 20), scanner->record ? scanner->kind : "area");
        diku_note(scanner->file, scanner->record, "not understood",
                  diku_printf(diku, "%s %s%s%.*s", entry->key, entry->value,
                              scanner->at > more ? "\n" : "", (int)(scanner->at - more), more));
    }
}

// Reads the next entry of a record or of a part of one. False at its end.
static bool next_entry(Scanner *scanner, Entry *entry) {
    return scan_entry(scanner, entry) && !text_equal(entry->key, "End") &&
           !text_starts_with(entry->key, "#END");
}

const char *read_credits(Scanner *scanner, const char *line) {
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

void read_keyed_header(Scanner *scanner) {
    OldFile *file = scanner->file;
    if (file->dialect == DIALECT_MERC) {
        file->dialect = DIALECT_ROM;
    }
    for (Entry entry; (!scan_at_boundary(scanner) || text_starts_with(scanner->at, "#END")) &&
                      next_entry(scanner, &entry);) {
        const Row row = row_of(scanner, entry.value);
        if (is_key(&entry, "Name")) {
            file->title = entry.value;
        } else if (is_key(&entry, "Credits|Author")) {
            read_credits(scanner, entry.value);
        } else if (is_key(&entry, "Builders")) {
            if (!file->authors && !text_equal(entry.value, "None")) {
                file->authors = entry.value;
            }
        } else if (is_key(&entry, "Ranges")) {
            for (size_t i = 0; i < 2; i++) {
                file->levels[i] = row_number(&row, i);
                file->limits[i] = row_number(&row, i + 2);
            }
        } else if (is_key(&entry, "ResetFreq")) {
            file->reset_minutes = row_number(&row, 0);
        } else if (!is_key(&entry, "Version|VNUMs|Security|WeatherX|WeatherY|Economy")) {
            keep_unknown(scanner, &entry);
        }
    }
}

static void read_program(Scanner *scanner, Record *record) {
    Attachment program = {.text = "", "", .argument = ""};
    for (Entry entry; next_entry(scanner, &entry);) {
        if (is_key(&entry, "Progtype")) {
            program.type = entry.value;
        } else if (is_key(&entry, "Arglist")) {
            program.argument = entry.value;
        } else if (is_key(&entry, "Comlist")) {
            program.text = entry.value;
        } else {
            keep_unknown(scanner, &entry);
        }
    }
    arrput(record->scripts, program);
}

static void read_extra(Scanner *scanner, Record *record) {
    NamedText extra = {"", ""};
    for (Entry entry; next_entry(scanner, &entry);) {
        if (is_key(&entry, "ExDescKey")) {
            extra.name = entry.value;
        } else if (is_key(&entry, "ExDesc")) {
            extra.text = entry.value;
        } else {
            keep_unknown(scanner, &entry);
        }
    }
    arrput(record->extras, extra);
}

static void add_exit_flags(Scanner *scanner, OldExit *exit, const Row *row) {
    EACH_OF (word, row->words, row->count) {
        add_exit_flag(scanner, exit, *word);
    }
}

static void read_exit(Scanner *scanner, OldRoom *room) {
    OldExit exit = {DIRECTION_NONE, "", "", .to = -1};
    for (Entry entry; next_entry(scanner, &entry);) {
        const Row row = row_of(scanner, is_key(&entry, "Desc") ? "" : entry.value);
        if (is_key(&entry, "Direction")) {
            exit.direction = direction_named(entry.value);
        } else if (is_key(&entry, "ToRoom")) {
            exit.to = row_number(&row, 0);
        } else if (is_key(&entry, "Key")) {
            exit.key = row_number(&row, 0);
        } else if (is_key(&entry, "Desc")) {
            exit.description = entry.value;
        } else if (is_key(&entry, "Keywords")) {
            exit.keywords = entry.value;
        } else if (is_key(&entry, "Flags")) {
            add_exit_flags(scanner, &exit, &row);
        } else {
            keep_unknown(scanner, &entry);
        }
    }
    arrput(room->exits, exit);
}

static void take_exit_entry(OldExit *exit, const Entry *entry, const Row *row) {
    if (is_key(entry, "EFlags")) {
        add_exit_flags(row->scanner, exit, row);
    } else if (is_key(entry, "EKeyvnum")) {
        exit->key = row_number(row, 0);
    } else if (is_key(entry, "EDesc")) {
        exit->description = entry->value;
    } else {
        exit->keywords = entry->value;
    }
}

// Each of these three returns whether it knew the key.
static bool take_room_entry(Scanner *scanner, OldRoom *room, const Entry *entry, const Row *row) {
    if (is_key(entry, "Name")) {
        room->record.name = entry->value;
    } else if (is_key(entry, "Sector")) {
        room->sector = entry->value;
    } else if (is_key(entry, "#EXIT")) {
        read_exit(scanner, room);
    } else if (is_key(entry, "Exit")) {
        arrput(room->exits,
               ((OldExit){direction_named(row_word(row, 0)), "", "", .to = row_number(row, 1)}));
    } else if (room->exits && is_key(entry, "EFlags|EKeyvnum|EKeywords|EDesc")) {
        take_exit_entry(&arrlast(room->exits), entry, row);
    } else if (is_key(entry, "Reset")) {
        add_reset(scanner, row, 0);
    } else {
        return false;
    }
    return true;
}

static bool take_mobile_numbers(OldMobile *mobile, const Entry *entry, const Row *row) {
    const Dice dice = {row_number(row, 0), row_number(row, 1), row_number(row, 2)};
    if (is_key(entry, "Stats1")) {
        mobile->alignment = row_number(row, 0);
        mobile->level = row_number(row, 1);
        mobile->thac0 = row_number(row, 2);
        mobile->armour = mobile->magic_armour = row_number(row, 3);
        mobile->wealth = row_number(row, 4);
        mobile->experience = row_number(row, 5);
    } else if (is_key(entry, "Stats2")) {
        mobile->health = dice;
    } else if (is_key(entry, "Stats3")) {
        mobile->damage = dice;
    } else if (is_key(entry, "Stats4")) {
        mobile->blows = row_number(row, 2);
        mobile->hitroll = row_number(row, 3);
        mobile->damage.bonus += row_number(row, 4);
    } else if (is_key(entry, "Level")) {
        mobile->level = row_number(row, 0);
    } else if (is_key(entry, "Align")) {
        mobile->alignment = row_number(row, 0);
    } else if (is_key(entry, "Hitroll")) {
        mobile->hitroll = row_number(row, 0);
    } else if (is_key(entry, "Wealth")) {
        mobile->wealth = row_number(row, 0);
    } else if (is_key(entry, "HitDice")) {
        mobile->health = row_dice(row, 0);
    } else if (is_key(entry, "ManaDice")) {
        mobile->mana = row_dice(row, 0);
    } else if (is_key(entry, "DamDice")) {
        mobile->damage = row_dice(row, 0);
    } else if (is_key(entry, "AC")) {
        mobile->armour = (dice.count + dice.sides + dice.bonus) / 3;
        mobile->magic_armour = row_number(row, 3);
    } else if (is_key(entry, "Attribs")) {
        for (size_t i = 0; i < COUNT_OF(mobile->abilities); i++) {
            mobile->abilities[i] = row_number(row, i);
        }
    } else {
        return false;
    }
    return true;
}

static bool take_mobile_entry(Scanner *scanner, OldMobile *mobile, const Entry *entry,
                              const Row *row) {
    if (is_key(entry, "Gender|Sex")) {
        mobile->sex = sex_named(entry->value);
    } else if (is_key(entry, "Position")) {
        note_position(scanner, entry->value);
    } else if (is_key(entry, "DamType")) {
        mobile->attack = entry->value;
    } else if (is_key(entry, "MProg")) {
        Scanner words = {scanner->file, entry->value, entry->value, .start = entry->value};
        Attachment attached = {.type = scan_word(&words)};
        attached.script = scan_number(&words);
        attached.argument = scan_rest(&words);
        arrput(mobile->record.scripts, attached);
    } else if (is_key(entry, "Specfun")) {
        mobile->record.special = entry->value;
    } else if (is_key(entry, "ShopData")) {
        add_keepers_shop(scanner, row, mobile->record.vnum, 0);
    } else {
        return take_mobile_numbers(mobile, entry, row) || is_key(entry, "DefPos");
    }
    return true;
}

static bool take_object_entry(OldObject *object, const Entry *entry, const Row *row) {
    if (is_key(entry, "Type|ItemType")) {
        object->type = type_named(entry->value);
    } else if (is_key(entry, "Values")) {
        for (size_t i = 0; i < VALUE_COUNT; i++) {
            object->values[i] = row_number(row, i);
        }
    } else if (is_key(entry, "Stats")) {
        object->pounds = row_number(row, 0);
        object->cost = row_number(row, 1);
        object->level = row_number(row, 3);
    } else if (is_key(entry, "Weight")) {
        object->pounds = row_number(row, 0) / 10;
    } else if (is_key(entry, "Desc")) {
        object->record.ground = entry->value;
    } else if (is_key(entry, "Level")) {
        object->level = row_number(row, 0);
    } else if (is_key(entry, "Cost")) {
        object->cost = row_number(row, 0);
    } else if (is_key(entry, "Affect|AffectData")) {
        add_apply(object, row_number(row, 3), row_number(row, 2));
    } else if (is_key(entry, "Spells")) {
        set_spell_names(object, row, 3);
    } else {
        return false;
    }
    return true;
}

static bool take_shared_entry(Scanner *scanner, Record *record, const Entry *entry) {
    static const char *const flag_keys[] = {[FLAGS_OWN] = "Flags|Actflags|RoomFlags|Act|Extra",
                                            [FLAGS_AFFECT] = "Affected|AffBy",
                                            [FLAGS_WEAR] = "WFlags|Wear",
                                            [FLAGS_SKILL] = "Attacks|Defenses",
                                            [FLAGS_IMMUNE] = "Immune",
                                            [FLAGS_RESIST] = "Resist",
                                            [FLAGS_WEAK] = "Suscept"};
    for (FlagGroup group = 0; group < COUNT_OF(flag_keys); group++) {
        if (is_key(entry, flag_keys[group])) {
            flags_add_words(record, group, entry->value);
            return true;
        }
    }
    if (is_key(entry, "Vnum")) {
        record->vnum = clamp(strtoll(entry->value, NULL, 10), 0, INT32_MAX);
    } else if (is_key(entry, "Keywords|Name")) {
        record->keywords = entry->value;
    } else if (is_key(entry, "Short|ShortD")) {
        record->name = entry->value;
    } else if (is_key(entry, "Long|LongD")) {
        record->ground = entry->value;
    } else if (is_key(entry, "Desc|Action")) {
        record->description = entry->value;
    } else if (is_key(entry, "#MUDPROG")) {
        read_program(scanner, record);
    } else if (is_key(entry, "ExtraDesc")) {
        arrput(record->extras, ((NamedText){entry->value, scan_text(scanner)}));
    } else if (is_key(entry, "#EXDESC")) {
        read_extra(scanner, record);
    } else {
        return false;
    }
    return true;
}

void read_keyed(Scanner *scanner, RecordType type, Vnum vnum) {
    static const size_t sizes[] = {sizeof(OldRoom), sizeof(OldMobile), sizeof(OldObject)};
    void *record = scan_begin(scanner, type, sizes[type], vnum);
    for (Entry entry; next_entry(scanner, &entry);) {
        const Row row = row_of_entry(scanner, &entry);
        bool known = false;
        if (type == RECORD_ROOM) {
            known = take_room_entry(scanner, record, &entry, &row);
        } else if (type == RECORD_MOBILE) {
            known = take_mobile_entry(scanner, record, &entry, &row);
        } else {
            known = take_object_entry(record, &entry, &row);
        }
        if (!known && !take_shared_entry(scanner, record, &entry)) {
            keep_unknown(scanner, &entry);
        }
    }
}
