// A room's name and description, from a theme.
#pragma once

#include "features/dungeons/fields.h"

typedef struct Prose {
    const Theme *theme;
    SceneKind scene;
    const char *ways; // what `<ways>` stands for: "north and east"
    // Neighbours differ in this, and each takes from its own half of a list, so they never read
    // alike.
    bool odd;
    Random random;
    Buffer *translated; // if set, it gets the same in the language that is being written
} Prose;

// Each appends markup. No word is twice in a name.
void prose_add_name(Prose prose, Buffer *out);
void prose_add_description(Prose prose, Buffer *out);
