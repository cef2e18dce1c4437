// The ten directions, in the order that exits are listed.
#pragma once

// Name, word, abbreviation, opposite, and where someone who left that way arrives from.
#define DIRECTIONS(X)                                               \
    X(NORTH, "north", "n", SOUTH, N_("the south"))                  \
    X(EAST, "east", "e", WEST, N_("the west"))                      \
    X(SOUTH, "south", "s", NORTH, N_("the north"))                  \
    X(WEST, "west", "w", EAST, N_("the east"))                      \
    X(UP, "up", "u", DOWN, N_("below"))                             \
    X(DOWN, "down", "d", UP, N_("above"))                           \
    X(NORTHEAST, "northeast", "ne", SOUTHWEST, N_("the southwest")) \
    X(NORTHWEST, "northwest", "nw", SOUTHEAST, N_("the southeast")) \
    X(SOUTHEAST, "southeast", "se", NORTHWEST, N_("the northwest")) \
    X(SOUTHWEST, "southwest", "sw", NORTHEAST, N_("the northeast"))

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

// Finds a direction by its whole word or its abbreviation; DIRECTION_NONE if there is none.
Direction direction_named(const char *word);

// The same for what a player types, which may be in their language.
Direction direction_typed(const char *word);
