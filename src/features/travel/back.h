// Retracing one's steps.
#pragma once

#include "commands/command.h"

extern const Command command_back;

// Remembers the room that a character is walking out of.
void back_record_step(World *world, Entity *mover, const Definition *room);
