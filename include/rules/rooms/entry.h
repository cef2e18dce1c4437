// Who can be in which room. Staff can walk into any.
#pragma once

#include "world/entity.h"

// Whether a mover may come into a room as it is written: by its skill, its flags, its classes and
// its area's levels. If not, and there is a `why`, that is set to a sentence.
bool entry_is_allowed(const Entity *mover, const Definition *room, Error *why);

// Whether a private room or a tunnel has no space for the mover just now.
bool entry_is_full(const Entity *mover, const Definition *room);

// Whether a room would kill a player. No mobile goes into one, and no route is found through one.
static inline bool entry_is_deadly(const Definition *room) {
    return as_room(room)->flags & ROOM_DEATH;
}
