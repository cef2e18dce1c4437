#include "lineage.h"

typedef struct Walk {
    Decoder *decoder;
    IdTable *trees;
    Givens *layers;
    bool too_many;
} Walk;

static Given layer_of(const Walk *walk, const Definition *definition) {
    json_t *tree = id_table_get(walk->trees, (uintptr_t)definition);
    if (!tree) {
        tree = json_loads(definition_source(definition), 0, NULL);
        id_table_put(walk->trees, (uintptr_t)definition, tree);
    }
    return (Given){tree, definition};
}

static bool holds(const Givens *givens, const Definition *definition) {
    EACH (given, *givens) {
        if (given->from == definition) {
            return true;
        }
    }
    return false;
}

static bool push(Walk *walk, Givens *givens, Given given) {
    if (givens->count == LAYER_LIMIT) {
        walk->too_many = true;
        return false;
    }
    givens->at[givens->count++] = given;
    return true;
}

// What `reference`, in the last of `path`, leads to; NULL if it is missing or would close a cycle.
static const Definition *follow(const Walk *walk, const Givens *path, const char *field, Kind kind,
                                json_t *reference) {
    Decoder *decoder = walk->decoder;
    const size_t mark = reporter_enter(&decoder->reporter, field);
    const Given given = {reference, path->at[path->count - 1].from};
    const Definition *next = decode_reference(decoder, kind, &given);
    if (next == decoder->definition) {
        Buffer members = {0};
        EACH (member, *path) {
            buffer_printf(&members, "%s -> ", member->from->key);
        }
        reporter_error(&decoder->reporter, "inheritance forms a cycle: %s%s", buffer_text(&members),
                       next->key);
        buffer_free(&members);
    }
    reporter_leave(&decoder->reporter, mark);
    return definition_exists(next) && !holds(path, next) ? next : NULL;
}

// Adds the types of the last of `path`.
static void add_types(Walk *walk, Givens *path) {
    const Given member = path->at[path->count - 1];
    const json_t *named = json_object_get(member.json, "type");
    const Kind kind = member.from->kind->types;
    for (size_t i = 0; kind && i < json_array_size(named) && !walk->too_many; i++) {
        const Definition *type = follow(walk, path, "type", kind, json_array_get(named, i));
        if (type && !holds(walk->layers, type) && push(walk, path, layer_of(walk, type))) {
            add_types(walk, path);
            push(walk, walk->layers, path->at[--path->count]);
        }
    }
}

void lineage_collect(Decoder *decoder, json_t *source, IdTable *trees, Givens *layers) {
    Walk walk = {.decoder = decoder, .trees = trees, .layers = layers};
    Givens chain = {{{source, decoder->definition}}, 1};
    for (json_t *extends = NULL;
         json_is_string(extends = json_object_get(chain.at[chain.count - 1].json, "extends"));) {
        const Definition *parent =
            follow(&walk, &chain, "extends", decoder->definition->kind, extends);
        if (!parent || !push(&walk, &chain, layer_of(&walk, parent))) {
            break;
        }
    }
    layers->count = 0;
    for (size_t i = chain.count; i-- > 0;) {
        Givens path = {{chain.at[i]}, 1};
        add_types(&walk, &path);
    }
    for (size_t i = chain.count; i-- > 0;) {
        push(&walk, layers, chain.at[i]);
    }
    if (walk.too_many) {
        reporter_error(&decoder->reporter, "inherits from more than the limit of %d others",
                       LAYER_LIMIT - 1);
        *layers = (Givens){{chain.at[0]}, 1};
    }
}

void lineage_of(Content *content, const Definition *definition, json_t *source, IdTable *trees,
                Givens *layers) {
    Findings ignored = {0};
    Decoder decoder = {.content = content,
                       .definition = definition,
                       .reporter = reporter_for(&ignored, definition)};
    lineage_collect(&decoder, source, trees, layers);
    arrfree(decoder.uses);
    reporter_free(&decoder.reporter);
    findings_free(&ignored);
}

void lineage_release(IdTable *trees) {
    EACH_OF (tree, trees->entries, id_table_count(trees)) {
        json_decref(tree->value);
    }
    id_table_free(trees);
}
