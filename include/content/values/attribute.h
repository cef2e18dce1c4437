// Attributes: the fields that a builder adds, by declaring them in a type.
#pragma once

#include "content/definition.h"
#include "variable.h"

#include <jansson.h>

typedef enum AttributeType {
    ATTRIBUTE_NUMBER,
    ATTRIBUTE_TEXT,
    ATTRIBUTE_FLAG,
    ATTRIBUTE_FORMULA,
    ATTRIBUTE_REFERENCE,
    ATTRIBUTE_MONEY,
    ATTRIBUTE_LIST,
} AttributeType;

typedef struct Attribute {
    const char *key;
    AttributeType type;
    const char *refers; // the kind, for a reference
    const char *help;

    // How a number or a flag is worked out, or a formula itself; with `inherited` filled in.
    const Formula *formula;
    double number;    // a number's or a flag's flat value
    const char *text; // a text, or a list's entries with commas between them

    const Definition *reference;
    const struct Money *money;
    size_t sequence; // the attribute at this place is worked out after those at earlier places
} Attribute;

typedef LIST(Attribute) Attributes;

// Returns the attribute of that name; NULL if no type declares it.
const Attribute *attributes_find(const Attributes *attributes, const char *name);

// Works out the numbers and flags, from the variables already set and an entity's own attributes,
// which are a JSON object or NULL.
void attributes_evaluate(const Attributes *attributes, const json_t *own, Variables *variables);
