// Goods in full, for one who is about to take them on trust. Lids hide nothing here.
#pragma once

#include "world/entity.h"

// Each appends lines, set in by `indent`: for an array of items with their contents, or for money.
void manifest_add_items(Entity *const *items, int indent, Buffer *out);
void manifest_add_money(const Money *money, int indent, Buffer *out);
