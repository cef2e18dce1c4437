// What becomes of a map from Tiled: an area of its own, or a floor in one that there is.
#pragma once

#include "content/content.h"
#include "import/title.h"

// Appends an area file with an ordinary room for each tile, and returns how many there are.
size_t tiled_to_area(Content *content, json_t *map, const Title *title, int64_t seed, Buffer *out);

// Puts the map in an area file's tree in place of any of that id; and, unless a dungeon there has
// it for a floor, adds one that does. Returns that dungeon's id, which is the tree's own; or NULL
// if the id is another dungeon's.
const char *tiled_join_area(json_t *area, json_t *map, const Title *title);
