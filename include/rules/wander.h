// Mobiles that walk about by themselves: within their area, and through open exits.
#pragma once

#include "world/world.h"

// Sets a mobile wandering, if it does and is not already, after the steps that it would have taken
// in the time `missed`.
void wander_start(World *world, Entity *mobile, Milliseconds missed);
