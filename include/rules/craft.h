// Making things; docs/crafting.md gives the rules.
#pragma once

#include "world/world.h"

// One word of what a crafter typed.
typedef struct Mention {
    char *word;
    size_t count;
    Entity **candidates; // an array of the carried items that it could mean, likeliest first
    bool fits_station;   // it could instead mean a station in the room
} Mention;

// Tries to make something of exactly the things in the array `mentions`, whose counts add up to no
// more than RECIPE_ITEM_LIMIT.
void craft_attempt(World *world, Entity *crafter, const Definition *craft, const Mention *mentions);

// Whether an item is a station for any recipe of a craft.
bool craft_uses_station(const World *world, const Definition *craft, const Entity *item);
