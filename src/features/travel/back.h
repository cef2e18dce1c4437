// Retracing one's steps.
#pragma once

#include "commands/command.h"

extern const Command command_back;

void back_note_step(World *world, Entity *mover, const Definition *room);
