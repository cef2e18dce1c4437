// The parts of a record that every dialect writes alike.
#include "scanner.h"

#include <ctype.h>
#include <string.h>

// Circle's texts begin on a line of their own.
static void end_line(Scanner *scanner) {
    if (dialect_is_circle(scanner->file->dialect)) {
        scan_skip_line(scanner);
    }
}

void read_names(Scanner *scanner, Record *record) {
    record->keywords = scan_text(scanner);
    record->name = scan_text(scanner);
    record->ground = scan_text(scanner);
}

static void read_extra(Scanner *scanner, Record *record) {
    end_line(scanner);
    const char *keywords = scan_text(scanner);
    const char *text = scan_text(scanner);
    arrput(record->extras, ((NamedText){keywords, text}));
}

static void read_exit(Scanner *scanner, OldRoom *room) {
    const int64_t direction = scan_number(scanner);
    if (direction < 0 || direction >= EXIT_COUNT) {
        scan_fail(scanner, "an exit's direction is from 0 to %d", EXIT_COUNT - 1);
    }
    end_line(scanner);
    OldExit exit = {.direction = (int)direction};
    exit.description = scan_text(scanner);
    exit.keywords = scan_text(scanner);
    exit.kind = scan_number(scanner);
    exit.key = scan_number(scanner);
    exit.to = scan_number(scanner);
    end_line(scanner);
    arrput(room->exits, exit);
}

void read_room_part(Scanner *scanner, OldRoom *room) {
    if (scan_take(scanner, 'D')) {
        read_exit(scanner, room);
    } else if (scan_take(scanner, 'E')) {
        read_extra(scanner, &room->record);
    } else {
        scan_expected(scanner, "an exit's D, an extra's E, or the S that ends the room");
    }
}

static void read_apply(Scanner *scanner, OldObject *object) {
    const int64_t where = scan_number(scanner);
    const int64_t amount = scan_number(scanner);
    arrput(object->applies, ((struct Apply){where, amount}));
}

void read_object_tail(Scanner *scanner, OldObject *object) {
    for (char letter = 0; (letter = scan_past_comments(scanner, "*")) && strchr("AEFT", letter);) {
        scanner->at++;
        if (letter == 'E') {
            read_extra(scanner, &object->record);
        } else if (letter == 'T') {
            const Vnum script = scan_number(scanner);
            arrput(object->record.scripts, ((struct Attachment){script, ""}));
        } else if (letter == 'A') {
            read_apply(scanner, object);
            end_line(scanner);
        } else {
            scan_word(scanner);
            read_apply(scanner, object);
            scan_flags(scanner);
            lose(scanner->file, "items that grant an affect, an immunity or a resistance");
        }
    }
}

void read_opening_hours(Scanner *scanner) {
    enum { LAST_HOUR = 23 };
    const int64_t opens = scan_number(scanner);
    if (scan_number(scanner) < LAST_HOUR || opens > 0) {
        lose(scanner->file, "shops' opening hours");
    }
}

// Whatever follows a reset's numbers is a comment.
void read_resets(Scanner *scanner) {
    for (char command = 0; (command = scan_past_comments(scanner, "*")) != 'S' && command != '$';) {
        if (!isupper((unsigned char)command) || isalpha((unsigned char)scanner->at[1])) {
            scan_expected(scanner, "a reset, or the S that ends them");
            return;
        }
        Reset reset = {.command = *scanner->at++};
        while (reset.count < COUNT_OF(reset.arguments) && scan_has_number(scanner)) {
            reset.arguments[reset.count++] = scan_number(scanner);
        }
        if (reset.count < (strchr("MOPED", command) ? 4 : 2)) {
            scan_fail(scanner, "the reset %c has too few numbers", command);
        }
        arrput(scanner->file->resets, reset);
        scan_skip_line(scanner);
    }
    scan_skip_line(scanner);
}
