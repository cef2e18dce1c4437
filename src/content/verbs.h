// Keeping Content.verbs as items and skills come and go.
#pragma once

#include "content/content.h"

// Counts a definition's verbs in, with 1, or out again, with -1.
void verbs_count(Content *content, const Definition *definition, int sign);
