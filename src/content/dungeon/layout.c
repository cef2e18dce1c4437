// Reading a layout, and drawing it for a designer.
#include "content/layout.h"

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
static size_t place_of(const Feature *features, Spot spot) {
    size_t low = 0;
    for (size_t high = arrlenu(features); low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (features[middle].spot < spot) {
            low = middle + 1;
        }
        if (features[middle].spot >= spot) {
            high = middle;
        }
    }
    return low;
}

Features features_at(const Feature *features, Spot spot) {
    const size_t first = place_of(features, spot);
    return (Features){features ? features + first : NULL, place_of(features, spot + 1) - first};
}

void features_add(Feature **features, Spot spot, const Definition *subject) {
    const size_t place = place_of(*features, spot + 1);
    arrput(*features, (Feature){0});
    memmove(*features + place + 1, *features + place,
            (arrlenu(*features) - 1 - place) * sizeof(Feature));
    (*features)[place] = (Feature){spot, subject};
}

void layout_free(Layout *layout) {
    EACH_IN (storey, layout->storeys) {
        free(storey->tiles);
    }
    arrfree(layout->storeys);
    arrfree(layout->features);
    arrfree(layout->locks);
}

Tile layout_tile(const Layout *layout, Spot spot) {
    if (spot_floor(spot) < 1 || (size_t)spot_floor(spot) > arrlenu(layout->storeys)) {
        return TILE_WALL;
    }
    const Storey *storey = &layout->storeys[spot_floor(spot) - 1];
    const int32_t x = spot % SPOT_ROW;
    const int32_t y = spot % SPOT_FLOOR / SPOT_ROW;
    return x < storey->width && y < storey->height ? (Tile)storey->tiles[y * storey->width + x]
                                                   : TILE_WALL;
}

const Definition *layout_embedded(const Layout *layout, Spot spot) {
    const Features here = features_at(layout->features, spot);
    EACH (feature, here) {
        if (feature->subject->kind == KIND_ROOM) {
            return feature->subject;
        }
    }
    return NULL;
}

bool layout_has_room(const Layout *layout, Spot spot) {
    return layout_tile(layout, spot) != TILE_WALL || layout_embedded(layout, spot);
}

Spot layout_find(const Layout *layout, int32_t floor, Tile tile) {
    const Storey *storey = floor >= 1 && (size_t)floor <= arrlenu(layout->storeys)
                               ? &layout->storeys[floor - 1]
                               : NULL;
    const char *found = storey ? strchr(storey->tiles, (char)tile) : NULL;
    const int32_t cell = found ? (int32_t)(found - storey->tiles) : 0;
    return found ? floor * SPOT_FLOOR + cell / storey->width * SPOT_ROW + cell % storey->width
                 : NO_SPOT;
}

Spot layout_copy_of(const Layout *layout, const Definition *room, Spot near) {
    Spot found = NO_SPOT;
    EACH_IN (feature, layout->features) {
        if (feature->subject == room && spot_floor(found) != spot_floor(near)) {
            found = feature->spot;
        }
    }
    return found;
}

static char symbol_of(const Layout *layout, Spot spot) {
    static const char symbols[KIND_COUNT] = {
        [KIND_ROOM] = 'R', [KIND_MOBILE] = 'M', [KIND_ITEM] = 'i', [KIND_POOL] = '*'};
    const Tile tile = layout_tile(layout, spot);
    const Features here = features_at(layout->features, spot);
    bool seen = false;
    for (int32_t i = 0; i < 9; i++) {
        seen = seen || layout_tile(layout, spot + (i / 3 - 1) * SPOT_ROW + i % 3 - 1) != TILE_WALL;
    }
    return (char)(here.count > 0 && tile == TILE_FLOOR ? symbols[here.at->subject->kind]
                  : seen                               ? (char)tile
                                                       : ' ');
}

static void list_features(const Feature *features, int32_t floor, const char *lead, Buffer *out) {
    EACH_IN (feature, features) {
        if (spot_floor(feature->spot) == floor) {
            buffer_printf(out, "  %" PRId32 "  %s%s %s\n", feature->spot, lead,
                          kind_info(feature->subject->kind)->name, feature->subject->key);
        }
    }
}

// Without the blank lines, and the spaces at the ends of the others.
static void draw_storey(const Layout *layout, int32_t floor, Buffer *out) {
    const Storey *storey = &layout->storeys[floor - 1];
    for (int32_t y = 0; y < storey->height; y++) {
        const size_t start = out->length;
        size_t end = start;
        for (int32_t x = 0; x < storey->width; x++) {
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
    for (int32_t floor = 1; (size_t)floor <= arrlenu(layout->storeys); floor++) {
        size_t rooms = 0;
        for (const char *tile = layout->storeys[floor - 1].tiles; *tile; tile++) {
            rooms += *tile != TILE_WALL;
        }
        buffer_printf(out, "%sFloor %" PRId32 ": %zu room%s\n", floor > 1 ? "\n" : "", floor, rooms,
                      rooms == 1 ? "" : "s");
        if (drawn) {
            draw_storey(layout, floor, out);
        }
        list_features(layout->features, floor, "", out);
        list_features(layout->locks, floor, "lock for ", out);
    }
    buffer_add(out, drawn ? "\n< up  > down  + door  = lock  ~ water  ^ trap  R room  M mobile  "
                            "i item  * pool\n"
                          : "");
}
