// What other features can know of a room's trap.
#pragma once

#include "world/entity.h"

bool room_has_trap(const Definition *room);

// Returns when a room's trap last went off or was made safe; 0 if it never has.
Milliseconds trap_sprung_at(const Entity *room);
