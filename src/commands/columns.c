#include "commands/columns.h"

#include "base/styled.h"
#include "world/beings/character.h"

#include <string.h>

enum { COLUMNS = 5, COLUMN_WIDTH = 14 };

static int compare_words(const void *one, const void *other) {
    return strcmp(*(const char *const *)one, *(const char *const *)other);
}

void columns_add(Buffer *out, const Entity *reader, const char **words) {
    const bool spoken = character_prefers(reader, TOGGLE_SCREEN_READER);
    ARRAY_SORT(words, compare_words);
    size_t kept = 0;
    EACH_IN (word, words) {
        words[kept] = *word;
        kept += kept == 0 || strcmp(words[kept - 1], *word) != 0;
    }
    ARRAY_TRUNCATE(words, kept);
    for (size_t i = 0; i < arrlenu(words); i++) {
        const bool last = i + 1 == arrlenu(words) || (!spoken && (i + 1) % COLUMNS == 0);
        buffer_add(out, !spoken && i % COLUMNS == 0 ? "  " : "");
        styled_add_padded(out, words[i], last || spoken ? 0 : COLUMN_WIDTH);
        buffer_add(out, last ? "\n" : spoken ? ", " : " ");
    }
}
