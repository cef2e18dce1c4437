// Lines of numbers and flags. They are read whole before any word is given a meaning, since derived
// games add words to them.
#include "scanner.h"

#include "base/text.h"

#include <ctype.h>
#include <string.h>

#define DIGITS "0123456789"

static bool ends_with_plus(const char *word) {
    const char *plus = strrchr(word, '+');
    return plus && !plus[1];
}

// "2d6 + 1" is one word, as "2d6+1" is.
static void add_words(DikuWorld *diku, const char *text, const char ***words) {
    while (*(text += strspn(text, " \t\f\v"))) {
        const char *closing = strchr("'\"", *text) ? strchr(text + 1, *text) : NULL;
        const char *start = text + (closing != NULL);
        const char *end = closing ? closing : text + strcspn(text, " \t\f\v");
        const char *word = arena_copy(&diku->rows, start, (size_t)(end - start));
        const char *last = arrlenu(*words) > 0 ? arrlast(*words) : NULL;
        if (last && isdigit((unsigned char)*last) && strpbrk(last, "dD") &&
            (*word == '+' ? !strchr(last, '+') : ends_with_plus(last))) {
            arrlast(*words) = diku_printf(diku, "%s%s", last, word);
        } else {
            arrput(*words, word);
        }
        text = end + (closing != NULL);
    }
}

// Makes a row of an array of words, and frees the array.
static Row row_from(Scanner *scanner, const char **words) {
    Row row = {scanner, .count = arrlenu(words)};
    if (words) {
        row.words = memcpy(arena_allocate(&scanner->file->diku->rows, row.count * sizeof *words),
                           words, row.count * sizeof *words);
    }
    arrfree(words);
    return row;
}

Row row_of(Scanner *scanner, const char *text) {
    const char **words = NULL;
    add_words(scanner->file->diku, text, &words);
    return row_from(scanner, words);
}

Row row_of_entry(Scanner *scanner, const Entry *entry) {
    return row_of(scanner, strchr(entry->value, '\n') ? "" : entry->value);
}

static const char *take_line(Scanner *scanner) {
    const char *line = scanner->at;
    scan_skip_line(scanner);
    return arena_copy(&scanner->file->diku->rows, line, strcspn(line, "\n"));
}

Row scan_row(Scanner *scanner) {
    scan_past_comments(scanner, "*");
    if (scan_at_boundary(scanner)) {
        scan_expected(scanner, "a line of numbers");
    }
    return row_of(scanner, take_line(scanner));
}

// Whether a word is one that a record's own line can begin with.
static bool is_value(const char *word) {
    return type_named(word) != OBJECT_UNKNOWN ||
           list_has("stand|standing|sleep|sleeping|rest|resting|sit|sitting|fight|dead|stun|"
                    "exotic|sword|dagger|spear|mace|axe|flail|whip|polearm|staff",
                    word);
}

// Whether the next line is a game's own addition: a text, or a label and its value. A label is a
// word with small letters that cannot be flags, of which there are only 32.
static bool is_addition(Scanner *scanner) {
    const size_t words = scan_count_words(scanner);
    const char *word = scanner->at;
    const size_t length = strcspn(word, " \t\n");
    const size_t letters = 1 + strspn(word + 1, "abcdefghijklmnopqrstuvwxyz");
    const bool labelled =
        isalpha((unsigned char)*word) && letters > 2 &&
        (letters == length || word[length - 1] == ':' || isupper((unsigned char)word[letters])) &&
        (isupper((unsigned char)*word) ? strspn(word + 1, "abcdef") < letters - 1 : words <= 2);
    return scan_line_is_text(scanner) ||
           (labelled && !is_value(arena_copy(&scanner->file->diku->rows, word, length)));
}

Row scan_values(Scanner *scanner) {
    while (scan_past_comments(scanner, "*") && !scan_at_boundary(scanner) && is_addition(scanner)) {
        scan_unknown_line(scanner);
    }
    return scan_row(scanner);
}

