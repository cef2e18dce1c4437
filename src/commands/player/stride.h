// One step of the several that a command takes, and the dangers that end them.
#pragma once

#include "commands/command.h"
#include "rules/movement.h"

// Returns whether to go on, which is never after a step at GAIT_WALK: that is the last.
bool stride(const Call *call, const Exit *exit, Gait gait);

// False if something that hunts is beyond an exit, or darkness begins there. The actor then halts
// and is told.
bool stride_is_clear(const Call *call, const Exit *exit);

// Whether it goes by a point of the compass.
bool stride_is_level(const Exit *exit);
