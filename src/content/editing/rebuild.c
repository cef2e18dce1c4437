// Building again after an edit, of only the definitions that the edit reaches.
#include "content/build.h"
#include "content/kinds/room.h"
#include "content/lineage.h"

#include <string.h>

// Where a definition is in its kind's list, or would be.
static size_t place_of(const Content *content, const Definition *definition) {
    const Definition *const *list = content_all(content, definition->kind);
    size_t low = 0;
    for (size_t high = arrlenu(list); low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (definitions_by_place(&list[middle], &definition) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

void rebuild_note_change(Rebuild *rebuild, Definition *definition) {
    const Kind kind = definition->kind;
    rebuild->everything = rebuild->everything || kind == KIND_RULES || kind == KIND_CURRENCY;
    rebuild->former_place =
        definition_exists(definition) ? place_of(rebuild->content, definition) : SIZE_MAX;
    arrput(rebuild->changed, definition);
    rebuild->reindex[kind->number] = true;
}

// With an `area`, marks only the users in it.
static void mark_users_stale(Rebuild *rebuild, const Definition *definition,
                             const Definition *area) {
    EACH_IN (user, definition->users) {
        if (!area || (*user)->area == area) {
            arrput(rebuild->stale, *user);
            rebuild->reindex[(*user)->kind->number] = true;
        }
    }
}

void rebuild_relist(Rebuild *rebuild, Definition *definition) {
    if (rebuild->everything) {
        return;
    }
    KindContent *kind = &rebuild->content->kinds[definition->kind->number];
    if (rebuild->former_place != SIZE_MAX) {
        arrdel(kind->existing, rebuild->former_place);
    }
    if (definition_exists(definition)) {
        const size_t place = place_of(rebuild->content, definition);
        const size_t later = arrlenu(kind->existing) - place;
        arrput(kind->existing, definition);
        memmove(&kind->existing[place + 1], &kind->existing[place], later * sizeof(Definition *));
        kind->existing[place] = definition;
    }
    mark_users_stale(rebuild, definition, NULL);
    // An area's definition hides the game-wide one of the same id.
    const Definition *hidden =
        content_find(rebuild->content, definition->kind, NULL, definition->id);
    if (hidden && definition->area && definition->kind != KIND_AREA) {
        mark_users_stale(rebuild, hidden, definition->area);
    }
}

typedef struct Reach {
    IdTable seen;
    Definition **all; // an array
} Reach;

static void reach(Reach *reached, Definition *definition) {
    if (!id_table_get(&reached->seen, (uintptr_t)definition)) {
        id_table_put(&reached->seen, (uintptr_t)definition, definition);
        arrput(reached->all, definition);
    }
}

static int by_kind(const void *one, const void *other) {
    const Definition *a = *(Definition *const *)one;
    const Definition *b = *(Definition *const *)other;
    return a->kind != b->kind ? kind_compare(a->kind, b->kind) : (int)a->depth - (int)b->depth;
}

static void check_existence(const Content *content, const Definition *definition,
                            Findings *findings) {
    if (definition_exists(definition) && definition->area && !definition_exists(definition->area)) {
        findings_report(findings, SEVERITY_ERROR, definition, "", "there is no area %s",
                        definition->area->key);
    }
    if (definition->kind == KIND_ROOM && arrlenu(content_all(content, KIND_ROOM)) == 0) {
        findings_report(findings, SEVERITY_ERROR, definition, "", "is the only room in the game");
    }
    const bool area_is_gone = definition->kind == KIND_AREA && !definition_exists(definition);
    EACH_KIND_IN_AREA (kind) {
        if (area_is_gone && content_in_area(content, kind, definition).count > 0) {
            findings_report(findings, SEVERITY_ERROR, definition, "", "still has %s", kind->plural);
        }
    }
}

// Warnings are only given of what was edited.
static void check_reached(const Rebuild *rebuild, Reach *reached, Findings *findings) {
    const size_t rebuilt = arrlenu(reached->all);
    for (size_t i = 0; i < arrlenu(reached->all); i++) {
        // What a pool or a spell can make counts towards all that draws on it, however far up.
        const Definition *used = reached->all[i];
        if (i < rebuilt || used->kind == KIND_POOL || used->kind == KIND_SKILL) {
            EACH_IN (user, used->users) {
                reach(reached, *user);
            }
        }
    }
    EACH_IN (definition, reached->all) {
        findings->errors_only = *definition != rebuild->changed[0];
        build_check_definition(rebuild->content, *definition, findings);
    }
    ARRAY_TRUNCATE(reached->all, rebuilt);
}

// False if it turns out that everything must be rebuilt.
static bool rebuild_some(Rebuild *rebuild, Reach *reached, Findings *findings) {
    Content *content = rebuild->content;
    EACH_IN (definition, rebuild->changed) {
        reach(reached, *definition);
    }
    EACH_IN (definition, rebuild->stale) {
        reach(reached, *definition);
    }
    for (size_t i = 0; i < arrlenu(reached->all); i++) {
        // What inherits from a definition is among its users, however far down.
        const Definition *used = reached->all[i];
        EACH_IN (user, used->users) {
            if (definition_is(*user, used) || (*user)->kind->reads_used) {
                reach(reached, *user);
            }
        }
    }
    ARRAY_SORT(reached->all, by_kind);
    IdTable trees = {0};
    bool enough = true;
    EACH_IN (definition, reached->all) {
        const bool was_draft = (*definition)->kind == KIND_AREA && as_area(*definition)->draft;
        findings->errors_only = *definition != rebuild->changed[0];
        build_definition(content, *definition, &trees, findings);
        enough = enough &&
                 ((*definition)->kind != KIND_AREA || as_area(*definition)->draft == was_draft);
    }
    lineage_release(&trees);
    return enough;
}

Definition **rebuild_finish(Rebuild *rebuild, Findings *findings) {
    Content *content = rebuild->content;
    Reach reached = {0};
    if (rebuild->everything || !rebuild_some(rebuild, &reached, findings)) {
        findings->errors_only = true;
        content_build(content, findings);
        arrfree(reached.all);
        reached.all = content_slots(content);
    } else {
        EACH_KIND (kind) {
            if (rebuild->reindex[kind->number]) {
                build_index(content, kind);
            }
        }
        if (findings->counts[SEVERITY_ERROR] == 0) {
            check_reached(rebuild, &reached, findings);
        }
    }
    findings->errors_only = false;
    EACH_IN (definition, rebuild->changed) {
        check_existence(content, *definition, findings);
    }
    id_table_free(&reached.seen);
    arrfree(rebuild->changed);
    arrfree(rebuild->stale);
    return reached.all;
}
