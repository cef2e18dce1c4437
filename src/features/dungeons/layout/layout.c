// Reading a layout, and drawing it for a designer.
#include "plot.h"

#include <assert.h>
#include <inttypes.h>
#include <string.h>

int tiles_count_ways(const char *cell, int32_t width) {
    return (cell[-width] != TILE_WALL) + (cell[1] != TILE_WALL) + (cell[width] != TILE_WALL) +
           (cell[-1] != TILE_WALL);
}

bool tiles_in_chamber(const char *cell, int32_t width) {
    bool found = false;
    for (int corner = 0; *cell != TILE_WALL && corner < 4; corner++) {
        const int32_t across = corner & 1 ? 1 : -1;
        const int32_t down = corner & 2 ? width : -width;
        found = found || (cell[across] != TILE_WALL && cell[down] != TILE_WALL &&
                          cell[across + down] != TILE_WALL);
    }
    return found;
}

// Returns the index of the first placement that is at a spot or after it.
static size_t place_of(const Placement *placements, Spot spot) {
    size_t low = 0;
    for (size_t high = arrlenu(placements); low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (placements[middle].spot < spot) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

Placements placements_at(const Placement *placements, Spot spot) {
    if (!placements) {
        return (Placements){0};
    }
    const size_t first = place_of(placements, spot);
    return (Placements){placements + first, place_of(placements, spot + 1) - first};
}

void placements_add(Placement **placements, Spot spot, const Definition *subject) {
    const size_t place = place_of(*placements, spot + 1);
    arrput(*placements, (Placement){0});
    memmove(*placements + place + 1, *placements + place,
            (arrlenu(*placements) - 1 - place) * sizeof(Placement));
    (*placements)[place] = (Placement){spot, subject};
}

void layout_free(Layout *layout) {
    EACH_IN (grid, layout->grids) {
        free(grid->tiles);
    }
    arrfree(layout->grids);
    arrfree(layout->placements);
    arrfree(layout->locks);
}

Spot spot_beside(Spot spot, Direction way) {
    static const Spot steps[WAYS] = {-SPOT_ROW, 1, SPOT_ROW, -1};
    assert(way < (Direction)WAYS);
    return spot + steps[way];
}

Tile layout_tile(const Layout *layout, Spot spot) {
    if (spot_floor(spot) < 1 || (size_t)spot_floor(spot) > arrlenu(layout->grids)) {
        return TILE_WALL;
    }
    const FloorGrid *grid = &layout->grids[spot_floor(spot) - 1];
    const int32_t x = spot % SPOT_ROW;
    const int32_t y = spot % SPOT_FLOOR / SPOT_ROW;
    return x < grid->width && y < grid->height ? (Tile)grid->tiles[y * grid->width + x] : TILE_WALL;
}

bool layout_is_open(const Layout *layout, Spot spot) {
    return layout_tile(layout, spot) != TILE_WALL;
}

const Definition *layout_embedded(const Layout *layout, Spot spot) {
    const Placements here = placements_at(layout->placements, spot);
    EACH (placement, here) {
        if (placement->subject->kind == KIND_ROOM) {
            return placement->subject;
        }
    }
    return NULL;
}

bool layout_has_room(const Layout *layout, Spot spot) {
    return layout_is_open(layout, spot) || layout_embedded(layout, spot);
}

Spot layout_find(const Layout *layout, int32_t floor, Tile tile) {
    if (floor < 1 || (size_t)floor > arrlenu(layout->grids)) {
        return NO_SPOT;
    }
    const FloorGrid *grid = &layout->grids[floor - 1];
    const int32_t cell = (int32_t)(strchrnul(grid->tiles, (char)tile) - grid->tiles);
    return grid->tiles[cell]
               ? floor * SPOT_FLOOR + cell / grid->width * SPOT_ROW + cell % grid->width
               : NO_SPOT;
}

Spot layout_copy_of(const Layout *layout, const Definition *room, Spot near) {
    Spot found = NO_SPOT;
    EACH_IN (placement, layout->placements) {
        if (placement->subject == room && spot_floor(found) != spot_floor(near)) {
            found = placement->spot;
        }
    }
    return found;
}

// Returns a spot's character in a drawing, which is a space for a wall with nothing open round it.
static char symbol_of(const Layout *layout, Spot spot) {
    const Tile tile = layout_tile(layout, spot);
    const Placements here = placements_at(layout->placements, spot);
    if (here.count > 0 && tile == TILE_FLOOR) {
        const Kind kind = here.at->subject->kind;
        return (char)(kind == KIND_ROOM     ? 'R'
                      : kind == KIND_MOBILE ? 'M'
                      : kind == KIND_ITEM   ? 'i'
                                            : '*');
    }
    for (int32_t i = 0; i < 9; i++) {
        if (layout_is_open(layout, spot + (i / 3 - 1) * SPOT_ROW + i % 3 - 1)) {
            return (char)tile;
        }
    }
    return ' ';
}

static void list_placements(const Placement *placements, int32_t floor, const char *template,
                            Buffer *out) {
    EACH_IN (placement, placements) {
        if (spot_floor(placement->spot) == floor) {
            sentence_add(out, template, placement->spot, placement->subject->kind->name,
                         placement->subject->key);
        }
    }
}

// Appends a floor's tiles, without blank lines or spaces at the ends of lines.
static void draw_floor(const Layout *layout, int32_t floor, Buffer *out) {
    const FloorGrid *grid = &layout->grids[floor - 1];
    for (int32_t y = 0; y < grid->height; y++) {
        const size_t start = out->length;
        size_t end = start;
        for (int32_t x = 0; x < grid->width; x++) {
            buffer_add_byte(out, symbol_of(layout, floor * SPOT_FLOOR + y * SPOT_ROW + x));
            if (out->bytes[out->length - 1] != ' ') {
                end = out->length;
            }
        }
        buffer_truncate(out, end);
        if (end > start) {
            buffer_add_byte(out, '\n');
        }
    }
}

void layout_describe(const Layout *layout, bool drawn, Buffer *out) {
    for (int32_t floor = 1; (size_t)floor <= arrlenu(layout->grids); floor++) {
        size_t rooms = 0;
        for (const char *tile = layout->grids[floor - 1].tiles; *tile; tile++) {
            rooms += *tile != TILE_WALL;
        }
        sentence_add(out, "$1Floor $2: $3 $3(room|rooms)\n", floor > 1 ? "\n" : "", floor, rooms);
        if (drawn) {
            draw_floor(layout, floor, out);
        }
        list_placements(layout->placements, floor, "  $1  $2 $3\n", out);
        list_placements(layout->locks, floor, N_("  $1  lock for $2 $3\n"), out);
    }
    if (drawn) {
        sentence_add(
            out,
            "\n< up  > down  + door  = lock  ~ water  ^ trap  R room  M mobile  i item  * pool\n");
    }
}
