// What the rules require of content, beyond its fields.
//
// What only makes a game worse is a warning, so that a check added to the server never keeps an old
// area from loading.
#pragma once

#include "content/content.h"

DefinitionCheck check_room, check_item, check_pool, check_programs, check_weather, check_points,
    check_spawn_totals, check_spawn_variations, check_pool_total, check_effect_totals;

// For any kind whose `requires` lists others of its kind: that they form no cycle.
DefinitionCheck check_prerequisites;

// The most picks and things that one draw from a pool can come to.
double check_most_drawn(const Content *content, const Definition *pool);

// Returns the severity of a total that is past its limit.
Severity check_total_severity(const Findings *findings);
