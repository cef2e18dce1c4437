#include "content/content.h"

#include "base/nearest.h"
#include "base/text.h"
#include "content/editing/edit.h"

#include <stdio.h>
#include <string.h>

void content_add_check(Content *content, ContentCheck *check) {
    arrput(content->checks, check);
}

void content_add_definition_check(Content *content, Kind kind, DefinitionCheck *check) {
    EACH_KIND (each) {
        if (!kind || each == kind) {
            arrput(content->kinds[each->number].checks, check);
        }
    }
}

Definition *content_slot(Content *content, Kind kind, const char *key) {
    Definition *definition = table_get(&content->kinds[kind->number].by_key, key);
    if (definition) {
        return definition;
    }
    definition = arena_allocate(&content->arena, sizeof *definition);
    definition->kind = kind;
    definition->id = definition->key = arena_copy_text(&content->arena, key);
    definition->data = content->kinds[kind->number].defaults;
    char *colon = strchr(definition->key, ':');
    if (kind == KIND_AREA) {
        definition->area = definition;
    } else if (colon) {
        *colon = '\0';
        definition->area = content_slot(content, KIND_AREA, definition->key);
        *colon = ':';
        definition->id = colon + 1;
    }
    definition->number = (uint32_t)table_count(&content->kinds[kind->number].by_key);
    table_put(&content->kinds[kind->number].by_key, definition->key, definition);
    return definition;
}

SourceFile *content_file(Content *content, const char *name) {
    SourceFile *file = table_get(&content->files, name);
    if (!file) {
        file = arena_allocate(&content->arena, sizeof *file);
        file->name = arena_copy_text(&content->arena, name);
        table_put(&content->files, file->name, file);
    }
    return file;
}

void content_restore(Content *content, Kind kind, const char *key, const Revision *revision) {
    content_slot(content, kind, key)->revision = *revision;
}

Definition *content_stored_slot(Content *content, Kind kind, const char *key) {
    Buffer scratch = {0};
    EACH_IN (swap, content->key_swaps) {
        key = key_swap_apply(swap, kind, key, &scratch);
    }
    Definition *slot = content_slot(content, kind, key);
    buffer_free(&scratch);
    return slot;
}

Definition **content_slots(const Content *content) {
    Definition **slots = NULL;
    EACH_KIND (kind) {
        const Table *table = &content->kinds[kind->number].by_key;
        EACH_OF (entry, table->entries, table_count(table)) {
            arrput(slots, entry->value);
        }
    }
    return slots;
}

void content_mark(Content *content, Definition *definition) {
    if (!definition->changed) {
        definition->changed = true;
        arrput(content->changed, definition);
    }
}

static const Definition *existing(const Content *content, Kind kind, const char *key) {
    const Definition *definition = table_get(&content->kinds[kind->number].by_key, key);
    return definition_exists(definition) ? definition : NULL;
}

const Definition *content_find(const Content *content, Kind kind, const Definition *area,
                               const char *reference) {
    const Definition *own = NULL;
    if (area && !strchr(reference, ':')) {
        char key[256]; // longer than two ids and a colon, so a reference cut short finds nothing
        snprintf(key, sizeof key, "%s:%s", area->id, reference);
        own = existing(content, kind, key);
    }
    return own ? own : existing(content, kind, reference);
}

void content_explain_missing(const Content *content, Kind kind, const Definition *area,
                             const char *reference, Error *error) {
    const bool qualified = strchr(reference, ':');
    char area_id[80];
    snprintf(area_id, sizeof area_id, "%.*s", (int)strcspn(reference, ":"), reference);
    if (qualified && !existing(content, KIND_AREA, area_id)) {
        Nearest nearest = {.wanted = area_id};
        EACH_IN (each, content_all(content, KIND_AREA)) {
            nearest_offer(&nearest, (*each)->id);
        }
        error_set(error, "there is no %s '%.*s': it needs the area %s, which is not here%s",
                  kind->name, CLIPPED(reference, 80), area_id, nearest_hint(&nearest));
        return;
    }
    Nearest nearest = {.wanted = reference};
    const Definition *elsewhere = NULL;
    EACH_IN (each, content_all(content, kind)) {
        const Definition *candidate = *each;
        if (qualified || !candidate->area || candidate->area == area || kind == KIND_AREA) {
            nearest_offer(&nearest, qualified ? candidate->key : candidate->id);
        } else if (!elsewhere && strcmp(candidate->id, reference) == 0) {
            elsewhere = candidate;
        }
    }
    if (elsewhere && !nearest.best) {
        nearest.best = elsewhere->key;
    }
    EACH_KIND (other) {
        const bool confusable = kind_is_type(other) || other == KIND_ITEM || other == KIND_MOBILE;
        if (!nearest.best && confusable && content_find(content, other, area, reference)) {
            error_set(error, "there is no %s '%.*s'; that id is among the %s", kind->name,
                      CLIPPED(reference, 80), other->plural);
            return;
        }
    }
    error_set(error, "there is no %s '%.*s'%s", kind->name, CLIPPED(reference, 80),
              nearest_hint(&nearest));
}

// The first place in a kind's list whose area comes after `area`, or is it if `inclusive`.
static size_t area_boundary(const Definition *const *list, size_t count, const Definition *area,
                            bool inclusive) {
    size_t low = 0;
    while (low < count) {
        const size_t middle = low + (count - low) / 2;
        const bool before = list[middle]->area == area
                                ? !inclusive
                                : area && definition_compare(list[middle], area) < 0;
        if (before) {
            low = middle + 1;
        } else {
            count = middle;
        }
    }
    return low;
}

References content_in_area(const Content *content, Kind kind, const Definition *area) {
    const Definition **list = content_all(content, kind);
    const size_t first = area_boundary(list, arrlenu(list), area, true);
    const size_t end = area_boundary(list, arrlenu(list), area, false);
    return (References){first < end ? list + first : NULL, end - first};
}
