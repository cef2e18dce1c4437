// Records: the best effectiveness that each recipe has ever been made at, and by whom.
#pragma once

#include "commands/command.h"
#include "world/storage/component.h"

extern const Register records_register;
extern const Command command_records;

// Keeps an item as its recipe's best, if it is, and tells of a record that is taken from another.
void records_note(World *world, const Entity *maker, const Definition *recipe, const Entity *item);

// Moves a record to its recipe's new key.
void records_follow_rename(World *world, const KeySwap *swap);
