// One step of the several that a command takes, and the dangers that end them.
#pragma once

#include "commands/command.h"
#include "rules/rooms/movement.h"

// Takes a step, and returns whether to go on, which is never after one at MOVE_WALK.
bool walk_step(const Call *call, const Exit *exit, MoveMode mode);

// False if something that hunts is beyond an exit, or darkness begins there. The actor then halts
// and is told.
bool walk_is_clear(const Call *call, const Exit *exit);

// Whether an exit goes by a point of the compass.
bool walk_is_level(const Exit *exit);
