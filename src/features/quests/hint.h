// Hints on where quests are to be had. A character is told of a room only if they have been in it;
// of other quests, they are told only the areas.
#pragma once

#include "world/entity.h"

// Appends "the smith", and " (The Smithy)" if they know a room that spawns that mobile.
void quest_hint_add_person(const World *world, const Entity *character, const Definition *mobile,
                           Buffer *out);

// Appends a line for each open quest whose giver is in a room that they know or in the area where
// they are, and one for all the others; or one to say that there are none. The last says when there
// will be more.
void quest_hints_add(const World *world, const Entity *character, Buffer *out);
