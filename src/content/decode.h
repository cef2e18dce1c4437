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

typedef struct Given {
    json_t *json;
    const Definition *from; // references are read in its area, and mistakes are its own
} Given;

typedef struct Givens {
    Given at[LAYER_LIMIT];
    size_t count;
} Givens;

typedef struct Decoder {
    Content *content;
    const Definition *definition; // NULL for defaults and settings, of which nothing is reported
    Arena *arena;
    Reporter reporter;
    const Givens *layers;
    uint32_t reads;       // the variables open to a formula here
    bool certain;         // whether it must do without dice
    uint32_t defined;     // those that the definition's own fields have given values
    Variables *variables; // and those values
    const Attributes *attributes;
    Definition **uses; // an array of all that it has referred to, which the caller frees
    bool improvising;  // and then these are as for content_improvise
    RoomFinder *find;
    void *context;
} Decoder;

void decode_record(Decoder *decoder, const Shape *shape, const Givens *givens, void *out);

// What objects give for one key, since the last null.
void decode_gather(const Givens *objects, const char *key, Givens *members);

// Likewise, what records give for one field.
void decode_gather_field(const Shape *shape, const Field *field, const Givens *records,
                         Givens *members);

// Reports a mistake in what was given, unless it was inherited and so is reported elsewhere.
void decode_report(Decoder *decoder, const Given *given, Severity severity, const char *format, ...)
    PRINTF_LIKE(4);

// None of these returns NULL; each reports what is wrong and carries on with a harmless value.
const char *decode_styled(Decoder *decoder, const Given *given);
const Definition *decode_reference(Decoder *decoder, Kind kind, const Given *given);
const Formula *decode_formula(Decoder *decoder, const Given *given, const Formula *inherited);
const Money *decode_money(Decoder *decoder, const Given *given);

// Gives values to the attributes that "declares" has already listed.
void decode_attributes(Decoder *decoder, const Givens *givens, Attributes *attributes);
