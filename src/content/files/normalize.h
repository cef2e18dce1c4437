// Checks JSON as someone wrote it against a field table, and gives it one stable form: fields in
// the table's order, whole numbers without a fraction, references and keys in lower case, text in
// one string. This needs no other definition, so what a reference means is left to decoding.
#pragma once

#include "content/field.h"
#include "content/reporter.h"

// A new reference. Whatever is reported as wrong is left out; NULL if that is all of it.
json_t *normalize_record(Reporter *reporter, const Shape *shape, json_t *written);

// One value of a field that is not a record or a set. A new reference, or NULL once reported.
json_t *normalize_scalar(Reporter *reporter, const Field *field, json_t *written);

// Reports "expected WHAT, not a list" and returns NULL.
json_t *normalize_expected(Reporter *reporter, const char *what, const json_t *written);

// A source, for the caller to free, from what has been normalized.
char *normalize_dump(const json_t *normal);
