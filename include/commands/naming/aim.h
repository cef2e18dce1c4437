// Finding what a spell or a technique is aimed at.
#pragma once

#include "commands/command.h"
#include "rules/effects/effect.h"

// Whether a skill can be aimed at anything but a being in the room.
bool aim_is_unusual(const Definition *skill);

// Reads what the text names, as the skill's aim takes it. If it names nothing, the actor is told.
bool aim_find(const Call *call, const Definition *skill, const char *text, Aiming *aim);
