// Taking several steps in one command, the dangers that end them, and `run`.
#pragma once

#include "commands/command.h"
#include "rules/rooms/movement.h"

// Takes a step, and returns whether to go on, which is never after one at MOVE_WALK.
bool walk_step(const Call *call, const Exit *exit, MoveMode mode);

// Whether an exit is safe to take. If something that hunts is beyond it, or darkness begins there,
// the actor halts and is told.
bool walk_is_clear(const Call *call, const Exit *exit);

// Whether an exit goes by a point of the compass.
bool walk_is_horizontal(const Exit *exit);

extern const Command command_run;

// Whether a walker would find no item, money or mobile in a room; nor any player, if they count.
bool walk_finds_nothing(const Entity *walker, const Entity *room, bool players_count);
