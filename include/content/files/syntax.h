// Saying why a text is not JSON, in terms of the slips that people make.
#pragma once

#include "base/buffer.h"

#include <jansson.h>

// Returns what to add to the parser's own words, beginning "; ", or else "". `text` is what it
// read.
const char *syntax_advice(const Buffer *text, const json_error_t *error);
