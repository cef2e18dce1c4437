// What players have paid each other for things, at any market.
#pragma once

#include "commands/command.h"
#include "world/storage/registry.h"

extern const Register prices_register;

// Records a sale of `count` items like this one, at a price for each.
void prices_record_sale(World *world, const Entity *item, size_t count, const Money *each);

// Runs `market prices`: shows the latest sales of the items that the words name.
void prices_show(const Call *call, const char *words);
