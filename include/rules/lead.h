// Where work is to be found. A character is told of a room only if they have been in it, and of
// the rest only in which areas it lies.
#pragma once

#include "world/world.h"

// Appends "the smith", and " (The Smithy)" if they know a room that spawns that mobile.
void lead_add_person(const World *world, const Entity *character, const Definition *mobile,
                     Buffer *out);

// Appends a line for each open quest whose giver is in a room that they know or in the area where
// they are, and one for all the others; or one to say that there are none. The last says when there
// will be more.
void leads_add(const World *world, const Entity *character, Buffer *out);
