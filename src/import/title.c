#include "import/title.h"

#include "base/digest.h"
#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

Title title_of_path(const char *path) {
    const char *base = basename(path);
    const char *dot = strrchr(base, '.');
    const char *end = dot ? dot : strchr(base, '\0');
    Title title = {{0}, {0}};
    enum { MARK = 6 };
    const Digest digest = digest_of(base, (size_t)(end - base));
    bool foreign = false;
    size_t length = 0;
    for (bool apart = false; base < end && length + MARK + 3 < sizeof title.id; base++) {
        foreign |= !isascii(*base);
        const bool kept = isascii(*base) && isalnum(*base);
        if (kept && apart && length > 0) {
            title.id[length] = '_';
            title.name[length++] = ' ';
        }
        if (kept) {
            title.id[length] = (char)tolower(*base);
            title.name[length] = (char)(apart || length == 0 ? toupper(*base) : *base);
            length++;
        }
        apart = !kept;
    }
    if (length == 0) {
        title = (Title){"map", "Map"};
    }
    // An id has only ASCII, so names that differ in other letters are kept apart by a mark.
    if (foreign) {
        snprintf(title.id + strlen(title.id), MARK + 2, "_%.*s", MARK, digest.hex);
    }
    return title;
}
