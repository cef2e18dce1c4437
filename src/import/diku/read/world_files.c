// The world files of CircleMUD and tbaMUD, each of one type of record. tbaMUD has four words of
// flags where Circle has one, and only the first of those is in use.
#include "base/text.h"
#include "scanner.h"

#include "content/values/variable.h"
#include <math.h>
#include <string.h>

enum { WORDS_OF_FLAGS = 4 };

// Reads a set of flags of `width` words, and returns the place after it.
static size_t take_flags(const Row *row, size_t place, size_t width, RecordType type,
                         FlagGroup group) {
    Scanner *scanner = row->scanner;
    if (width > 1) {
        scanner->file->dialect = scanner->record->dialect = DIALECT_TBA;
    }
    // tbaMUD leaves the first affect unused.
    flags_add_bits(scanner->record, type, group,
                   row_bits(row, place) >> (width > 1 && group == FLAGS_AFFECT));
    row_surplus(row, place + 1, place + width);
    return place + width;
}

static void read_room(Scanner *scanner, Vnum vnum) {
    OldRoom *room = scan_begin(scanner, RECORD_ROOM, sizeof *room, vnum);
    room->record.name = scan_text(scanner);
    room->record.description = scan_text(scanner);
    read_further_texts(scanner);
    const Row row = scan_numbers(scanner);
    const size_t sector = take_flags(&row, 1, row.count >= 2 + WORDS_OF_FLAGS ? WORDS_OF_FLAGS : 1,
                                     RECORD_ROOM, FLAGS_OWN);
    room->sector = sector_numbered(row_number(&row, sector), DIALECT_CIRCLE);
    row_surplus(&row, sector + 1, SIZE_MAX);
    read_room_parts(scanner, room);
}

void read_rooms(Scanner *scanner) {
    scan_records(scanner, read_room);
}

// Lines of "Name: number", the E that ends them, and triggers.
static void read_mobile_tail(Scanner *scanner, OldMobile *mobile) {
    static const char *const abilities[] = {"Str:", "Int:", "Wis:", "Dex:", "Con:", NULL};
    while (scan_past_comments(scanner, "*") && !scan_at_boundary(scanner)) {
        const char *line = scanner->at;
        const Row row = scan_row(scanner);
        const char *name = row_word(&row, 0);
        if (text_index(abilities, name) >= 0) {
            mobile->abilities[text_index(abilities, name)] = row_number(&row, 1);
        } else if (text_equal(name, "BareHandAttack:")) {
            mobile->attack = attack_numbered(row_number(&row, 1), DIALECT_CIRCLE);
        } else if (strcmp(name, "T") == 0) {
            arrput(mobile->record.scripts, ((Attachment){.script = row_number(&row, 1)}));
        } else if (list_has("Cha:|StrAdd:", name) || text_starts_with(name, "Saving")) {
            lose(scanner->file, "mobiles' charisma, exceptional strength and saving throws");
        } else if (strcmp(name, "E") != 0) {
            scanner->at = line;
            scan_unknown_line(scanner);
        }
    }
}

static void read_mobile(Scanner *scanner, Vnum vnum) {
    OldMobile *mobile = scan_begin(scanner, RECORD_MOBILE, sizeof *mobile, vnum);
    read_names(scanner, &mobile->record);
    mobile->record.description = scan_text(scanner);
    read_further_texts(scanner);
    const Row flags = scan_values(scanner);
    const size_t width = flags.count >= 2 + 2 * WORDS_OF_FLAGS ? WORDS_OF_FLAGS : 1;
    const size_t after = take_flags(&flags, take_flags(&flags, 0, width, RECORD_MOBILE, FLAGS_OWN),
                                    width, RECORD_MOBILE, FLAGS_AFFECT);
    row_surplus(&flags, after, MAX(flags.count, 2) - 2);
    mobile->alignment = row_number(&flags, flags.count - 2);
    const Row numbers = scan_numbers(scanner);
    mobile->level = row_number(&numbers, 0);
    mobile->thac0 = row_number(&numbers, 1);
    mobile->armour = mobile->magic_armour = 10 * row_number(&numbers, 2);
    mobile->health = row_dice(&numbers, 3);
    mobile->damage = row_dice(&numbers, 4);
    row_surplus(&numbers, 5, SIZE_MAX);
    const Row worth = scan_numbers(scanner);
    mobile->wealth = row_number(&worth, 0);
    mobile->experience = row_number(&worth, 1);
    row_surplus(&worth, 2, SIZE_MAX);
    const Row bearing = scan_numbers(scanner);
    note_position(scanner, row_word(&bearing, 0));
    mobile->sex = sex_named(row_word(&bearing, 2));
    row_surplus(&bearing, 3, SIZE_MAX);
    read_mobile_tail(scanner, mobile);
}

