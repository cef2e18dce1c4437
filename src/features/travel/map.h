// Pictures of what a character has explored, with them in the middle.
#pragma once

#include "commands/gmcp.h"

// Appends a map as large as suits a screen, with a key to its signs.
void map_add_map(World *world, const Entity *character, Buffer *out);

// Sends 13 lines of 29 signs, and the rooms that they stand for.
extern const GmcpPackage map_package;

// Appends a few lines to go beside a room's description, if the viewer wants them; see STYLE_ASIDE.
void map_add_minimap(const World *world, const Entity *viewer, bool brief, Buffer *out);
