// Reading one file's words, numbers and texts.
//
// The first mistake is kept, with its line, and the scanner is then at the end: every read gives
// zero or an empty text, so a reader need only make sure that its loops stop there.
#pragma once

#include "model.h"

struct Scanner {
    OldFile *file;
    const char *text; // UTF-8, without CR
    const char *at;
    const char *record; // what is being read, for an error; or NULL
    Vnum vnum;
    bool failed;
    Error *error;
};

void scan_fail(Scanner *scanner, const char *format, ...) PRINTF_LIKE(2);

// Fails, saying what is there instead.
void scan_expected(Scanner *scanner, const char *what);

// Passes over white space, and returns what is next: 0 at the end.
char scan_peek(Scanner *scanner);

// Like scan_peek, but also passes over lines that begin with any of the marks.
char scan_past_comments(Scanner *scanner, const char *marks);

// Takes the next character if it is this one.
bool scan_take(Scanner *scanner, char letter);

// Each returns text in the arena: a word, which may be in quotes; or the line's rest, trimmed.
const char *scan_word(Scanner *scanner);
const char *scan_rest(Scanner *scanner);
void scan_skip_line(Scanner *scanner);

// How many words there are on the next line that has any; and whether it ends with a "~".
size_t scan_count_words(Scanner *scanner);
bool scan_line_is_text(Scanner *scanner);

// Whether a number is next on this line.
bool scan_has_number(const Scanner *scanner);

// Reads up to a "~": in an area file the first, and in Circle's the first that ends its line.
const char *scan_text(Scanner *scanner);

// Reads a number, adding up the parts that "|" joins.
int64_t scan_number(Scanner *scanner);

// Reads flags as numbers or letters. Which case comes first depends on the dialect.
Bits scan_flags(Scanner *scanner);
Dice scan_dice(Scanner *scanner);

// Adds a zeroed record of that size to the file, with empty texts.
void *scan_begin(Scanner *scanner, RecordType type, size_t size, Vnum vnum);

// records.c: the parts that every dialect writes alike.
void read_names(Scanner *scanner, Record *record);
void read_room_part(Scanner *scanner, OldRoom *room);
void read_object_tail(Scanner *scanner, OldObject *object);
void read_opening_hours(Scanner *scanner);
FileReader read_resets;

FileReader read_area_file, read_rooms, read_mobiles, read_objects, read_zone, read_shops,
    read_triggers, read_quests, read_help_file, read_socials;
