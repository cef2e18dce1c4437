// The order in which what someone carries is listed, and so in which "2.sword" counts.
#pragma once

#include "world/entity.h"

// Gear comes first, then what can be used, then containers, then the rest. Each sort is in
// alphabetical order, and of one name the best is first, and then the newest.
void inventory_sort(Entity **items, size_t count);
