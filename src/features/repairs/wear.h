// The condition of gear and tools. It falls with use and is won back by repair; nothing is ever
// destroyed by it.
#pragma once

#include "commands/command.h"
#include "features/crafting/recipe.h"

typedef struct Repair {
    const Definition *skill;
    Ingredients materials;
    const Formula *restores;
} Repair;

typedef struct Wear {
    const Formula *per_use;
    const Formula *usable;
    LIST(Repair) repairs;
    Products parts;
    int32_t salvage;
} Wear;

enum { AS_NEW = 100 };

extern Extension wear_extension;

static inline const Wear *item_wear(const Definition *item) {
    return extension_in(item->data, &wear_extension);
}

// Returns an item's condition, from 0 to AS_NEW.
int32_t wear_condition(const Entity *item);

// Adds to an item's condition; less than 0 takes from it.
void wear_change(World *world, Entity *item, double points);

// salvage.c. Returns an array, for the caller to free, of what one such item comes apart into.
const Definition **salvage_parts(const Definition *item, int32_t condition);

extern const Command command_repair, command_salvage;
