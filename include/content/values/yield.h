// What each definition brings into the world.
#pragma once

#include "content/definition.h"

typedef void YieldVisitor(const Definition *yielded, void *context);

// Calls `visit` with all that a definition's FIELD_YIELDS fields name: a room's spawns, a mobile's
// loot, what an action gives. The members of a type that a pool names are left out.
void definition_each_yield(const Definition *definition, YieldVisitor *visit, void *context);

bool definition_yields(const Definition *definition, const Definition *thing);
