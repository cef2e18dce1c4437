#pragma once

#include "commands/command.h"
#include "world/beings/character.h"

// Sets a flag of a copy of the actor's preferences. With no `state`, it is turned the other way.
void toggle_set_flag(const Call *call, const Preferences *preferences, bool *flag, const char *name,
                     const char *state);
