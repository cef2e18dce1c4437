// The reference page of fields, written from the field tables.
#pragma once

#include "content/field.h"

// Appends a Markdown table of a shape's fields.
void reference_add_shape(Buffer *out, const Shape *shape);

// Appends a section for each kind of definition, and for each record that they hold.
void reference_add_kinds(Buffer *out);

// Appends a line of plain text on one field.
void reference_add_field(Buffer *out, const Field *field);

// A new reference to the JSON Schema of a file.
json_t *reference_schema(void);
