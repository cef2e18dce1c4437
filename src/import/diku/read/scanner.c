#include "scanner.h"

#include "base/text.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#define BLANKS " \t\f\v"
#define SPACES BLANKS "\n"

static size_t line_of(Scanner *scanner, const char *place) {
    if (!scanner->counted_to || scanner->counted_to > place) {
        scanner->counted_to = scanner->text;
        scanner->lines = 0;
    }
    for (; scanner->counted_to < place; scanner->counted_to++) {
        scanner->lines += *scanner->counted_to == '\n' && scanner->counted_to[1];
    }
    return scanner->lines + 1;
}

void scan_fail(Scanner *scanner, const char *format, ...) {
    if (scanner->failed) {
        return;
    }
    Error *error = &scanner->error;
    va_list arguments;
    va_start(arguments, format);
    error_vset(error, format, arguments);
    va_end(arguments);
    if (scanner->record) {
        error_set(error, "in %s #%" PRId64 ", %s", scanner->kind, scanner->record->vnum,
                  error->text);
    }
    error_set(error, "line %zu: %s", line_of(scanner, scanner->at), error->text);
    scanner->failed = true;
    scanner->at = "";
}

// Returns where the number of a record is, in a line that begins with "#".
static const char *after_hash(const char *line) {
    return line + 1 + strspn(line + 1, BLANKS);
}