void read_mobiles(Scanner *scanner) {
    scan_records(scanner, read_mobile);
}

static void read_object(Scanner *scanner, Vnum vnum) {
    enum { VALUES = 4 };
    OldObject *object = scan_begin(scanner, RECORD_OBJECT, sizeof *object, vnum);
    read_names(scanner, &object->record);
    object->record.description = scan_text(scanner);
    read_further_texts(scanner);
    const Row kind = scan_numbers(scanner);
    const size_t width = kind.count > (size_t)3 * WORDS_OF_FLAGS ? WORDS_OF_FLAGS : 1;
    size_t place = take_flags(&kind, 1, width, RECORD_OBJECT, FLAGS_OWN);
    place = take_flags(&kind, place, width, RECORD_OBJECT, FLAGS_WEAR);
    row_surplus(&kind, take_flags(&kind, place, width, RECORD_OBJECT, FLAGS_AFFECT), SIZE_MAX);
    object->type = type_numbered(row_number(&kind, 0), DIALECT_CIRCLE);
    const Row values = scan_numbers(scanner);
    for (size_t i = 0; i < VALUES; i++) {
        object->values[i] = row_number(&values, i);
    }
    row_surplus(&values, VALUES, SIZE_MAX);
    const Row costs = scan_numbers(scanner); // weight, cost, rent, level and timer
    object->pounds = row_number(&costs, 0);
    object->cost = row_number(&costs, 1);
    object->level = row_number(&costs, 3);
    object->timer = row_number(&costs, 4);
    row_surplus(&costs, 5, SIZE_MAX);
    read_object_tail(scanner, object);
}

void read_objects(Scanner *scanner) {
    scan_records(scanner, read_object);
}

static void note_zone_flags(OldFile *file, Bits bits) {
    static const char names[] = "closed|no_immort|quest|grid|nobuild|noastral|worldmap";
    for (int place = 0; bits != 0; bits >>= 1U, place++) {
        if (bits & 1U) {
            const char *name = bit_name(file->diku, names, place);
            lose(file, "the zone flag '%s'", name);
            diku_note(file, NULL, "left out", diku_printf(file->diku, "zone flag '%s'", name));
        }
    }
}

// The line before the resets has its first room, which older files leave out, its last, its minutes
// and its mode; and in tbaMUD four words of flags and the levels that it is for.
static void read_zone_record(Scanner *scanner, Vnum vnum) {
    static const char *const modes[] = {"never", "when_empty"};
    enum { FLAGS = 4, LEVELS = FLAGS + WORDS_OF_FLAGS, CLOSED = 0 };
    (void)vnum;
    OldFile *file = scanner->file;
    file->title = scan_text(scanner);
    if (scan_line_is_text(scanner)) {
        file->authors = text_starts_with(file->title, "None") ? NULL : file->title;
        file->title = scan_text(scanner);
    }
    read_further_texts(scanner);
    Row row = scan_numbers(scanner);
    while (scan_past_comments(scanner, "*") && scan_has_number(scanner)) {
        row = scan_row(scanner);
    }
    const size_t minutes = row.count > 3 ? 2 : 1;
    const int64_t mode = row_number(&row, minutes + 1);
    file->reset_minutes = row_number(&row, minutes);
    file->refills = mode == 0 || mode == 1 ? modes[mode] : NULL;
    if (row.count > LEVELS + 1) {
        file->dialect = DIALECT_TBA;
        file->levels[0] = row_number(&row, LEVELS);
        file->levels[1] = row_number(&row, LEVELS + 1);
        file->limits[0] = row_bits(&row, FLAGS) & BIT(CLOSED) ? STAT_LIMIT : 0;
        note_zone_flags(file, row_bits(&row, FLAGS) & ~BIT(CLOSED));
    }
    read_resets(scanner);
}

