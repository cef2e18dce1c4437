// Finding items and mobiles in the whole world, for spells and for staff.
#pragma once

#include "fit.h"

// An array, for the caller to free, of the items or mobiles in play whose definitions the words
// fit, or `by_id` name, the best fits first. Who may know of them is not asked.
Entity **anywhere_find(World *world, Kind kind, const char *words, bool by_id);
