// The kernel's buttons, and those of every command that has `offers`.
#pragma once

#include "rules/sight/buttons.h"

void commands_add_buttons(World *world, Entity *viewer, const Entity *thing, Button **buttons);
