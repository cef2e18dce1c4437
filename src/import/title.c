#include "import/title.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>

Title title_of_path(const char *path) {
    const char *base = basename(path);
    const char *end = strrchr(base, '.') ? strrchr(base, '.') : strchr(base, '\0');
    Title title = {{0}, {0}};
    size_t length = 0;
    for (bool apart = false; base < end && length + 2 < sizeof title.id; base++) {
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
    return length > 0 ? title : (Title){"map", "Map"};
}
