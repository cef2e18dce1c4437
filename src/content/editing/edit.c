#include "content/editing/edit.h"

#include "content/build.h"
#include "content/values/premium.h"

static char *copy_text(Edit *edit, const char *text) {
    return text ? arena_copy_text(&edit->arena, text) : NULL;
}

Edit edit_begin(const char *author, const char *summary) {
    Edit edit = {0};
    edit.author = copy_text(&edit, author);
    edit.summary = copy_text(&edit, summary);
    return edit;
}

void edit_free(Edit *edit) {
    arrfree(edit->changes);
    id_table_free(&edit->places);
    arena_free(&edit->arena);
}

void edits_free(Edit *edits) {
    EACH_IN (edit, edits) {
        edit_free(edit);
    }
    arrfree(edits);
}

const Change *edit_change(const Edit *edit, const Definition *definition) {
    const size_t *place = id_table_get(&edit->places, (uintptr_t)definition);
    return place ? &edit->changes[*place] : NULL;
}

const char *edit_source(const Edit *edit, const Definition *definition) {
    const Change *change = edit_change(edit, definition);
    return change ? change->after : definition_source(definition);
}

void edit_add(Edit *edit, Change change) {
    size_t *place = arena_allocate(&edit->arena, sizeof *place);
    *place = arrlenu(edit->changes);
    id_table_put(&edit->places, (uintptr_t)change.definition, place);
    arrput(edit->changes,
           ((Change){change.definition, copy_text(edit, change.before),
                     copy_text(edit, change.after), change.position,
                     copy_text(edit, change.old_key), copy_text(edit, change.new_key)}));
}

void edit_put(Edit *edit, const Content *content, Definition *definition, const char *source) {
    const size_t *place = id_table_get(&edit->places, (uintptr_t)definition);
    if (place) {
        edit->changes[*place].after = copy_text(edit, source);
        return;
    }
    uint32_t position = definition->revision.position;
    if (!definition_exists(definition) && definition->kind != KIND_AREA) {
        const References others = content_in_area(content, definition->kind, definition->area);
        position = others.count > 0 ? others.at[others.count - 1]->revision.position + 1 : 0;
    }
    edit_add(edit, (Change){definition, definition->revision.source, source, .position = position});
}

void edit_reverse(Edit *edit) {
    EACH_IN (change, edit->changes) {
        *change = (Change){change->definition, change->after,   change->before,
                           change->position,   change->new_key, change->old_key};
    }
}

// What belongs to a key stays with the key: its area, and what a file last said of it.
static void take_key(Content *content, Definition *definition, Definition from, bool whole_area) {
    definition->key = from.key;
    definition->id = from.id;
    if (!whole_area) {
        definition->area = from.area;
    }
    definition->revision.base = from.revision.base;
    definition->revision.file = from.revision.file;
    definition->conflict = from.conflict;
    table_put(&content->kinds[definition->kind->number].by_key, definition->key, definition);
}

static void swap_pair(Content *content, Definition *one, Definition *other, bool whole_area,
                      Definition ***moved) {
    const Definition was = *one;
    take_key(content, one, *other, whole_area);
    take_key(content, other, was, whole_area);
    arrput(*moved, one);
    arrput(*moved, other);
}

static void swap_area(Content *content, Definition *area, Definition *other, Definition ***moved) {
    const KeySwap swap = {KIND_AREA, area->key, other->key};
    Buffer key = {0};
    EACH_KIND_IN_AREA (kind) {
        const Table *table = &content->kinds[kind->number].by_key;
        // Each definition of either area gets a slot in the other, so the slots of one area give
        // all the pairs.
        for (size_t i = 0; i < table_count(table); i++) {
            content_slot(content, kind, key_swap_apply(&swap, kind, table->entries[i].key, &key));
        }
        Definition **members = NULL;
        EACH_OF (entry, table->entries, table_count(table)) {
            if (((Definition *)entry->value)->area == area) {
                arrput(members, entry->value);
            }
        }
        EACH_IN (member, members) {
            Definition *counterpart =
                content_slot(content, kind, key_swap_apply(&swap, kind, (*member)->key, &key));
            swap_pair(content, *member, counterpart, true, moved);
        }
        arrfree(members);
    }
    buffer_free(&key);
}

