// Saving players' property from an instance that is about to be destroyed.
#pragma once

#include "world/world.h"

// Moves players' items, and money, out of a room and its mobiles and into `outside`. If `sealed`,
// all money is left, and so is any item that was made in a draft. Returns whether anything moved.
bool salvage_room(World *world, Entity *room, Entity *outside, bool sealed);
