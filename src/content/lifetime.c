// Making and freeing a Content.
#include "build.h"
#include "content/editing/edit.h"
#include "content/languages/languages.h"

Content *content_new(void) {
    Content *content = memory_allocate(sizeof *content);
    build_defaults(content);
    content->rules = content->kinds[KIND_RULES->number].defaults;
    Definition *corpse = content_slot(content, KIND_ITEM, "corpse");
    corpse->built_in = "{\"name\":\"the corpse\",\"keywords\":[\"corpse\",\"body\"],"
                       "\"flags\":[\"fixed\"],\"collections\":{\"contents\":{}}}";
    content->corpse = corpse;
    return content;
}

void content_free(Content *content) {
    content_committed(content);
    EACH_IN (verb, content->verbs) {
        free(verb->word);
    }
    EACH_KIND (kind) {
        Table *table = &content->kinds[kind->number].by_key;
        EACH_OF (entry, table->entries, table_count(table)) {
            Definition *definition = entry->value;
            arena_free(&definition->arena);
            free(definition->revision.source);
            arrfree(definition->uses);
            arrfree(definition->users);
        }
        table_free(table);
        if (kind->index) {
            kind->index->free(content->kinds[kind->number].index);
        }
        arrfree(content->kinds[kind->number].existing);
        arrfree(content->kinds[kind->number].checks);
    }
    EACH_OF (entry, content->files.entries, table_count(&content->files)) {
        free(((SourceFile *)entry->value)->path);
    }
    table_free(&content->files);
    languages_free(content);
    arrfree(content->checks);
    arrfree(content->verbs);
    arrfree(content->currencies);
    id_table_free(&content->default_formulas);
    arena_free(&content->arena);
    free(content);
}

void content_committed(Content *content) {
    edits_free(content->pending_edits);
    content->pending_edits = NULL;
    arrfree(content->key_swaps);
    EACH_IN (definition, content->changed) {
        (*definition)->changed = false;
    }
    arrfree(content->changed);
    content->files_changed = false;
}
