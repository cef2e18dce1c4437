// The floors of one dungeon, as generated from one seed; and the rooms that they stand for.
//
// Every room of a layout can be reached from its start, and each key before its lock. A layout is
// kept whole, since a seed would change its meaning with the generators. Room text and stock are
// not part of it: they follow from the seed and the definitions as they are when a room is first
// wanted.
#pragma once

#include "content/files/export.h"
#include "content/kinds/pool.h"
#include "features/dungeons/fields.h"
#include "world/rooms/instance.h"

// A Spot of 2007012 is on floor 2, in row 7 and column 12. Rooms that hang off an embedded one are
// in a row of their own, off the grid.
enum { SPOT_ROW = 1000, SPOT_FLOOR = SPOT_ROW * SPOT_ROW, ANNEX_ROW = SPOT_ROW - 1 };

// North, east, south and west, which are the first four directions.
enum { WAYS = 4 };

// The wall round a floor, into which side rooms may be cut. A map's first tile is this far in.
enum { LAYOUT_MARGIN = 3 };

typedef struct Placement {
    Spot spot;
    const Definition *subject;
} Placement;

typedef struct FloorGrid {
    int32_t width;
    int32_t height;
    char *tiles; // a Tile for each cell, row by row; those at the edge are all walls
} FloorGrid;

// All three are arrays, and the last two are in order of spot.
typedef struct Layout {
    int64_t seed;
    FloorGrid *grids;
    Placement *placements; // mobiles, items, pools and embedded rooms
    Placement *locks;      // the key of each TILE_LOCK
} Layout;

// Lays out all of a dungeon's floors. `left_out`, unless NULL, has a place for each floor, to count
// the drawn tiles that cannot be reached.
Layout layout_make(const Dungeon *dungeon, int64_t seed, int32_t *left_out);

// Lays out one drawn floor just as it is: no stairs are added, and nothing is left out.
Layout layout_trace(const Dungeon *dungeon, int64_t seed);

void layout_free(Layout *layout);

static inline int32_t spot_floor(Spot spot) {
    return spot / SPOT_FLOOR;
}

Spot spot_beside(Spot spot, Direction way);

static inline bool tile_is_door(Tile tile) {
    return tile == TILE_DOOR || tile == TILE_LOCK;
}

// Returns a spot's tile, which is a wall anywhere off the grid; and whether that is no wall.
Tile layout_tile(const Layout *layout, Spot spot);
bool layout_is_open(const Layout *layout, Spot spot);

bool layout_has_room(const Layout *layout, Spot spot);

// Returns the first such tile of a floor, or NO_SPOT. The start is the first floor's TILE_UP.
Spot layout_find(const Layout *layout, int32_t floor, Tile tile);

// Returns the ordinary room that is embedded at a spot, or NULL.
const Definition *layout_embedded(const Layout *layout, Spot spot);

// Returns where an ordinary room is embedded, for choice on the floor of `near`; or NO_SPOT.
Spot layout_copy_of(const Layout *layout, const Definition *room, Spot near);

// Appends each floor's size and what is placed on it and, if `drawn`, its tiles.
void layout_describe(const Layout *layout, bool drawn, Buffer *out);

// A layout with the definitions that its rooms' text and stock come from.
typedef struct Site {
    const Content *content;
    const Dungeon *dungeon;
    const Layout *layout;
} Site;

// Returns the source of one room, less any way out. References are whole keys or spots.
json_t *site_room(const Site *site, Spot spot);

// Gives the name and the description that were made for a room their translations.
void site_translate(const Site *site, Spot spot, const char *name, const char *description);

// Returns what the pools put in a room. Its source has the items and mobiles, but not the money.
Loot site_loot(const Site *site, Spot spot);

// Lends `visit` the source of each room of a Site, with the start first.
void site_each_room(const void *whole, RoomVisitor *visit, void *context);
