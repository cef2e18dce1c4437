// What keeps a tenant's things from guests, and guests' things from the tenant.
#pragma once

#include "workshop.h"

// These are hooks of the feature's.
const char *guard_move_objection(const Entity *actor, const Entity *item, Entity *from, Entity *to);
bool guard_may_happen(World *world, const Event *event);
void guard_happened(World *world, const Event *event);
