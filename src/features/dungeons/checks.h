// What this feature requires of content.
#pragma once

#include "content/content.h"

DefinitionCheck check_map, check_theme, check_dungeon, check_stock_totals;
ContentCheck check_looks;
