#include "scanner.h"

#include "base/text.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>
#include <sys/param.h>

#define BLANKS " \t\f\v"
#define SPACES BLANKS "\n"

// No field needs a larger number, and the product of two then fits.
enum { NUMBER_LIMIT = INT32_MAX };

void scan_fail(Scanner *scanner, const char *format, ...) {
    if (scanner->failed) {
        return;
    }
    size_t line = 1;
    for (const char *byte = scanner->text; byte < scanner->at; byte++) {
        line += *byte == '\n' && byte[1];
    }
    Error *error = scanner->error;
    va_list arguments;
    va_start(arguments, format);
    error_vset(error, format, arguments);
    va_end(arguments);
    if (scanner->record) {
        error_set(error, "in %s #%" PRId64 ", %s", scanner->record, scanner->vnum, error->text);
    }
    error_set(error, "line %zu: %s", line, error->text);
    scanner->failed = true;
    scanner->at += strlen(scanner->at);
}

void scan_expected(Scanner *scanner, const char *what) {
    if (!scan_peek(scanner)) {
        scan_fail(scanner, "expected %s, but the file ends", what);
        return;
    }
    Buffer found = {0};
    for (const char *cursor = scanner->at; *cursor && *cursor != '\n' && found.length < 40;) {
        const int32_t character = text_next(&cursor);
        text_add_character(&found, text_is_control(character) ? ' ' : character);
    }
    scan_fail(scanner, "expected %s, not '%s'", what, found.bytes);
    buffer_free(&found);
}

char scan_peek(Scanner *scanner) {
    scanner->at += strspn(scanner->at, SPACES);
    return *scanner->at;
}

void scan_skip_line(Scanner *scanner) {
    scanner->at = strchrnul(scanner->at, '\n');
    scanner->at += *scanner->at != '\0';
}

char scan_past_comments(Scanner *scanner, const char *marks) {
    while (scan_peek(scanner) && strchr(marks, *scanner->at)) {
        scan_skip_line(scanner);
    }
    return *scanner->at;
}

bool scan_take(Scanner *scanner, char letter) {
    const bool there = scan_peek(scanner) == letter;
    scanner->at += there;
    return there;
}

static const char *keep(Scanner *scanner, const char *start, const char *end) {
    return arena_copy(&scanner->file->diku->arena, start, (size_t)(end - start));
}

const char *scan_word(Scanner *scanner) {
    const char quote = scan_peek(scanner);
    const bool quoted = quote == '\'' || quote == '"';
    const char *start = scanner->at + quoted;
    const char *end = start + strcspn(start, quoted ? (const char[]){quote, '\n', '\0'} : SPACES);
    if (!quote || (quoted && *end != quote)) {
        scan_expected(scanner, quoted ? "a word with both its quotes" : "a word");
        return "";
    }
    scanner->at = end + quoted;
    return keep(scanner, start, end);
}

static const char *trimmed_end(const char *start, const char *end) {
    while (end > start && strchr(BLANKS, end[-1])) {
        end--;
    }
    return end;
}

const char *scan_rest(Scanner *scanner) {
    const char *start = scanner->at;
    scan_skip_line(scanner);
    return keep(scanner, start, trimmed_end(start, strchrnul(start, '\n')));
}

size_t scan_count_words(Scanner *scanner) {
    size_t count = 0;
    scan_peek(scanner);
    for (const char *word = scanner->at; *word && *word != '\n'; count++) {
        word += strcspn(word, SPACES);
        word += strspn(word, BLANKS);
    }
    return count;
}

bool scan_line_is_text(Scanner *scanner) {
    return scan_peek(scanner) && trimmed_end(scanner->at, strchrnul(scanner->at, '\n'))[-1] == '~';
}

bool scan_has_number(const Scanner *scanner) {
    const char *next = scanner->at + strspn(scanner->at, BLANKS);
    return isdigit((unsigned char)next[*next == '-' || *next == '+']);
}

const char *scan_text(Scanner *scanner) {
    const bool by_line = dialect_is_circle(scanner->file->dialect);
    if (!by_line) {
        scan_peek(scanner);
    }
    const char *start = scanner->at;
    const char *end = strchr(start, '~');
    while (by_line && end && !strchr("\n", end[1 + strspn(end + 1, BLANKS)])) {
        end = strchr(end + 1, '~');
    }
    if (!end) {
        scan_fail(scanner, "the text that should begin here has no ~ to end it");
        return "";
    }
    scanner->at = end + 1;
    if (by_line) {
        scan_skip_line(scanner);
    }
    return keep(scanner, start, end);
}

int64_t scan_number(Scanner *scanner) {
    int64_t sum = 0;
    scan_peek(scanner);
    do {
        if (!scan_has_number(scanner)) {
            scan_expected(scanner, "a number");
            return 0;
        }
        char *end = NULL;
        const int64_t part = strtoll(scanner->at, &end, 10);
        sum += MAX(-NUMBER_LIMIT, MIN(part, NUMBER_LIMIT));
        scanner->at = end + (*end == '|');
    } while (scanner->at[-1] == '|');
    return MAX(-NUMBER_LIMIT, MIN(sum, NUMBER_LIMIT));
}

Bits scan_flags(Scanner *scanner) {
    const bool small_first = dialect_is_circle(scanner->file->dialect);
    Bits bits = 0;
    scan_peek(scanner);
    do {
        const char *start = scanner->at;
        for (; isascii(*scanner->at) && isalpha(*scanner->at); scanner->at++) {
            const bool first = (islower(*scanner->at) != 0) == small_first;
            bits |= BIT(tolower(*scanner->at) - 'a' + (first ? 0 : 'z' - 'a' + 1));
        }
        if (scanner->at == start && !scan_has_number(scanner)) {
            scan_expected(scanner, "flags");
            return 0;
        }
        char *end = NULL;
        if (scanner->at == start || isdigit((unsigned char)*scanner->at)) {
            bits |= (uint32_t)strtoll(scanner->at, &end, 10);
            scanner->at = end;
        }
        scanner->at += *scanner->at == '|';
    } while (scanner->at[-1] == '|');
    return bits;
}

Dice scan_dice(Scanner *scanner) {
    Dice dice = {.count = scan_number(scanner)};
    if (!scan_take(scanner, 'd') && !scan_take(scanner, 'D')) {
        scan_expected(scanner, "the rest of some dice, as in 2d6+1");
    }
    dice.sides = scan_number(scanner);
    if (scan_take(scanner, '+') || *scanner->at == '-') {
        dice.bonus = scan_number(scanner);
    }
    return dice;
}

void *scan_begin(Scanner *scanner, RecordType type, size_t size, Vnum vnum) {
    static const char *const names[RECORD_TYPES] = {"room", "mobile", "object", "shop", "script"};
    if (vnum < 0) {
        scan_fail(scanner, "a %s's number cannot be below 0", names[type]);
    }
    Record *record = arena_allocate(&scanner->file->diku->arena, size);
    *record = (Record){vnum, scanner->file, scanner->file->dialect, "", "", "", .description = ""};
    arrput(scanner->file->records[type], record);
    scanner->record = names[type];
    scanner->vnum = vnum;
    return record;
}
