// Unidentified items.
//
// An item that is made in an instance goes by its look, if its definition has a disguise, until it
// comes into the hands of a character who knows its kind. One kind always has the same look.
#pragma once

#include "world/entity.h"

// Teaches a character the item's kind, and tells them. False if it was in no disguise.
bool disguise_identify(World *world, Entity *character, Entity *item);

// Identifies up to `most` kinds among all that a character carries and wears. Returns how many.
int64_t disguise_identify_held(World *world, Entity *character, int64_t most);
