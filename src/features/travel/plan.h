// A plan sets out rooms on a grid, by following exits from the viewer's. A world need not fit a
// grid: a square holds one room, the nearest, and a room is in one square. An exit whose room is
// not in the next square is said to lead elsewhere.
#pragma once

#include "world/entity.h"

typedef struct Square {
    const Definition *room;
    int x; // from the viewer's, to the east and to the south
    int y;
    bool known; // if not, it is only known to be there
} Square;

typedef struct Plan {
    const World *world;
    const Entity *viewer;
    Square *squares; // an array, nearest first
} Plan;

typedef struct Bearing {
    int x;
    int y;
    const char *line; // NULL for up, down and named exits
} Bearing;

extern const Bearing bearings[DIRECTION_NONE + 1];

// Sets out the rooms that are within so many squares.
Plan plan_make(const World *world, const Entity *viewer, int across, int down);
void plan_free(Plan *plan);

// Whether an exit is on the viewer's maps. What is hidden shows only from its own room.
bool plan_shows(const Entity *viewer, const Definition *room, const Exit *exit);

typedef enum Way { WAY_NONE, WAY_OPEN, WAY_DOOR, WAY_ELSEWHERE } Way;

// Returns how a square's exit is to be drawn. A door that is out of sight is drawn as it starts.
Way plan_way(const Plan *plan, const Square *square, const Exit *exit);
