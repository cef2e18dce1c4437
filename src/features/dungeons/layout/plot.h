// A plot is one floor while it is being laid out. A cell is an index into its `tiles`, and a patch
// is a region of cells that is left to one generator to carve.
#pragma once

#include "layout.h"

enum { NO_CELL = -1 };

typedef struct Plot {
    const Floor *floor;
    Layout *layout;
    Random *random;
    Spot origin; // of cell 0
    int32_t width;
    int32_t size;
    int32_t steps[WAYS]; // from a cell to its neighbours

    // Each has a place for every cell.
    char *tiles;     // the layout's
    char *patches;   // the generator that it was left to, as a Tile; or 0
    bool *taken;     // by an embedded room, or something else that must stay as it is
    int32_t *depths; // steps from where the last flood began, or NO_CELL

    int32_t *reached; // an array of the cells of that flood, the nearest first
} Plot;

static inline Spot plot_spot(const Plot *plot, int32_t cell) {
    return plot->origin + cell / plot->width * SPOT_ROW + cell % plot->width;
}

static inline bool plot_is_open(const Plot *plot, int32_t cell) {
    return plot->tiles[cell] != TILE_WALL;
}

// generate.c: carves the patches, which begin as walls, and joins each to all that touches it.
void plot_generate(Plot *plot);

// furnish.c: chooses the start and the far end; walls up what cannot be reached, and returns how
// much that is; and adds stairs, locks, embedded rooms, doors and hazards.
int32_t plot_furnish(Plot *plot, bool last);

// keys.c: leaves each key somewhere before its lock, unless it is there already or is in `had`,
// which is by address and gains all the floor's items.
void plot_place_keys(Plot *plot, IdTable *had);

// layout.c: counts the open neighbours of a cell, which must not be at the edge.
int tiles_count_ways(const char *cell, int32_t width);

// Whether such a cell is part of an open square of four.
bool tiles_in_chamber(const char *cell, int32_t width);

// Returns the placements of an array that are at one spot.
typedef LIST(const Placement) Placements;
Placements placements_at(const Placement *placements, Spot spot);

// Adds to an array of placements, which stays in order of spot and then of arrival.
void placements_add(Placement **placements, Spot spot, const Definition *subject);
