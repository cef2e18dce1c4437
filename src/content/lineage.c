#include "lineage.h"

typedef struct Walk {
    Decoder *decoder;
    IdTable *trees;
    Layers *layers;
    bool too_many;
} Walk;

static Layer layer_of(const Walk *walk, const Definition *definition) {
    json_t *tree = id_table_get(walk->trees, (uintptr_t)definition);
    if (!tree) {
        tree = json_loads(definition_source(definition), 0, NULL);
        id_table_put(walk->trees, (uintptr_t)definition, tree);
    }
    return (Layer){tree, definition};
}

static bool has_layer(const Layers *layers, const Definition *definition) {
    EACH (layer, *layers) {
        if (layer->from == definition) {
            return true;
        }
    }
    return false;
}

static bool push(Walk *walk, Layers *layers, Layer layer) {
    if (layers->count == LAYER_LIMIT) {
        walk->too_many = true;
        return false;
    }
    layers->at[layers->count++] = layer;
    return true;
}

// What `reference`, in the last of `path`, leads to; NULL if it is missing or would close a cycle.
static const Definition *follow(const Walk *walk, const Layers *path, const char *field, Kind kind,
                                json_t *reference) {
    Decoder *decoder = walk->decoder;
    const size_t mark = reporter_enter(&decoder->reporter, field);
    const Layer layer = {reference, layers_last(path)->from};
    const Definition *next = decode_reference(decoder, kind, &layer);
    // A trial is a copy, which shares its key with the definition that it stands for.
    if (next == decoder->definition ||
        (next && !decoder->transient && next->key == decoder->definition->key)) {
        Buffer members = {0};
        EACH (member, *path) {
            buffer_printf(&members, "%s -> ", member->from->key);
        }
        reporter_error(&decoder->reporter, "inheritance forms a cycle: %s%s", buffer_text(&members),
                       next->key);
        buffer_free(&members);
    }
    reporter_leave(&decoder->reporter, mark);
    return definition_exists(next) && !has_layer(path, next) ? next : NULL;
}

// Adds the types of the last of `path`.
static void add_types(Walk *walk, Layers *path) {
    const Layer member = *layers_last(path);
    const json_t *named = json_object_get(member.json, "type");
    const Kind kind = member.from->kind->types;
    for (size_t i = 0; kind && i < json_array_size(named) && !walk->too_many; i++) {
        const Definition *type = follow(walk, path, "type", kind, json_array_get(named, i));
        if (type && !has_layer(walk->layers, type) && push(walk, path, layer_of(walk, type))) {
            add_types(walk, path);
            push(walk, walk->layers, path->at[--path->count]);
        }
    }
}

void lineage_collect(Decoder *decoder, json_t *source, IdTable *trees, Layers *layers) {
    Walk walk = {.decoder = decoder, .trees = trees, .layers = layers};
    Layers chain = {{{source, decoder->definition}}, 1};
    for (json_t *extends = NULL;
         json_is_string(extends = json_object_get(layers_last(&chain)->json, "extends"));) {
        const Definition *parent =
            follow(&walk, &chain, "extends", decoder->definition->kind, extends);
        if (!parent || !push(&walk, &chain, layer_of(&walk, parent))) {
            break;
        }
    }
    layers->count = 0;
    for (size_t i = chain.count; i-- > 0;) {
        Layers path = {{chain.at[i]}, 1};
        add_types(&walk, &path);
    }
    for (size_t i = chain.count; i-- > 0;) {
        push(&walk, layers, chain.at[i]);
    }
    if (walk.too_many) {
        reporter_error(&decoder->reporter, "inherits from more than the limit of %d others",
                       LAYER_LIMIT - 1);
        *layers = (Layers){{chain.at[0]}, 1};
    }
}

void lineage_of(Content *content, const Definition *definition, json_t *source, IdTable *trees,
                Layers *layers) {
    Decoder decoder = {.content = content, .definition = definition};
    lineage_collect(&decoder, source, trees, layers);
    decoder_free(&decoder);
}

void lineage_release(IdTable *trees) {
    EACH_OF (tree, trees->entries, id_table_count(trees)) {
        json_decref(tree->value);
    }
    id_table_free(trees);
}
