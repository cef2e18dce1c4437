// Reading a layout, and drawing it for a designer.
#include "layout.h"

#include "plot.h"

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

// The place of the first that is at the spot or after it.
static size_t place_of(const Placement *placements, Spot spot) {
    size_t low = 0;
    for (size_t high = arrlenu(placements); low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (placements[middle].spot < spot) {
            low = middle + 1;
        }
        if (placements[middle].spot >= spot) {
            high = middle;
        }
    }
    return low;
}

Placements placements_at(const Placement *placements, Spot spot) {
    const size_t first = place_of(placements, spot);
    return (Placements){placements ? placements + first : NULL,
                        place_of(placements, spot + 1) - first};
}

void features_add(Placement **placements, Spot spot, const Definition *subject) {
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

Tile layout_tile(const Layout *layout, Spot spot) {
    if (spot_floor(spot) < 1 || (size_t)spot_floor(spot) > arrlenu(layout->grids)) {
        return TILE_WALL;
    }
    const FloorGrid *grid = &layout->grids[spot_floor(spot) - 1];
    const int32_t x = spot % SPOT_ROW;
    const int32_t y = spot % SPOT_FLOOR / SPOT_ROW;
    return x < grid->width && y < grid->height ? (Tile)grid->tiles[y * grid->width + x] : TILE_WALL;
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
    return layout_tile(layout, spot) != TILE_WALL || layout_embedded(layout, spot);
}

Spot layout_find(const Layout *layout, int32_t floor, Tile tile) {
    const FloorGrid *grid =
        floor >= 1 && (size_t)floor <= arrlenu(layout->grids) ? &layout->grids[floor - 1] : NULL;
    const char *found = grid ? strchr(grid->tiles, (char)tile) : NULL;
    const int32_t cell = found ? (int32_t)(found - grid->tiles) : 0;
    return found ? floor * SPOT_FLOOR + cell / grid->width * SPOT_ROW + cell % grid->width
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

static char symbol_of_kind(Kind kind) {
    if (kind == KIND_ROOM) {
        return 'R';
    }
    if (kind == KIND_MOBILE) {
        return 'M';
    }
    return kind == KIND_ITEM ? 'i' : '*';
}

static char symbol_of(const Layout *layout, Spot spot) {
    const Tile tile = layout_tile(layout, spot);
    const Placements here = placements_at(layout->placements, spot);
    bool seen = false;
    for (int32_t i = 0; i < 9; i++) {
        seen = seen || layout_tile(layout, spot + (i / 3 - 1) * SPOT_ROW + i % 3 - 1) != TILE_WALL;
    }
    return (char)(here.count > 0 && tile == TILE_FLOOR ? symbol_of_kind(here.at->subject->kind)
                  : seen                               ? (char)tile
                                                       : ' ');
}

static void list_placements(const Placement *placements, int32_t floor, const char *lead,
                            Buffer *out) {
    EACH_IN (placement, placements) {
        if (spot_floor(placement->spot) == floor) {
            buffer_printf(out, "  %" PRId32 "  %s%s %s\n", placement->spot, lead,
                          placement->subject->kind->name, placement->subject->key);
        }
    }
}

// Without the blank lines, and the spaces at the ends of the others.
static void draw_storey(const Layout *layout, int32_t floor, Buffer *out) {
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
        buffer_add(out, end > start ? "\n" : "");
    }
}

void layout_describe(const Layout *layout, bool drawn, Buffer *out) {
    for (int32_t floor = 1; (size_t)floor <= arrlenu(layout->grids); floor++) {
        size_t rooms = 0;
        for (const char *tile = layout->grids[floor - 1].tiles; *tile; tile++) {
            rooms += *tile != TILE_WALL;
        }
        buffer_printf(out, "%sFloor %" PRId32 ": %zu room%s\n", floor > 1 ? "\n" : "", floor, rooms,
                      rooms == 1 ? "" : "s");
        if (drawn) {
            draw_storey(layout, floor, out);
        }
        list_placements(layout->placements, floor, "", out);
        list_placements(layout->locks, floor, "lock for ", out);
    }
    buffer_add(out, drawn ? "\n< up  > down  + door  = lock  ~ water  ^ trap  R room  M mobile  "
                            "i item  * pool\n"
                          : "");
}
