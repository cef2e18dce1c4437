// A number attribute becomes one formula, in which `inherited` is the formula of the layer before.
// That formula reads the other attributes' final values, so overriding one moves all that use it.
#include "content/values/attribute.h"

#include "base/nearest.h"
#include "base/text.h"
#include "content/decode.h"

#include <string.h>

const Attribute *attributes_find(const Attributes *attributes, const char *name) {
    EACH (attribute, *attributes) {
        if (text_equal(attribute->key, name)) {
            return attribute;
        }
    }
    return NULL;
}

void attributes_evaluate(const Attributes *attributes, const json_t *own, Variables *variables) {
    EACH (place, *attributes) {
        const Attribute *attribute = &attributes->at[place->sequence];
        const json_t *stated = json_object_get(own, attribute->key);
        double value = 0;
        if (json_is_number(stated) || json_is_boolean(stated)) {
            value = json_is_true(stated) ? 1 : json_number_value(stated);
        } else if (attribute->type == ATTRIBUTE_NUMBER || attribute->type == ATTRIBUTE_FLAG) {
            value = formula_exact(attribute->formula, variables->values, NULL);
        }
        variables->values[VARIABLE_COUNT + place->sequence] = value;
    }
}

static void apply_reference(Decoder *decoder, Attribute *attribute, const Layer *layer) {
    const Kind kind = kind_named(attribute->refers);
    Buffer id = {0};
    decode_add_id(layer->json, &id);
    const Layer reference = {json_string(buffer_text(&id)), layer->from};
    attribute->reference = kind ? decode_reference(decoder, kind, &reference) : NULL;
    json_decref(reference.json);
    buffer_free(&id);
}

// Lays one layer's value over what the attribute has so far.
static void apply(Decoder *decoder, Attribute *attribute, const Layer *layer) {
    const json_t *json = layer->json;
    const AttributeType type = attribute->type;
    const bool arithmetic = json_is_string(json) || json_is_number(json);
    const uint64_t reads = decoder->reads;
    decoder->reads = decoder->defined | READS_ATTRIBUTES;
    if ((type == ATTRIBUTE_NUMBER && arithmetic) ||
        (type == ATTRIBUTE_FLAG && json_is_boolean(json))) {
        decoder->no_dice = true;
        const Formula *formula = decode_formula(decoder, layer, attribute->formula);
        decoder->no_dice = false;
        attribute->formula =
            json_is_string(json) ? formula_rounded(decoder->arena, formula) : formula;
    } else if (type == ATTRIBUTE_FORMULA && arithmetic) {
        decoder->reads |= READS_ACTOR;
        attribute->formula = decode_formula(decoder, layer, attribute->formula);
    } else if ((type == ATTRIBUTE_TEXT || type == ATTRIBUTE_LIST) && json_is_string(json)) {
        attribute->text = decode_styled(decoder, layer);
    } else if (type == ATTRIBUTE_MONEY && json_is_string(json)) {
        attribute->money = decode_money(decoder, layer);
    } else if (type == ATTRIBUTE_REFERENCE && (json_is_string(json) || json_is_integer(json))) {
        apply_reference(decoder, attribute, layer);
    } else {
        static const char *const wanted[] = {"a number or a formula",
                                             "text",
                                             "true or false",
                                             "a formula",
                                             "an id",
                                             "money",
                                             "a list"};
        decode_report(decoder, layer, SEVERITY_ERROR, "expected %s, as it is declared",
                      wanted[type]);
    }
    decoder->reads = reads;
}

static void apply_layers(Decoder *decoder, Attribute *attribute, const Layers *layers) {
    Layers declares;
    Layers declarations;
    Layers values;
    decode_gather(decoder->layers, "declares", &declares);
    decode_gather(&declares, attribute->key, &declarations);
    decode_gather(&declarations, "default", &values);

    const size_t mark = reporter_enter(&decoder->reporter, attribute->key);
    const Layer *declared = layers_last(&declarations);
    if (strcmp(attribute->key, "inherited") == 0) {
        decode_report(decoder, declared, SEVERITY_ERROR, "formulas already use this name");
    }
    if (!kind_named(attribute->refers)) {
        decode_report(decoder, declared, SEVERITY_ERROR, "'%s' is not a kind of definition",
                      attribute->refers);
    }
    attribute->formula = formula_constant(decoder->arena, 0);
    attribute->text = "";
    if (values.count > 0) {
        apply(decoder, attribute, layers_last(&values));
    }
    decode_gather(layers, attribute->key, &values);
    EACH (value, values) {
        apply(decoder, attribute, value);
    }
    reporter_leave(&decoder->reporter, mark);
}

static void report_undeclared(Decoder *decoder, const Layer *layer, const Attributes *attributes) {
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(layer->json, name, value) {
        if (!attributes_find(attributes, name)) {
            Nearest nearest = {.wanted = name};
            EACH (attribute, *attributes) {
                nearest_offer(&nearest, attribute->key);
            }
            decode_report(decoder, layer, SEVERITY_ERROR, "none of its types declares '%s'%s", name,
                          nearest_hint(&nearest));
        }
    }
}

// A depth-first walk that puts each attribute after those that it reads.
typedef struct Ordering {
    Decoder *decoder;
    Attributes *attributes;
    bool placed[ATTRIBUTE_LIMIT];
    size_t placed_count;
    size_t path[ATTRIBUTE_LIMIT];
    size_t depth;
} Ordering;

static bool closes_cycle(Ordering *ordering, size_t index) {
    Buffer members = {0};
    for (size_t i = 0; i < ordering->depth; i++) {
        if (members.length > 0 || ordering->path[i] == index) {
            buffer_printf(&members, "%s -> ", ordering->attributes->at[ordering->path[i]].key);
        }
    }
    const bool cycle = members.length > 0;
    if (cycle) {
        reporter_error(&ordering->decoder->reporter, "the formulas form a cycle: %s%s",
                       members.bytes, ordering->attributes->at[index].key);
    }
    buffer_free(&members);
    return cycle;
}

static void place(Ordering *ordering, size_t index) {
    if (ordering->placed[index] || closes_cycle(ordering, index)) {
        return;
    }
    const Attribute *attribute = &ordering->attributes->at[index];
    ordering->path[ordering->depth++] = index;
    for (size_t other = 0; other < ordering->attributes->count; other++) {
        if (formula_reads(attribute->formula, VARIABLE_COUNT + other)) {
            place(ordering, other);
        }
    }
    ordering->depth--;
    ordering->placed[index] = true;
    ordering->attributes->at[ordering->placed_count++].sequence = index;
}

void decode_attributes(Decoder *decoder, const Layers *layers, Attributes *attributes) {
    if (attributes->count > ATTRIBUTE_LIMIT) {
        reporter_error(&decoder->reporter, "has more than the limit of %d", ATTRIBUTE_LIMIT);
        attributes->count = ATTRIBUTE_LIMIT;
    }
    decoder->attributes = attributes;
    EACH (layer, *layers) {
        report_undeclared(decoder, layer, attributes);
    }
    EACH (attribute, *attributes) {
        apply_layers(decoder, attribute, layers);
    }
    Ordering ordering = {.decoder = decoder, .attributes = attributes};
    for (size_t i = 0; i < attributes->count; i++) {
        place(&ordering, i);
    }
    attributes_evaluate(attributes, NULL, &decoder->variables);
    for (size_t i = 0; i < attributes->count; i++) {
        attributes->at[i].number = decoder->variables.values[VARIABLE_COUNT + i];
    }
}
