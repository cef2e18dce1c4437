// Work that a character goes on with by themselves, a piece at a time. They do one thing at once,
// and it ends when they leave the room, fight, lose their link or type `stop`. Nothing is used up
// until a piece is done, so none of this is stored.
#pragma once

#include "world/entity.h"

// Does a piece of work, and calls labour_set again if there is more.
typedef void LabourStep(World *world, Entity *character);

// Has a step done at that time, in place of whatever they were at.
void labour_set(World *world, Entity *character, Milliseconds due, LabourStep *step);

// Whether this is what they are at, or what is being done now.
bool labour_is(const Entity *character, LabourStep *step);
