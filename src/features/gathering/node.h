// Nodes: items whose actions are gathering. Each player has a node's yield at their own pace,
// whoever else is at it.
#pragma once

#include "commands/command.h"
#include "content/extension.h"

typedef struct Gathering {
    const Formula *seconds; // NULL for an item that is no node
    References tools;
    const Formula *seam;
    const Formula *quality;
} Gathering;

extern Extension gathering_extension;

static inline const Gathering *item_gathering(const Definition *item) {
    return extension_in(item->data, &gathering_extension);
}

// Returns the number of the game's day.
int64_t node_today(const World *world);

// Returns today's quality of a node in a room. It follows from the day and the place alone.
int32_t node_seam(const World *world, const Definition *room, const Definition *node);

extern const Command command_prospect;
