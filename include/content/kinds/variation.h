// How the items of one spawn, ware or product differ from their definition.
#pragma once

#include "content/content.h"
#include "content/field.h"
#include "content/values/variable.h"

typedef struct OwnAttribute {
    const char *key;
    const char *value; // as it would be typed
} OwnAttribute;

typedef struct Variation {
    int32_t effectiveness; // 0 for the usual
    LIST(OwnAttribute) attributes;
} Variation;

extern const Shape own_attribute_shape;

// The rows for a struct that has a `variation`.
// clang-format off
#define VARIATION_FIELDS(Struct) \
    {"effectiveness", offsetof(Struct, variation.effectiveness), VALUE_INTEGER, \
     .most = EFFECTIVENESS_LIMIT, .help = "If not 0, the effectiveness that these items have."}, \
    {"attributes", offsetof(Struct, variation.attributes), VALUE_RECORD, FIELD_MAP, \
     .shape = &own_attribute_shape, .help = "Attributes of their own, if their type is `mutable`."}
// clang-format on

// An attribute's value for one item: a reference, or else new JSON.
typedef struct OwnValue {
    const char *name;
    json_t *json;
    const Definition *reference;
} OwnValue;

// Reads a value for an item of that definition. An id is read in `area`.
bool variation_parse(const Content *content, const Definition *item, const Definition *area,
                     OwnAttribute typed, OwnValue *value, Error *error);

// Reports what an item cannot be given, as a mistake in a field of `user`.
void variation_check(const Content *content, const Definition *user, const char *field,
                     const Definition *item, const Variation *variation, Findings *findings);
