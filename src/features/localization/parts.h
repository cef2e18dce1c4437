// Templates for translators, and how much of a game has been translated into each language.
#pragma once

#include "content/files/merge.h"

// Appends the .pot file of a part: "server", "data", "staff" or an area's id.
bool translations_add_template(const Content *content, const Sources *sources, const char *part,
                               Buffer *out, Error *error);

// Returns, for each language that has any translation, each part's [translated, all]; or NULL.
json_t *translations_coverage(Content *content, const Sources *sources, Error *error);
