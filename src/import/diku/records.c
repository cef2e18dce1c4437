// The parts of a record that every dialect writes alike.
#include "scanner.h"

#include <ctype.h>
#include <string.h>

// Circle's texts begin on a line of their own.
static void end_line(Scanner *scanner) {
    if (dialect_is_circle(scanner->origin->dialect)) {
        scan_skip_line(scanner);
    }
}

// After its "D".
void read_doorway(Scanner *scanner, OldRoom *room) {
    const int64_t direction = scan_number(scanner);
    if (direction < 0 || direction >= DOOR_COUNT) {
        scan_fail(scanner, "an exit's direction is from 0 to %d", DOOR_COUNT - 1);
    }
    end_line(scanner);
    Doorway way = {.direction = scanner->failed ? 0 : (int)direction};
    way.description = scan_text(scanner);
    way.keywords = scan_text(scanner);
    way.kind = scan_number(scanner);
    way.key = scan_number(scanner);
    way.to = scan_number(scanner);
    end_line(scanner);
    arrput(room->ways, way);
}

void read_object_tail(Scanner *scanner, OldObject *object) {
    Record *record = &object->record;
    for (char letter = 0; (letter = scan_past_comments(scanner, "*")) && strchr("AEFT", letter);) {
        scanner->at++;
        if (letter == 'E') {
            end_line(scanner);
            scan_extra(scanner, record);
        } else if (letter == 'T') {
            const Vnum script = scan_number(scanner);
            arrput(record->scripts, ((struct Attachment){script, ""}));
        } else {
            if (letter == 'F') {
                scan_word(scanner);
                lose(record->origin, "items that grant an affect, an immunity or a resistance");
            }
            struct Apply apply = {.where = scan_number(scanner)};
            apply.amount = scan_number(scanner);
            arrput(object->applies, apply);
            if (letter == 'F') {
                scan_flags(scanner);
            } else {
                end_line(scanner);
            }
        }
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
        arrput(scanner->origin->resets, reset);
        scan_skip_line(scanner);
    }
    scan_skip_line(scanner);
}
