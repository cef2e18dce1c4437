// The feature's commands.
#pragma once

#include "commands/command.h"

extern const Command command_rent, command_visit, command_workshop;

// Does as `visit`.
void street_visit(const Call *call, const char *words);
