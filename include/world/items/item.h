// What one item has of its own, and when two are alike.
#pragma once

#include "world/entity.h"

int32_t item_effectiveness(const Entity *item);
void item_set_effectiveness(World *world, Entity *item, int32_t effectiveness);
void item_set_owner(World *world, Entity *item, const char *owner);
void item_set_native(World *world, Entity *item);

// Makes a new item the corpse of someone, by their name, who has just died.
void item_set_remains(World *world, Entity *item, const char *whose);

// Marks the item, and returns its condition to be changed.
Condition *item_change(World *world, Entity *item, Mark mark);

bool item_has_flag(const Entity *item, uint32_t flag);

// Whether an item lies where it was spawned, and has yet to be found.
bool item_is_hidden(const Entity *item);
void item_set_hidden(World *world, Entity *item, bool hidden);

// Returns an item's weight, with all that it holds.
int64_t item_weight(const Entity *item);

// Returns how an item's lid is; an item without one is open.
DoorState item_lid(const Entity *item);

// Whether it is neither fixed nor a corpse.
bool item_can_be_lifted(const Entity *item);

// What a vessel holds.
typedef struct LiquidLevel {
    const Definition *liquid; // NULL when empty
    int32_t drinks;
    int32_t potency; // the E of the liquid's effects
} LiquidLevel;

LiquidLevel item_liquid(const Entity *item);
void item_set_liquid(World *world, Entity *item, LiquidLevel level);

// Hours that a light can still burn; INT32_MAX if it needs no fuel.
int32_t item_hours_left(const Entity *item);
bool item_is_shining(const Entity *item);

// Sets the variables that come from an item: E, weight and its attributes.
void item_variables(const Entity *item, Variables *variables);

// Gear may work at less than its effectiveness, as it wears or is too good for its user. The user
// may be NULL.
int32_t item_usable_effectiveness(const Entity *item, const Entity *user);
void item_variables_in_use(const Entity *item, const Entity *user, Variables *variables);

// Whether two are alike in definition, effectiveness, owner, own attributes, variables and
// condition, and hold nothing.
bool items_stack(const Entity *one, const Entity *other);

// Items that are alike.
typedef struct Stack {
    Entity *first;
    size_t count;
    size_t place; // of the first, in what was given
} Stack;

// Groups an array of items, in order of first appearance. The caller frees the array returned.
Stack *item_stacks(Entity *const *items);

// Whether an item is unidentified; see disguise.h.
bool disguise_is_on(const Entity *item);

// Whether this is a corpse that still holds a player's things.
bool item_is_players_corpse(const Entity *entity);

// Whether an item's name is not its definition's: it is unidentified, a corpse, or has runes or
// states.
bool item_has_own_name(const Entity *item);
