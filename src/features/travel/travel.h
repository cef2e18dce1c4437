// Walking by the shortest known route: `travel` to a known place, and `explore` to an unknown one.
#pragma once

#include "commands/command.h"

extern const Command command_travel, command_explore;

// Ends a screen with the way to each landmark and to each of the nearest places, and shows it.
void travel_list_places(const Call *call, Buffer *screen);