// Swapping the same keys again undoes this. `moved` gains all whose keys have changed.
static void swap_keys(Content *content, Definition *definition, const char *key,
                      Definition ***moved) {
    Definition *other = content_slot(content, definition->kind, key);
    if (definition->kind == KIND_AREA) {
        swap_area(content, definition, other, moved);
    }
    swap_pair(content, definition, other, definition->kind == KIND_AREA, moved);
}

static Definition **apply_changes(Content *content, const Edit *edit, Findings *findings,
                                  Definition ***moved) {
    Rebuild rebuild = {.content = content};
    EACH_IN (change, edit->changes) {
        Definition *definition = change->definition;
        rebuild_note_change(&rebuild, definition);
        if (change->new_key) {
            swap_keys(content, definition, change->new_key, moved);
            rebuild.everything = rebuild.everything || definition->kind == KIND_AREA;
        }
        if (!definition_exists(definition)) {
            definition->revision.position = change->position;
        }
        free(definition->revision.source);
        definition->revision.source = memory_copy_text(change->after);
        if (!change->before || !change->after || change->new_key) {
            rebuild_relist(&rebuild, definition);
        }
    }
    return rebuild_finish(&rebuild, findings);
}

// A stored rename may be undone after the definition has had yet another name.
static bool keys_are_free(Content *content, Edit *edit, Findings *findings) {
    EACH_IN (change, edit->changes) {
        if (!change->new_key) {
            continue;
        }
        const Definition *slot = content_slot(content, change->definition->kind, change->new_key);
        if (definition_exists(slot)) {
            findings_report(findings, SEVERITY_ERROR, slot, "", "has that id now");
            return false;
        }
        change->old_key = copy_text(edit, change->definition->key);
    }
    return true;
}

static void record(Content *content, const Edit *edit, Definition *const *moved) {
    EACH_IN (change, edit->changes) {
        content_mark(content, change->definition);
        if (change->new_key) {
            arrput(content->key_swaps,
                   ((KeySwap){change->definition->kind, change->old_key, change->new_key}));
        }
    }
    EACH_IN (definition, moved) {
        content_mark(content, *definition);
    }
    arrput(content->pending_edits, *edit);
}

static void refuse_premium(const Content *content, const Edit *edit, Findings *findings) {
    EACH_IN (change, edit->changes) {
        const Payer payer = premium_payer(content, change->definition);
        if (payer.currency) {
            findings_report(findings, SEVERITY_ERROR, change->definition, "",
                            "only an admin can write what pays %s or leads to them, as %s %s does",
                            as_currency(payer.currency)->name, payer.definition->kind->name,
                            payer.definition->key);
        }
    }
}

bool edit_apply(Content *content, Edit *edit, Findings *findings, Definition ***rebuilt) {
    *rebuilt = NULL;
    if (!keys_are_free(content, edit, findings)) {
        edit_free(edit);
        return false;
    }
    Definition **moved = NULL;
    *rebuilt = apply_changes(content, edit, findings, &moved);
    if (edit->by_builder && findings->counts[SEVERITY_ERROR] == 0) {
        refuse_premium(content, edit, findings);
    }
    const bool good = findings->counts[SEVERITY_ERROR] == 0;
    if (good) {
        record(content, edit, moved);
    } else {
        Findings ignored = {0};
        edit_reverse(edit);
        arrfree(*rebuilt);
        Definition **restored = apply_changes(content, edit, &ignored, &moved);
        arrfree(restored);
        findings_free(&ignored);
        edit_free(edit);
    }
    arrfree(moved);
    return good;
}
