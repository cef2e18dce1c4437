// The ways that a character knows: through rooms that they have been in, with no locked door and
// no need of a skill that they lack.
#pragma once

#include "world/entity.h"

// A search goes through no more rooms than this.
enum { SURVEY_LIMIT = 5000 };

typedef struct Waypoint {
    const Definition *room;
    const Exit *exit; // that leads here; NULL for the first
    size_t from;      // the place of the room that has that exit
    int32_t steps;
    bool known; // if not, it is only known to be there
} Waypoint;

// Returns the rooms that a character can reach, nearest first from their own: an array to free.
Waypoint *path_survey(World *world, const Entity *character);

// Surveys as if they had been in every written room of the area where they are.
Waypoint *path_survey_area(World *world, const Entity *character);

// Returns a room's waypoint; NULL if the survey does not reach it, or the room is NULL.
const Waypoint *path_find(const Waypoint *survey, const Entity *room);

// An array, for the caller to free, of the exits that lead to a waypoint.
const Exit **path_route(const Waypoint *survey, const Waypoint *end);

// Appends the route to a waypoint: "2 north, east", or the start of a long one.
void path_add_route(const Waypoint *survey, const Waypoint *end, Buffer *out);

// A sort of place that can be asked for by a word.
typedef struct Landmark {
    const char *word;
    const char *label;
    bool (*is)(const Entity *viewer, const Waypoint *survey, const Waypoint *place);
} Landmark;

// A survey that goes no further than the nearest place of a sort.
Waypoint *path_survey_to(World *world, const Entity *character, const Landmark *goal);

bool path_is_locked(const World *world, const Definition *room, const Exit *exit);
