// Traps, which rooms have. Only players set them off.
#pragma once

#include "content/extension.h"
#include "content/kinds/effect.h"
#include "world/storage/component.h"

typedef struct Trap {
    const char *name;
    Effects effects; // none if there is no trap
    const Formula *notice;
} Trap;

extern Extension room_trap_extension, search_rules_extension;
extern const Component sprung_component;

static inline const Trap *room_trap(const Definition *room) {
    return extension_in(room->data, &room_trap_extension);
}

// When a room's trap last went off or was made safe; 0 if it never has.
Milliseconds trap_sprung_at(const Entity *room);

// A player has walked into their room.
void trap_meet(World *world, Entity *character);

// Looks for traps in the next rooms, and makes safe those that are found.
void trap_search(World *world, Entity *character);