Row scan_numbers(Scanner *scanner) {
    while (scan_past_comments(scanner, "*") && !scan_at_boundary(scanner) &&
           !scan_has_number(scanner) && (scan_count_words(scanner) < 3 || is_addition(scanner))) {
        scan_unknown_line(scanner);
    }
    return scan_row(scanner);
}

Row scan_rows(Scanner *scanner, bool (*stops)(Scanner *scanner)) {
    const char **words = NULL;
    while (!scan_at_boundary(scanner) && !stops(scanner)) {
        if (is_addition(scanner)) {
            scan_unknown_line(scanner);
        } else {
            add_words(scanner->file->diku, take_line(scanner), &words);
        }
    }
    return row_from(scanner, words);
}

const char *row_word(const Row *row, size_t place) {
    return place < row->count ? row->words[place] : "";
}

const char *row_keep_word(const Row *row, size_t place) {
    return arena_copy_text(&row->scanner->file->diku->arena, row_word(row, place));
}

bool row_is_number(const Row *row, size_t place) {
    const char *word = row_word(row, place);
    word += *word == '-' || *word == '+';
    return isdigit((unsigned char)*word) && !word[strspn(word, DIGITS "|")];
}

bool row_is_dice(const Row *row, size_t place) {
    const char *word = row_word(row, place);
    const size_t digits = strspn(word, DIGITS);
    return digits > 0 && tolower((unsigned char)word[digits]) == 'd' &&
           strchr(DIGITS "-", word[digits + 1]) && word[digits + 1];
}

static int64_t take_number(const char **text) {
    char *end = NULL;
    const int64_t number = strtoll(*text, &end, 10);
    *text = end;
    return limit_number(number);
}

int64_t row_number(const Row *row, size_t place) {
    const char *text = row_word(row, place);
    int64_t sum = take_number(&text);
    while (*text == '|') {
        text++;
        sum += take_number(&text);
    }
    return limit_number(sum);
}

Dice row_dice(const Row *row, size_t place) {
    const char *text = row_word(row, place);
    if (!row_is_dice(row, place)) {
        return (Dice){0};
    }
    Dice dice = {.count = take_number(&text)};
    text++;
    dice.sides = take_number(&text);
    text += *text == '+';
    dice.bonus = take_number(&text);
    return dice;
}

// SMAUG joins words of 32 bits with "&".
Bits row_bits(const Row *row, size_t place) {
    const bool small_first = dialect_is_circle(row->scanner->file->dialect);
    Bits bits = 0;
    unsigned shift = 0;
    for (const char *text = row_word(row, place); *text && shift <= 32;) {
        if (isdigit((unsigned char)text[*text == '-'])) {
            char *end = NULL;
            bits |= (Bits)(uint32_t)strtoll(text, &end, 10) << shift;
            text = end;
            continue;
        }
        if (isascii(*text) && isalpha(*text)) {
            const bool first = (islower(*text) != 0) == small_first;
            bits |= BIT(tolower(*text) - 'a' + (first ? 0 : 'z' - 'a' + 1));
        }
        shift += *text++ == '&' ? 32 : 0;
    }
    return bits;
}

void row_flags(const Row *row, size_t place, RecordType type, FlagGroup group) {
    if (strchr(row_word(row, place), '_')) {
        flags_add_words(row->scanner->record, group, row_word(row, place));
    } else {
        flags_add_bits(row->scanner->record, type, group, row_bits(row, place));
    }
}

void row_surplus(const Row *row, size_t from, size_t until) {
    Scanner *scanner = row->scanner;
    Buffer words = {0};
    bool matters = false;
    for (size_t place = from; place < MIN(until, row->count); place++) {
        buffer_printf(&words, "%s%s", words.length > 0 ? " " : "", row->words[place]);
        matters = matters || strcmp(row->words[place], "0") != 0;
    }
    if (matters && scanner->record) {
        lose_number(scanner->file,
                    diku_printf(scanner->file->diku,
                                "further words on the lines of each %s, which are kept as notes",
                                scanner->kind),
                    scanner->record->vnum);
        diku_note(scanner->file, scanner->record, "not understood",
                  diku_keep(scanner->file->diku, &words));
    }
    buffer_free(&words);
}
