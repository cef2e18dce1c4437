// Beds: items in a workshop, in which a thing that is planted grows into more of itself.
#pragma once

#include "commands/command.h"
#include "content/extension.h"
#include "world/storage/component.h"

extern Extension bed_extension;
extern const Component plantings_component;
extern const Command command_plant, command_harvest;

bool bed_is_planted(const Entity *item);

// These are hooks of the feature's.
void bed_add_room_line(const Entity *room, Buffer *out);
void bed_add_uses(const Entity *item, const Variables *variables, Buffer *out);
