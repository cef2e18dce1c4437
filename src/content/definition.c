#include "content/definition.h"

#include "content/editing/edit.h"
#include "content/field.h"
#include "content/kinds/room.h"

#include <assert.h>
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
    return a->kind != b->kind ? kind_compare(a->kind, b->kind) : definition_compare(a, b);
}

int definitions_by_place(const void *one, const void *other) {
    const Definition *a = *(const Definition *const *)one;
    const Definition *b = *(const Definition *const *)other;
    if (a->area == b->area && a->revision.position != b->revision.position) {
        return a->revision.position < b->revision.position ? -1 : 1;
    }
    return definition_compare(a, b);
}

const char *definition_name(const Definition *definition) {
    const Field *field = shape_field(definition->kind->shape, "name");
    assert(field);
    return *(const char *const *)((const char *)definition->data + field->offset);
}

const char *key_swap_apply(const KeySwap *swap, Kind kind, const char *key, Buffer *scratch) {
    const bool by_area = swap->kind == KIND_AREA && kind != KIND_AREA && strchr(key, ':');
    if (!by_area && kind != swap->kind) {
        return key;
    }
    const size_t length = by_area ? strcspn(key, ":") : strlen(key);
    const char *const sides[] = {swap->one, swap->other};
    for (size_t side = 0; side < COUNT_OF(sides); side++) {
        if (strlen(sides[side]) == length && strncmp(key, sides[side], length) == 0) {
            Buffer swapped = {0};
            buffer_printf(&swapped, "%s%s", sides[!side], key + length);
            buffer_free(scratch);
            *scratch = swapped;
            return scratch->bytes;
        }
    }
    return key;
}
