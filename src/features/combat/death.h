// What follows when a being's last hit point is taken.
#pragma once

#include "world/entity.h"

// A mobile is destroyed, and earns its killer's group experience. A character wakes in the start
// room. Either leaves a corpse, all in the same pass.
void death_by(World *world, Entity *victim, Entity *killer);
