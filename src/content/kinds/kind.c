#include "content/kinds/kind.h"

#include <assert.h>
#include <string.h>
#include <strings.h>

void kind_install(KindInfo *kind) {
    static KindInfo *kinds[KIND_LIMIT];
    static size_t count;
    assert(count < KIND_LIMIT);
    const Kind before = kind->before ? kind->before : KIND_RULES;
    size_t place = 0;
    while (place < count && kinds[place] != before) {
        place++;
    }
    memmove(&kinds[place + 1], &kinds[place], (count++ - place) * sizeof(KindInfo *));
    kinds[place] = kind;
    for (size_t i = 0; i < count; i++) {
        kinds[i]->number = i;
        kinds[i]->next = i + 1 < count ? kinds[i + 1] : NULL;
    }
}

bool kind_is_type(Kind kind) {
    return kind && kind->types == kind;
}

Kind kind_named(const char *name) {
    EACH_KIND (kind) {
        if (strcasecmp(kind->name, name) == 0) {
            return kind;
        }
    }
    return NULL;
}

int kind_compare(Kind one, Kind other) {
    return (int)one->number - (int)other->number;
}
