// Landmarks: the kinds of place that can be asked for by one word, such as 'down' or 'lock'. A
// survey is an array of the places that a character can reach, nearest first; see path_survey.
#pragma once

#include "rules/rooms/path.h"

enum { LANDMARK_COUNT = 5 };
extern const Landmark landmarks[LANDMARK_COUNT];

// An unexplored room on the floor where the survey begins. No word names it.
extern const Landmark landmark_unexplored_on_floor;

// Returns the landmark that a word names, or NULL.
const Landmark *landmark_named(const char *word);

// Returns the nearest such place, which may be where the survey begins; or NULL.
const Waypoint *landmark_find(const Entity *viewer, const Landmark *landmark,
                              const Waypoint *survey);

// Whether a place is in the instance where the survey begins, or both are in none.
bool waypoint_shares_instance(const Waypoint *survey, const Waypoint *place);
