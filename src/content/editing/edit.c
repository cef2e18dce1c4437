#include "content/editing/edit.h"

#include "content/build.h"
#include "content/values/premium.h"

static char *keep(Edit *edit, const char *text) {
    return text ? arena_copy_text(&edit->arena, text) : NULL;
}

Edit edit_begin(const char *author, const char *summary) {
    Edit edit = {0};
    edit.author = keep(&edit, author);
    edit.summary = keep(&edit, summary);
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

static Change *change_of(const Edit *edit, const Definition *definition) {
    const size_t *place = id_table_get(&edit->places, (uintptr_t)definition);
    return place ? &edit->changes[*place] : NULL;
}

const Change *edit_change(const Edit *edit, const Definition *definition) {
    return change_of(edit, definition);
}

const char *edit_source(const Edit *edit, const Definition *definition) {
    const Change *change = change_of(edit, definition);
    return change ? change->after : definition_source(definition);
}

void edit_add(Edit *edit, Change change) {
    size_t *place = arena_allocate(&edit->arena, sizeof *place);
    *place = arrlenu(edit->changes);
    id_table_put(&edit->places, (uintptr_t)change.definition, place);
    arrput(edit->changes,
           ((Change){change.definition, keep(edit, change.before), keep(edit, change.after),
                     change.position, keep(edit, change.old_key), keep(edit, change.new_key)}));
}

void edit_put(Edit *edit, const Content *content, Definition *definition, const char *source) {
    Change *change = change_of(edit, definition);
    if (change) {
        change->after = keep(edit, source);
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
static void exchange_pair(Content *content, Definition *one, Definition *other, bool whole_area) {
    const Definition was = *one;
    Definition *const sides[] = {one, other};
    const Definition *const keys[] = {other, &was};
    for (size_t side = 0; side < COUNT_OF(sides); side++) {
        Definition *definition = sides[side];
        const Definition key = *keys[side];
        definition->key = key.key;
        definition->id = key.id;
        if (!whole_area) {
            definition->area = key.area;
        }
        definition->revision.base = key.revision.base;
        definition->revision.file = key.revision.file;
        definition->conflict = key.conflict;
        table_put(&content->kinds[definition->kind->number].by_key, definition->key, definition);
    }
}

static void exchange_area(Content *content, Definition *area, Definition *other,
                          Definition ***moved) {
    const KeySwap swap = {KIND_AREA, area->key, other->key};
    Buffer key = {0};
    EACH_KIND_IN_AREA (kind) {
        const Table *table = &content->kinds[kind->number].by_key;
        // Each of either area gets its counterpart, and then those of the one are all the pairs.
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
            exchange_pair(content, *member, counterpart, true);
            arrput(*moved, *member);
            arrput(*moved, counterpart);
        }
        arrfree(members);
    }
    buffer_free(&key);
}

// Doing it twice undoes it. `moved` gains all whose keys have changed.
static void exchange_keys(Content *content, Definition *definition, const char *key,
                          Definition ***moved) {
    Definition *other = content_slot(content, definition->kind, key);
    if (definition->kind == KIND_AREA) {
        exchange_area(content, definition, other, moved);
    }
    exchange_pair(content, definition, other, definition->kind == KIND_AREA);
    arrput(*moved, definition);
    arrput(*moved, other);
}

static Definition **carry_out(Content *content, const Edit *edit, Findings *findings,
                              Definition ***moved) {
    Rebuild rebuild = rebuild_begin(content);
    EACH_IN (change, edit->changes) {
        Definition *definition = change->definition;
        rebuild_withdraw(&rebuild, definition);
        if (change->new_key) {
            exchange_keys(content, definition, change->new_key, moved);
            rebuild.everything = rebuild.everything || definition->kind == KIND_AREA;
        }
        if (!definition_exists(definition)) {
            definition->revision.position = change->position;
        }
        free(definition->revision.source);
        definition->revision.source = memory_copy_text(change->after);
        rebuild_restore(&rebuild, definition, !change->before || !change->after || change->new_key);
    }
    return rebuild_finish(&rebuild, findings);
}

// A stored rename may be undone after the definition has had yet another name.
static bool keys_are_free(Content *content, Edit *edit, Findings *findings) {
    EACH_IN (change, edit->changes) {
        const Definition *slot =
            change->new_key ? content_slot(content, change->definition->kind, change->new_key)
                            : NULL;
        if (definition_exists(slot)) {
            findings_report(findings, SEVERITY_ERROR, slot, "", "has that id now");
            return false;
        }
        change->old_key = slot ? keep(edit, change->definition->key) : NULL;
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
    Definition **moved = NULL;
    const bool possible = keys_are_free(content, edit, findings);
    *rebuilt = possible ? carry_out(content, edit, findings, &moved) : NULL;
    if (edit->by_builder && findings->counts[SEVERITY_ERROR] == 0) {
        refuse_premium(content, edit, findings);
    }
    const bool good = findings->counts[SEVERITY_ERROR] == 0;
    if (good) {
        record(content, edit, moved);
    } else if (possible) {
        Findings ignored = {0};
        edit_reverse(edit);
        arrfree(*rebuilt);
        Definition **restored = carry_out(content, edit, &ignored, &moved);
        arrfree(restored);
        findings_free(&ignored);
    }
    if (!good) {
        edit_free(edit);
    }
    arrfree(moved);
    return good;
}
