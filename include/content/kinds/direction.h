// The ten directions, in the order that exits are listed.
#pragma once

// Name, word, abbreviation, opposite, and where someone who left that way arrives from.
#define DIRECTIONS(X)                                           \
    X(NORTH, "north", "n", SOUTH, "the south")                  \
    X(EAST, "east", "e", WEST, "the west")                      \
    X(SOUTH, "south", "s", NORTH, "the north")                  \
    X(WEST, "west", "w", EAST, "the east")                      \
    X(UP, "up", "u", DOWN, "below")                             \
    X(DOWN, "down", "d", UP, "above")                           \
    X(NORTHEAST, "northeast", "ne", SOUTHWEST, "the southwest") \
    X(NORTHWEST, "northwest", "nw", SOUTHEAST, "the southeast") \
    X(SOUTHEAST, "southeast", "se", NORTHWEST, "the northwest") \
    X(SOUTHWEST, "southwest", "sw", NORTHEAST, "the northeast")

typedef enum Direction {
#define X(name, word, abbreviation, opposite, origin) DIRECTION_##name,
    DIRECTIONS(X)
#undef X
        DIRECTION_NONE, // a named exit's
} Direction;

typedef struct DirectionInfo {
    const char *word;
    const char *abbreviation;
    Direction opposite;
    const char *origin;
} DirectionInfo;

extern const DirectionInfo directions[DIRECTION_NONE];

// By its whole word or its abbreviation.
Direction direction_named(const char *word);
