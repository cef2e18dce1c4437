// The sorts of place that a traveller can ask for by a word.
#pragma once

#include "rules/rooms/path.h"

// What is unexplored, and on the same floor if that is an instance's. It has no word.
extern const Landmark landmark_unexplored_floor;

// NULL if it is no such word.
const Landmark *landmark_named(const char *word);

// The nearest, which may be where they are; or NULL.
const Waypoint *landmark_find(const World *world, const Landmark *landmark, const Waypoint *survey);

// Appends a line for each landmark and each of the nearest places, with the way there.
void landmarks_add_places(World *world, const Entity *character, Buffer *out);