void read_zone(Scanner *scanner) {
    scan_records(scanner, read_zone_record);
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

static void read_shop(Scanner *scanner, Vnum vnum) {
    enum { OLD_LENGTH = 5, MESSAGES = 7 };
    const bool listed = memmem(scanner->text, strcspn(scanner->text, "#"), "v3.0", strlen("v3.0"));
    OldShop *shop = scan_begin(scanner, RECORD_SHOP, sizeof *shop, vnum);
    shop->keeper = -1;
    read_list(scanner, listed ? 0 : OLD_LENGTH, &shop->sells, NULL);
    shop->charges = read_percentage(scanner);
    shop->pays = read_percentage(scanner);
    read_list(scanner, listed ? 0 : OLD_LENGTH, NULL, &shop->buys);
    for (int i = 0; i < MESSAGES; i++) {
        scan_text(scanner);
    }
    lose(scanner->file, "keepers' own words, tempers and dislikes");
    scan_row(scanner); // the temper and the flags
    scan_row(scanner);
    shop->keeper = scan_number(scanner);
    scan_row(scanner); // whom it will not serve
    read_list(scanner, listed ? 0 : 1, &shop->rooms, NULL);
    for (size_t i = 0; i < 2; i++) {
        shop->hours[i][0] = scan_number(scanner);
        shop->hours[i][1] = scan_number(scanner);
        shop->hours[i][1] += shop->hours[i][1] > 0;
    }
}

void read_shops(Scanner *scanner) {
    if (scan_peek(scanner) && !strchr("#$", *scanner->at)) {
        scan_skip_line(scanner);
    }
    scan_records(scanner, read_shop);
}

static void read_trigger(Scanner *scanner, Vnum vnum) {
    static const RecordType holders[] = {RECORD_MOBILE, RECORD_OBJECT, RECORD_ROOM};
    OldScript *script = scan_begin(scanner, RECORD_SCRIPT, sizeof *script, vnum);
    script->argument = "";
    script->record.name = scan_text(scanner);
    const Row row = scan_numbers(scanner);
    script->holder = holders[clamp(row_number(&row, 0), 0, 2)];
    script->types = row_bits(&row, 1);
    script->number = row_number(&row, 2);
    script->argument = scan_text(scanner);
    script->record.description = scan_text(scanner);
}

void read_triggers(Scanner *scanner) {
    scan_records(scanner, read_trigger);
}

static void read_quest(Scanner *scanner, Vnum vnum) {
    OldQuest *quest = scan_begin(scanner, RECORD_QUEST, sizeof *quest, vnum);
    quest->record.name = scan_text(scanner);
    scan_text(scanner); // its line in a list
    quest->record.description = scan_text(scanner);
    quest->thanks = scan_text(scanner);
    scan_text(scanner); // what giving it up says
    const Row links = scan_numbers(scanner);
    const Row values = scan_numbers(scanner);
    const Row rewards = scan_numbers(scanner);
    quest->type = row_number(&links, 0);
    quest->giver = row_number(&links, 1);
    quest->repeats = row_bits(&links, 2) & 1U;
    quest->target = row_number(&links, 3);
    quest->previous = row_number(&links, 4);
    quest->points = row_number(&values, 0);
    quest->level = row_number(&values, 2);
    quest->receiver = row_number(&values, 5);
    quest->count = row_number(&values, 6);
    quest->gold = row_number(&rewards, 0);
    quest->experience = row_number(&rewards, 1);
    quest->prize = row_number(&rewards, 2);
    if (row_number(&values, 4) > 0) {
        lose_number(scanner->file, "quests' limits of time", vnum);
    }
    scan_take(scanner, 'S');
}

void read_quests(Scanner *scanner) {
    scan_records(scanner, read_quest);
}
