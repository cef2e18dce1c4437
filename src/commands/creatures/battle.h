// What a line means in a battle, ahead of any command.
#pragma once

#include "commands/command.h"

// Takes a line if the actor is in a battle and it is a move's number or name, or "use" and an item
// for battles.
bool battle_take(const Call *call);
