// Socials in every dialect, and Circle's help files.
#include "scanner.h"

#include <string.h>

static bool is_bare(const char *line, char mark) {
    return line[0] == mark && !line[1];
}

// ROM has "$" for a line that is left out, and "#" for all the rest. Circle has "#" for either,
// by where it comes; and tbaMUD always has every line, and five more.
static void read_social_lines(Scanner *scanner, OldSocial *social, bool full) {
    enum { FULL_LINES = SOCIAL_LINES + 5 };
    const bool circle = dialect_is_circle(scanner->origin->dialect);
    for (size_t i = 0; i < (full ? FULL_LINES : SOCIAL_LINES); i++) {
        if (!scan_peek(scanner)) {
            scan_expected(scanner, "the rest of a social");
        }
        const char *line = scan_rest(scanner);
        const bool none = is_bare(line, '#') || is_bare(line, '$');
        if (is_bare(line, '#') && (circle ? !full && i == SOCIAL_ACTOR_AT : true)) {
            return;
        }
        if (i < SOCIAL_LINES) {
            social->lines[i] = none ? NULL : line;
        } else if (!none) {
            lose(scanner->origin, "socials' lines for a part of the body or an object");
        }
    }
}

void read_socials(Scanner *scanner) {
    const bool circle = dialect_is_circle(scanner->origin->dialect);
    while (!scanner->failed && !(circle && !scan_peek(scanner))) {
        const bool full = circle && scan_take(scanner, '~');
        OldSocial social = {.name = scan_word(scanner)};
        scan_skip_line(scanner);
        if (circle ? *social.name == '$' : strcmp(social.name, "#0") == 0) {
            return;
        }
        if (!is_bare(social.name, '#')) {
            read_social_lines(scanner, &social, full);
            arrput(scanner->origin->socials, social);
        }
    }
}

// A line of keywords, the text, and a "#" that may have the level of those who can read it.
void read_help_file(Scanner *scanner) {
    enum { FIRST_STAFF_LEVEL = 31 };
    while (scan_peek(scanner) && *scanner->at != '$') {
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
        arrput(scanner->origin->helps,
               ((OldHelp){keywords, arena_copy(&scanner->diku->arena, start, (size_t)(end - start)),
                          staff}));
    }
}
