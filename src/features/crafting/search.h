// Finds the recipe that a crafter's words mean.
#pragma once

#include "match.h"

typedef struct Found {
    const Definition *recipe; // NULL if none was
    Match match;
} Found;

// The most specific recipe of the craft that uses exactly these things, and of those the first by
// area and id. Failing that, the recipe known to the crafter that has them all and lacks least.
Found search_recipes(World *world, const Entity *crafter, const Definition *craft,
                     const Mention *mentions);
