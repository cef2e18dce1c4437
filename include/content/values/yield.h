// What each definition brings into the world.
#pragma once

#include "content/definition.h"

typedef void YieldVisitor(const Definition *yielded, void *context);

// Calls `visit` with all that it yields directly and by name: a room its spawns and what it leads
// into, a mobile its loot, an action what it gives. A recipe's products, and the members of a type
// that a pool names, are left out.
void definition_each_yield(const Definition *definition, YieldVisitor *visit, void *context);

bool definition_yields(const Definition *definition, const Definition *thing);
