// Turns sources into structs, and is where inheritance happens.
//
// A definition is decoded from its layers: the sources of its types, of those that it extends and
// of itself, from the farthest to the nearest. Each field gathers what the layers give for it, and
// its value type decides whether the last of those wins or they merge.
#pragma once

#include "content/field.h"
#include "content/values/attribute.h"
#include "content/values/money.h"
#include "reporter.h"

enum { LAYER_LIMIT = 48 };

// What one layer gives: its whole source, or one value in that.
typedef struct Layer {
    json_t *json;
    const Definition *from; // references are read in its area, and mistakes are its own
} Layer;

typedef struct Layers {
    Layer at[LAYER_LIMIT];
    size_t count;
} Layers;

// Returns the layer that wins, or NULL if there is none.
static inline const Layer *layers_last(const Layers *layers) {
    return layers->count > 0 ? &layers->at[layers->count - 1] : NULL;
}

typedef struct Decoder {
    Content *content;
    const Definition *definition; // NULL for defaults and settings
    Arena *arena;
    Reporter reporter;
    const Layers *layers;
    uint64_t reads;      // the variables open to a formula here
    bool no_dice;        // whether a formula here must do without dice
    uint64_t defined;    // those that the definition's own fields have given values
    Variables variables; // and those values
    const Attributes *attributes;
    Definition **uses; // an array of all that it has referred to
    bool transient;    // if so, `find` and `context` are those of content_decode_transient
    RoomFinder *find;
    void *context;
} Decoder;

void decoder_free(Decoder *decoder);
void decode_record(Decoder *decoder, const Shape *shape, const Layers *layers, void *out);

// Fills `members` with what objects give for one key, since the last null.
void decode_gather(const Layers *objects, const char *key, Layers *members);

// Likewise, what records give for one field.
void decode_gather_field(const Shape *shape, const Field *field, const Layers *records,
                         Layers *members);

// Whether the layers of a set, taken together, have a word in it.
bool decode_has_member(const Layers *layers, const char *word);

// Appends the id that a number or a string spells, in lower case; for any other value, nothing.
void decode_add_id(const json_t *value, Buffer *out);

// Reports a mistake in what was given, unless it was inherited and so is reported elsewhere.
void decode_report(Decoder *decoder, const Layer *layer, Severity severity, const char *format, ...)
    PRINTF_LIKE(4);

// None of these returns NULL; each reports what is wrong and carries on with a harmless value.
const char *decode_styled(Decoder *decoder, const Layer *layer);
const Definition *decode_reference(Decoder *decoder, Kind kind, const Layer *layer);
const Formula *decode_formula(Decoder *decoder, const Layer *layer, const Formula *inherited);
const Money *decode_money(Decoder *decoder, const Layer *layer);

// Gives values to the attributes that "declares" has already listed.
void decode_attributes(Decoder *decoder, const Layers *layers, Attributes *attributes);
