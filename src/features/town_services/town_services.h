// A healer's treatments, an outfit for newcomers, and a place for donations. A room, a mobile or an
// item can offer each.
#pragma once

#include "commands/command.h"
#include "content/extension.h"

extern Extension treatments_extensions[3], outfit_extensions[3];
extern const struct Component outfitted_component;
extern const Command command_heal, command_outfit, command_donate;
