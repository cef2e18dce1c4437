// Reading socials in every dialect, and Circle's help files.
#include "base/text.h"
#include "scanner.h"

#include <string.h>

// ROM has "$" for a line that is left out, and "#" for all the rest. Circle has "#" for either,
// by where it comes; and tbaMUD always has every line, and five more.
static void read_social_lines(Scanner *scanner, OldSocial *social, bool full) {
    enum { FULL_LINES = SOCIAL_LINES + 5 };
    const bool circle = dialect_is_circle(scanner->file->dialect);
    for (size_t i = 0; i < (full ? FULL_LINES : SOCIAL_LINES); i++) {
        if (!scan_peek(scanner)) {
            scan_expected(scanner, "the rest of a social");
        }
        const char *line = scan_rest(scanner);
        const bool none = list_has("#|$", line);
        if (none && *line == '#' && (!circle || (!full && i == SOCIAL_ACTOR_AT))) {
            return;
        }
        if (i < SOCIAL_LINES) {
            social->lines[i] = none ? NULL : line;
        } else if (!none) {
            lose(scanner->file, "socials' lines for a part of the body or an object");
        }
    }
}

void read_socials(Scanner *scanner) {
    const bool circle = dialect_is_circle(scanner->file->dialect);
    while (!scanner->failed && scan_peek(scanner)) {
        scanner->start = scanner->at;
        const bool full = circle && scan_take(scanner, '~');
        OldSocial social = {.name = scan_word(scanner)};
        scan_skip_line(scanner);
        if (circle ? *social.name == '$' : strcmp(social.name, "#0") == 0) {
            return;
        }
        if (strcmp(social.name, "#") != 0) {
            read_social_lines(scanner, &social, full);
            arrput(scanner->file->socials, social);
        }
    }
}

// SMAUG's have a key for each line.
void read_keyed_socials(Scanner *scanner) {
    static const char *const keys[SOCIAL_LINES + 1] = {"CharNoArg",   "OthersNoArg", "CharFound",
                                                       "OthersFound", "VictFound",   "CharNotFound",
                                                       "CharAuto",    "OthersAuto"};
    OldSocial social = {0};
    scanner->file->dialect = DIALECT_SMAUG;
    while (!scanner->failed && scan_past_comments(scanner, "*#")) {
        scanner->start = scanner->at;
        const char *key = scan_word(scanner);
        if (text_equal(key, "Name")) {
            social = (OldSocial){.name = scan_text(scanner)};
        } else if (text_index(keys, key) >= 0) {
            social.lines[text_index(keys, key)] = scan_text(scanner);
        } else if (text_equal(key, "End") && social.name) {
            arrput(scanner->file->socials, social);
            social.name = NULL;
        } else {
            scanner->at = scanner->start;
            scan_unknown_line(scanner);
        }
    }
}

// An entry is a line of keywords, the text, and a "#" that may have the level of its readers.
void read_help_file(Scanner *scanner) {
    enum { FIRST_STAFF_LEVEL = 31 };
    while (scan_peek(scanner) && *scanner->at != '$') {
        scanner->start = scanner->at;
        const char *keywords = scan_rest(scanner);
        const char *start = scanner->at;
        const char *end = *start == '#' ? start : strstr(start, "\n#");
        if (!end) {
            scan_fail(scanner, "the help that begins here has no # to end it");
            return;
        }
        scanner->at = strchr(end, '#') + 1;
        const bool staff = scan_has_number(scanner) && scan_number(scanner) >= FIRST_STAFF_LEVEL;
        scan_skip_line(scanner);
        const char *text = arena_copy(&scanner->file->diku->arena, start, (size_t)(end - start));
        arrput(scanner->file->helps, ((OldHelp){keywords, text, staff}));
    }
}
