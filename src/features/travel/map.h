// Pictures of what a character has explored, with them in the middle.
#pragma once

#include "world/entity.h"

// As large as suits a screen, with a key to its signs.
void map_add_map(const World *world, const Entity *character, Buffer *out);

// Appends 13 lines of 29 signs, with no styles, for a client to draw in its own way. Returns
// whether they are of an instance's tiles.
bool map_add_plan(const World *world, const Entity *character, Buffer *out);

// A few lines, to go beside those that follow; see STYLE_ASIDE.
void map_add_minimap(const World *world, const Entity *character, Buffer *out);