static bool is_boundary(const char *line) {
    if (*line != '#') {
        return !*line || (*line == '$' && strchr("~\n", line[1 + strspn(line + 1, BLANKS)]));
    }
    const char *end = after_hash(line) + strspn(after_hash(line), "0123456789");
    if (end > after_hash(line)) {
        return strchr("~\n", end[strspn(end, BLANKS)]) != NULL;
    }
    return line[1] == '$' || strspn(line + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") > 2;
}

bool scan_at_boundary(Scanner *scanner) {
    scan_peek(scanner);
    return is_boundary(scanner->at);
}

static const char *keep(Scanner *scanner, const char *start, const char *end) {
    return arena_copy(&scanner->file->diku->arena, start, (size_t)(end - start));
}

void scan_recover(Scanner *scanner) {
    if (!scanner->failed) {
        return;
    }
    scanner->failed = false;
    scanner->at = scanner->start;
    do {
        scan_skip_line(scanner);
    } while (!is_boundary(scanner->at));
    if (!*scanner->at) {
        scanner->file->cut_short =
            arena_copy_text(&scanner->file->diku->arena, scanner->error.text);
    }
    lose_example(scanner->file,
                 "the rest of records and sections that could not be read, which are kept as notes",
                 "%s", scanner->error.text);
    diku_note(scanner->file, scanner->record, "not understood",
              keep(scanner, scanner->start, scanner->at));
}

void scan_unknown_line(Scanner *scanner) {
    scan_peek(scanner);
    const size_t number = line_of(scanner, scanner->at);
    const char *line = scan_rest(scanner);
    lose_example(scanner->file, "lines that are not understood, which are kept as notes",
                 "line %zu: %.*s", number, CLIPPED(line, 30));
    diku_note(scanner->file, scanner->record, "not understood", line);
}

void scan_expect_end(Scanner *scanner, const char *mark) {
    OldFile *file = scanner->file;
    if (!*scanner->at && !file->cut_short) {
        file->cut_short = diku_printf(
            file->diku, "line %zu: the %s that ends the file is missing, so it may be cut short",
            line_of(scanner, scanner->at), mark);
    }
}

void scan_records(Scanner *scanner, RecordReader *read) {
    const bool circle = dialect_is_circle(scanner->file->dialect);
    while (scan_past_comments(scanner, "*") && *scanner->at != '$') {
        if (*scanner->at != '#' || !isdigit((unsigned char)*after_hash(scanner->at))) {
            if (!circle && is_boundary(scanner->at)) {
                return;
            }
            scan_unknown_line(scanner);
            continue;
        }
        scanner->start = scanner->at++;
        scanner->record = NULL;
        const Vnum vnum = scan_number(scanner);
        if (circle) {
            scan_skip_line(scanner);
        }
        // Old files of Circle's end with a number that has nothing after it.
        if (circle ? *scanner->at == '$' : vnum == 0) {
            return;
        }
        read(scanner, vnum);
        scan_recover(scanner);
    }
    if (circle) {
        scan_expect_end(scanner, "$");
    }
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

// Circle's text ends at a "~" that ends its line. Blanks after one are forgiven, unless the line
// has another, and so is a drawing.
static bool ends_text(const char *start, const char *tilde) {
    const size_t blanks = strspn(tilde + 1, BLANKS);
    if (!strchr("\n", tilde[1 + blanks])) {
        return false;
    }
    const char *earlier = tilde;
    while (blanks > 0 && earlier > start && !strchr("~\n", earlier[-1])) {
        earlier--;
    }
    return blanks == 0 || earlier == start || earlier[-1] == '\n';
}

// Whether a text has run on to the first line of another record, since its own "~" is missing.
static bool has_overrun(const char *start, const char *tilde) {
    const char *last = memrchr(start, '\n', (size_t)(tilde - start));
    const char *before = last ? memrchr(start, '\n', (size_t)(last - start)) : NULL;
    const char *line = before ? before + 1 : start;
    return last && last + 1 < tilde && *line == '#' && isdigit((unsigned char)line[1]) &&
           is_boundary(line);
}

const char *scan_text(Scanner *scanner) {
    const bool by_line = dialect_is_circle(scanner->file->dialect);
    if (!by_line) {
        scan_peek(scanner);
    }
    const char *start = scanner->at;
    const char *end = strchr(start, '~');
    while (by_line && end && !ends_text(start, end)) {
        end = strchr(end + 1, '~');
    }
    if (!end) {
        scan_fail(scanner, "the text that should begin here has no ~ to end it");
        return "";
    }
    if (scanner->record && has_overrun(start, end)) {
        while (!is_boundary(scanner->at)) {
            scan_skip_line(scanner);
        }
        lose_number(scanner->file, "the ends of texts that have no ~, which stop with their record",
                    scanner->record->vnum);
        return keep(scanner, start, scanner->at);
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
        sum += limit_number(part);
        scanner->at = end + (*end == '|');
    } while (scanner->at[-1] == '|');
    return limit_number(sum);
}

void *scan_begin(Scanner *scanner, RecordType type, size_t size, Vnum vnum) {
    static const char *const names[RECORD_TYPES] = {"room", "mobile", "object",
                                                    "shop", "script", "quest"};
    Record *record = arena_allocate(&scanner->file->diku->arena, size);
    *record = (Record){MAX(vnum, 0), scanner->file,    scanner->file->dialect, "", "",
                       "",           .description = ""};
    arrput(scanner->file->records[type], record);
    scanner->record = record;
    scanner->kind = names[type];
    if (type == RECORD_ROOM) {
        *(OldRoom *)record = (OldRoom){*record, "inside", .healing = {100, 100}};
    } else if (type == RECORD_MOBILE) {
        *(OldMobile *)record =
            (OldMobile){*record, .thac0 = 20, .armour = 100, .magic_armour = 100};
    }
    return record;
}

bool key_has_text(const char *key) {
    static const char texts[] =
        "Name|Author|Credits|Builders|ResetMsg|Keywords|Short|Long|Desc|Action|EDesc|ExDescKey|"
        "ExDesc|Arglist|Comlist|ShD|LnD|ShortD|LongD|ShortDescr|Description|ActionDesc|Bio|Prom|"
        "Prompt|Titl|Title|Pass|Password|Sender|To|Subject|Text";
    return list_has(texts, key);
}

bool scan_entry(Scanner *scanner, Entry *entry) {
    if (!scan_past_comments(scanner, "*")) {
        return false;
    }
    const char *start = scanner->at;
    scanner->at += strcspn(start, SPACES);
    entry->key = keep(scanner, start, scanner->at);
    if (key_has_text(entry->key)) {
        entry->value = scan_text(scanner);
        return !scanner->failed;
    }
    scanner->at += strspn(scanner->at, BLANKS);
    const char *rest = scan_rest(scanner);
    const size_t length = strlen(rest);
    entry->value = keep(scanner, rest, rest + length - (length > 0 && rest[length - 1] == '~'));
    return true;
}
