#include "content/definition.h"

#include "content/room.h"

#include <string.h>

enum { LONGEST_ID = 64 };

const char *definition_source(const Definition *definition) {
    return definition->revision.source ? definition->revision.source : definition->built_in;
}

bool definition_exists(const Definition *definition) {
    return definition && definition_source(definition);
}

bool definition_is_edited(const Definition *definition) {
    const Digest digest = digest_of_text(definition->revision.source);
    return !digest_equal(&digest, &definition->revision.base);
}

bool definition_is_draft(const Definition *definition) {
    return definition && definition->area && as_area(definition->area)->draft;
}

bool definition_is(const Definition *definition, const Definition *other) {
    if (!definition_exists(other)) {
        return false;
    }
    if (kind_is_type(other->kind)) {
        const size_t word = other->number / 64;
        return word < definition->types.count &&
               (definition->types.at[word] >> other->number % 64 & 1U);
    }
    while (definition && definition != other) {
        definition = definition->parent;
    }
    return definition != NULL;
}

bool definition_is_any(const Definition *definition, References others) {
    EACH (other, others) {
        if (definition_is(definition, *other)) {
            return true;
        }
    }
    return false;
}

int definition_compare(const Definition *one, const Definition *other) {
    if (one->area == other->area) {
        return strverscmp(one->id, other->id);
    }
    return strverscmp(one->area ? one->area->id : "", other->area ? other->area->id : "");
}

bool definition_id_is_valid(const char *id) {
    const size_t length = strspn(id, "abcdefghijklmnopqrstuvwxyz0123456789_");
    return length > 0 && length <= LONGEST_ID && !id[length];
}

int definitions_by_key(const void *one, const void *other) {
    const Definition *a = *(const Definition *const *)one;
    const Definition *b = *(const Definition *const *)other;
    return a->kind != b->kind ? (int)a->kind - (int)b->kind : definition_compare(a, b);
}
