#include "build.h"

#include "content/item.h"
#include "content/recipe.h"
#include "kinds/shapes.h"
#include "lineage.h"

#include <stdlib.h>
#include <string.h>

static void *decode_kind(Decoder *decoder, Kind kind, const Givens *layers) {
    const Shape *shape = kind_info(kind)->shape;
    void *data = arena_allocate(decoder->arena, shape->size);
    decoder->layers = layers;
    decode_record(decoder, shape, layers, data);
    if (kind == KIND_ITEM || kind == KIND_MOBILE) {
        thing_finish(data, decoder->arena);
    }
    if (kind == KIND_ITEM) {
        item_finish(data);
    } else if (kind == KIND_ROOM) {
        room_finish(data);
    }
    return data;
}

void build_defaults(Content *content) {
    const Givens none = {.count = 0};
    for (Kind kind = KIND_FIRST; kind < KIND_COUNT; kind++) {
        Variables variables = {{0}};
        Decoder decoder = {.content = content, .arena = &content->arena, .variables = &variables};
        content->defaults[kind] = decode_kind(&decoder, kind, &none);
        reporter_free(&decoder.reporter);
    }
}

// `type_count` is that of the definition's own kind of type.
static void note_ancestors(Definition *definition, const Givens *layers, size_t type_count) {
    definition->depth = (uint32_t)layers->count - 1;
    EACH (layer, *layers) {
        if (kind_is_type(layer->from->kind)) {
            if (!definition->types.at) {
                definition->types.count = type_count / 64 + 1;
                definition->types.at =
                    arena_allocate(&definition->arena, definition->types.count * sizeof(uint64_t));
            }
            const uint32_t bit = layer->from->number;
            definition->types.at[bit / 64] |= UINT64_C(1) << bit % 64;
        } else if (layer->from != definition && !definition_is(layer->from, definition)) {
            definition->parent = layer->from;
        }
    }
}

static void build_definition(Content *content, Definition *definition, IdTable *trees,
                             Findings *findings) {
    Variables variables = {{0}};
    Decoder decoder = {.content = content,
                       .definition = definition,
                       .arena = &definition->arena,
                       .reporter = reporter_for(findings, definition),
                       .variables = &variables};
    json_t *source = json_loads(definition_source(definition), 0, NULL);
    if (json_is_object(source)) {
        Givens layers;
        lineage_collect(&decoder, source, trees, &layers);
        note_ancestors(definition, &layers,
                       arrlenu(content->existing[kind_info(definition->kind)->types]));
        definition->data = decode_kind(&decoder, definition->kind, &layers);
    } else {
        reporter_error(&decoder.reporter, "what is stored for it is not a JSON object");
    }
    json_decref(source);
    reporter_free(&decoder.reporter);
}

static int compare_places(const void *one, const void *other) {
    const Definition *a = *(const Definition *const *)one;
    const Definition *b = *(const Definition *const *)other;
    if (a->area == b->area && a->revision.position != b->revision.position) {
        return a->revision.position < b->revision.position ? -1 : 1;
    }
    return definition_compare(a, b);
}

// Forgets all that was worked out for a kind, and lists those of it that exist.
static void reset_kind(Content *content, Kind kind) {
    const Table *table = &content->definitions[kind];
    ARRAY_CLEAR(content->existing[kind]);
    EACH_OF (entry, table->entries, table_count(table)) {
        Definition *definition = entry->value;
        arena_free(&definition->arena);
        definition->data = content->defaults[kind];
        definition->parent = NULL;
        definition->types.at = NULL;
        definition->types.count = 0;
        if (definition_exists(definition)) {
            definition->number = (uint32_t)arrlenu(content->existing[kind]);
            arrput(content->existing[kind], definition);
        }
    }
    ARRAY_SORT(content->existing[kind], compare_places);
}

static int compare_verbs(const void *one, const void *other) {
    const Verb *a = one;
    const Verb *b = other;
    const int order = strcmp(a->word, b->word);
    if (order != 0 || a == b) {
        return order;
    }
    return a->skill && b->skill ? definition_compare(b->skill, a->skill) : a->skill ? -1 : 1;
}

static void list_verbs(Content *content) {
    Table seen = {0};
    ARRAY_CLEAR(content->verbs);
    EACH_IN (item, content->existing[KIND_ITEM]) {
        EACH (action, as_item(*item)->actions) {
            if (!table_get(&seen, action->key)) {
                table_put(&seen, action->key, content);
                arrput(content->verbs, ((Verb){action->key, NULL}));
            }
        }
    }
    EACH_IN (skill, content->existing[KIND_SKILL]) {
        if (*as_skill(*skill)->verb) {
            arrput(content->verbs, ((Verb){as_skill(*skill)->verb, *skill}));
        }
    }
    table_free(&seen);
    ARRAY_SORT(content->verbs, compare_verbs);
}

static void choose_rules(Content *content, Findings *findings) {
    const Definition *rules = content_slot(content, KIND_RULES, "game");
    content->rules = rules->data;
    EACH_IN (other, content->existing[KIND_RULES]) {
        if (*other != rules) {
            findings_report(findings, SEVERITY_ERROR, *other, "",
                            "the only rules are the game-wide ones with the id 'game'");
        }
    }
}

void build_content(Content *content, Findings *findings) {
    for (Kind kind = KIND_FIRST; kind < KIND_COUNT; kind++) {
        reset_kind(content, kind);
    }
    IdTable trees = {0};
    for (Kind kind = KIND_FIRST; kind < KIND_COUNT; kind++) {
        EACH_IN (each, content->existing[kind]) {
            build_definition(content, content_slot(content, kind, (*each)->key), &trees, findings);
        }
        if (kind == KIND_CURRENCY) {
            currencies_finish(content, findings);
        }
    }
    EACH_OF (tree, trees.entries, id_table_count(&trees)) {
        json_decref(tree->value);
    }
    id_table_free(&trees);
    list_verbs(content);
    cookbook_fill(&content->cookbook, content->existing[KIND_RECIPE]);
    choose_rules(content, findings);
    content->built = true;

    // The checks may assume that references hold and required fields are there.
    if (findings->counts[SEVERITY_ERROR] == 0) {
        EACH_IN (check, content->checks) {
            (*check)(content, findings);
        }
    }
}
