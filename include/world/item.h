// What one item has of its own, and when two are alike.
#pragma once

#include "content/item.h"
#include "world/world.h"

int32_t item_effectiveness(const Entity *item);
void item_set_effectiveness(World *world, Entity *item, int32_t effectiveness);
void item_set_owner(World *world, Entity *item, const char *owner);

// Gives a mutable item a number, flag or text of its own, from what someone typed.
bool item_set_attribute(World *world, Entity *item, const char *name, const char *typed,
                        Error *error);

// Sets the variables that come from an item: E, weight and its attributes.
void item_variables(const Entity *item, Variables *variables);

// Items alike in definition, effectiveness, owner and own attributes.
typedef struct Stack {
    Entity *first;
    size_t count;
    size_t place; // of the first, in what was given
} Stack;

// Groups an array of items, in order of first appearance. The caller frees the array returned.
Stack *item_stacks(Entity *const *items);

// An array of the items that a holder holds, without the dormant ones, for the caller to free.
Entity **items_held(const Entity *holder);
