// Reading one file's words, numbers and texts.
//
// After a mistake the scanner is at the end: every read gives zero or an empty text, so a reader
// need only make sure that its loops stop there. scan_recover then reports it, and goes on from the
// next thing that can be recognised. Every game has added something to its format, so whatever is
// not understood is counted, and kept in the notes.
#pragma once

#include "import/diku/model.h"

struct Scanner {
    OldFile *file;
    const char *text; // UTF-8, without CR
    const char *at;
    Record *record;    // what is being read, or NULL
    const char *kind;  // its word
    const char *start; // of that record, or of whatever else is being read
    bool failed;
    Error error;
    const char *counted_to; // lines are counted as far as this
    size_t lines;
};

void scan_fail(Scanner *scanner, const char *format, ...) PRINTF_LIKE(2);

// Fails, saying what is there instead.
void scan_expected(Scanner *scanner, const char *what);

// If it has failed, counts that and goes to the next line that begins a record or a section.
void scan_recover(Scanner *scanner);

// Takes the file to be cut short, if it has ended before its end mark.
void scan_expect_end(Scanner *scanner, const char *mark);

// Passes over the next line, which is not understood.
void scan_unknown_line(Scanner *scanner);

// Whether the next line begins a record or a section, or there is none.
bool scan_at_boundary(Scanner *scanner);

// Reads records, each under a "#" and its number, up to a "#0", a section or the end.
typedef void RecordReader(Scanner *scanner, Vnum vnum);
void scan_records(Scanner *scanner, RecordReader *read);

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

// Reads up to a "~": in an area file the first, and in Circle's the first that ends its line. A
// text that lacks one ends with its record.
const char *scan_text(Scanner *scanner);

// No field needs a larger number, and the product of two then fits.
static inline int64_t limit_number(int64_t number) {
    return clamp(number, -INT32_MAX, INT32_MAX);
}

// Reads a number, adding up the parts that "|" joins.
int64_t scan_number(Scanner *scanner);

// The words of one or more lines. They last only until the end of their file, so a record takes
// one with row_keep_word. Where there is no such word, it is "" or 0.
typedef struct Row {
    Scanner *scanner;
    const char **words;
    size_t count;
} Row;

// Reads the next line; or the lines from here until `stops` says, which it is asked before each.
Row scan_row(Scanner *scanner);
Row scan_rows(Scanner *scanner, bool (*stops)(Scanner *scanner));
Row row_of(Scanner *scanner, const char *text);

// Each reads one of a record's own lines, passing over any that a game has added among those. The
// first may begin with flags or a name; the second begins with a number, or is long.
Row scan_values(Scanner *scanner);
Row scan_numbers(Scanner *scanner);

const char *row_word(const Row *row, size_t place);
const char *row_keep_word(const Row *row, size_t place);
bool row_is_number(const Row *row, size_t place);
bool row_is_dice(const Row *row, size_t place);
int64_t row_number(const Row *row, size_t place);
Dice row_dice(const Row *row, size_t place);

// Flags are numbers, or letters, of which the dialect says which case comes first. The second adds
// them to the record, and takes them as names too.
Bits row_bits(const Row *row, size_t place);
void row_flags(const Row *row, size_t place, RecordType type, FlagGroup group);

// Counts the words from one place up to another as not understood, unless all are 0.
void row_surplus(const Row *row, size_t from, size_t until);

// A line of a file in which each has a key: a word, and then a text or the rest of the line.
typedef struct Entry {
    const char *key;
    const char *value;
} Entry;

// Whether an entry has one of some keys, which have "|" between.
static inline bool is_key(const Entry *entry, const char *keys) {
    return list_has(keys, entry->key);
}

// Whether the value of a key is a text, of any number of lines.
bool key_has_text(const char *key);

// Returns the words of an entry's value; none if it has several lines.
Row row_of_entry(Scanner *scanner, const Entry *entry);

// Reads the next entry. False at the end of the file.
bool scan_entry(Scanner *scanner, Entry *entry);

// Adds a zeroed record of that size to the file, with empty texts.
void *scan_begin(Scanner *scanner, RecordType type, size_t size, Vnum vnum);

// records.c: the parts that the dialects write alike.
void read_names(Scanner *scanner, Record *record);
void read_further_texts(Scanner *scanner);
void read_room_parts(Scanner *scanner, OldRoom *room);
void read_object_tail(Scanner *scanner, OldObject *object);
void read_inline_program(Scanner *scanner, Record *record);
void add_apply(OldObject *object, int64_t where, int64_t amount);
void set_spell_names(OldObject *object, const Row *row, size_t count);
void add_reset(Scanner *scanner, const Row *row, size_t first);
void add_keepers_shop(Scanner *scanner, const Row *row, Vnum keeper, size_t first);
void note_position(Scanner *scanner, const char *position);
void add_exit_flag(Scanner *scanner, OldExit *exit, const char *name);
const char *sex_named(const char *word);
FileReader read_resets;

// area_records.c
RecordReader read_area_mobile, read_area_object, read_area_room;

// keyed_records.c. Reads the entries of a record, up to its end. If `vnum` is below 0, one of the
// entries gives the number.
void read_keyed(Scanner *scanner, RecordType type, Vnum vnum);
FileReader read_keyed_header;

// Takes the levels and the author from "{ 5 15} Author  The Title", and returns the title.
const char *read_credits(Scanner *scanner, const char *line);

FileReader read_area_file, read_keyed_socials, read_rooms, read_mobiles, read_objects, read_zone,
    read_shops, read_triggers, read_quests, read_help_file, read_socials;

// spec_assign.c. Once all files are read, names the procedures that the server assigns in its code.
void specials_assign(DikuWorld *diku);

// files.c. Reads and decodes a file, and has `reader` go through it. The error lacks the path.
bool read_file(OldFile *file, Error *error);

// Each sets `text` to a file, or to some bytes, as UTF-8 with no CR.
bool decode_text(DikuWorld *diku, Buffer *bytes, Buffer *text, Error *error);
bool read_text(DikuWorld *diku, const char *path, Buffer *text, Error *error);
