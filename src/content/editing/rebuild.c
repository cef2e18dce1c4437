#include "content/build.h"
#include "content/kinds/room.h"
#include "content/lineage.h"

#include <string.h>

Rebuild rebuild_begin(Content *content) {
    return (Rebuild){.content = content};
}

// Where a definition is in its kind's list, or would be.
static size_t place_of(const Content *content, const Definition *definition) {
    const Definition *const *list = content_all(content, definition->kind);
    size_t low = 0;
    for (size_t high = arrlenu(list); low < high;) {
        const size_t middle = low + (high - low) / 2;
        const bool before = build_compare_places(&list[middle], &definition) < 0;
        if (before) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

// The list is left alone unless the definition comes, goes or moves.
void rebuild_withdraw(Rebuild *rebuild, Definition *definition) {
    const Kind kind = definition->kind;
    rebuild->everything = rebuild->everything || kind == KIND_RULES || kind == KIND_CURRENCY;
    rebuild->former_place =
        definition_exists(definition) ? place_of(rebuild->content, definition) : SIZE_MAX;
    arrput(rebuild->changed, definition);
}

static void doubt_users(Rebuild *rebuild, const Definition *definition, const Definition *area) {
    EACH_OF (user, definition ? definition->users : NULL,
             definition ? arrlenu(definition->users) : 0) {
        if (!area || (*user)->area == area) {
            arrput(rebuild->unsure, *user);
        }
    }
}

void rebuild_restore(Rebuild *rebuild, Definition *definition, bool renews) {
    Content *content = rebuild->content;
    if (!renews) {
        return;
    }
    if (rebuild->former_place != SIZE_MAX && !rebuild->everything) {
        arrdel(content->kinds[definition->kind->number].existing, rebuild->former_place);
    }
    if (definition_exists(definition) && !rebuild->everything) {
        const size_t place = place_of(content, definition);
        arrput(content->kinds[definition->kind->number].existing, definition);
        const Definition **list = content_all(content, definition->kind);
        memmove(list + place + 1, list + place, (arrlenu(list) - 1 - place) * sizeof(Definition *));
        list[place] = definition;
    }
    doubt_users(rebuild, definition, NULL);
    // An area's own hides the game-wide one of the same id.
    if (definition->area && definition->kind != KIND_AREA) {
        doubt_users(rebuild, content_find(content, definition->kind, NULL, definition->id),
                    definition->area);
    }
}

typedef struct Reach {
    IdTable seen;
    Definition **all; // an array
} Reach;

static bool reach(Reach *reached, Definition *definition) {
    const bool fresh = !id_table_get(&reached->seen, (uintptr_t)definition);
    if (fresh) {
        id_table_put(&reached->seen, (uintptr_t)definition, definition);
        arrput(reached->all, definition);
    }
    return fresh;
}

// What inherits from a definition has a use of it, however far down.
static void reach_dependants(Reach *reached, const Definition *definition) {
    EACH_IN (user, definition->users) {
        if (definition_is(*user, definition) || (*user)->kind->reads_used) {
            reach(reached, *user);
        }
    }
}

static int by_kind(const void *one, const void *other) {
    const Definition *a = *(Definition *const *)one;
    const Definition *b = *(Definition *const *)other;
    return a->kind != b->kind ? kind_compare(a->kind, b->kind) : (int)a->depth - (int)b->depth;
}

static void check_standing(const Content *content, const Definition *definition,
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
static void check(const Rebuild *rebuild, Reach *reached, Findings *findings) {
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
    EACH_IN (definition, rebuild->unsure) {
        reach(reached, *definition);
    }
    for (size_t i = 0; i < arrlenu(reached->all); i++) {
        reach_dependants(reached, reached->all[i]);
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

static bool has_kind(Definition *const *definitions, Kind kind) {
    EACH_IN (definition, definitions) {
        if ((*definition)->kind == kind) {
            return true;
        }
    }
    return false;
}

static Definition **all_of(const Content *content) {
    Definition **all = NULL;
    EACH_KIND (kind) {
        EACH_OF (entry, content->kinds[kind->number].by_key.entries,
                 table_count(&content->kinds[kind->number].by_key)) {
            arrput(all, entry->value);
        }
    }
    return all;
}

Definition **rebuild_finish(Rebuild *rebuild, Findings *findings) {
    Content *content = rebuild->content;
    Reach reached = {0};
    if (rebuild->everything || !rebuild_some(rebuild, &reached, findings)) {
        findings->errors_only = true;
        content_build(content, findings);
        arrfree(reached.all);
        reached.all = all_of(content);
    } else {
        EACH_KIND (kind) {
            if (kind->index &&
                (has_kind(rebuild->changed, kind) || has_kind(rebuild->unsure, kind))) {
                build_index(content, kind);
            }
        }
        if (findings->counts[SEVERITY_ERROR] == 0) {
            check(rebuild, &reached, findings);
        }
    }
    findings->errors_only = false;
    EACH_IN (definition, rebuild->changed) {
        check_standing(content, *definition, findings);
    }
    id_table_free(&reached.seen);
    arrfree(rebuild->changed);
    arrfree(rebuild->unsure);
    return reached.all;
}
