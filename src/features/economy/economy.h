// What an hour at each source of money and experience is worth. docs/crafting.md gives the method.
#pragma once

#include "content/content.h"

// Returns an array, for the caller to release, by level: of objects with `source`, `kind`, `level`,
// `money` in the smallest coin, `experience` and `outlier`. With an area, it has only that one's.
json_t *economy_sources(const Content *content, const Definition *area);

// Appends a table of such an array.
void economy_add_table(const json_t *sources, Buffer *out);
