// The exits that programs have made, changed or taken away. They are stored with the room's entity,
// and laid over its definition's data, so that every rule meets them as it does any exit.
#pragma once

#include "world/storage/component.h"

typedef struct Relink {
    char *exit;
    const Definition *to; // NULL if it is taken away
    char *door;           // empty for none, as is the next
    char *description;
    const Definition *key;
    DoorState state;
    bool hidden;
} Relink;

// How many of a room's exits are relinked, but for one.
size_t relink_count(const Entity *room, const char *except);

// The first copies what it is given. The second puts an exit back as it is written.
void relink_set(World *world, Entity *room, const Relink *relink);
void relink_clear(World *world, Entity *room, const char *exit);

// Lays all of them over the definitions again, if any of those has been worked out afresh.
void relinks_refresh(World *world);

extern const Component relinks_component;
