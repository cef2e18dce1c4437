// Rationing what reaches many people or is kept: an account can send a burst, and earns it back.
#pragma once

#include "world/world.h"

// Counts one more; or tells the character how long to wait.
bool pace_allows(World *world, const Entity *character, Pace pace);
