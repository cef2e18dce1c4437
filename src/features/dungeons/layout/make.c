// From a dungeon's definition to its layout, a floor at a time.
#include "plot.h"

#include <string.h>

typedef struct Making {
    const Dungeon *dungeon;
    Layout layout;
    Random random;
    IdTable had; // the keys that need no placing, by address
} Making;

static Plot begin_plot(Making *making, const Floor *floor, int32_t width, int32_t height) {
    FloorGrid storey = {width + 2 * LAYOUT_MARGIN, height + 2 * LAYOUT_MARGIN, NULL};
    const size_t size = (size_t)storey.width * (size_t)storey.height;
    storey.tiles = memset(memory_allocate(size + 1), TILE_WALL, size);
    arrput(making->layout.grids, storey);
    return (Plot){.floor = floor,
                  .layout = &making->layout,
                  .random = &making->random,
                  .origin = (Spot)arrlenu(making->layout.grids) * SPOT_FLOOR,
                  .width = storey.width,
                  .size = (int32_t)size,
                  .steps = {-storey.width, 1, storey.width, -1},
                  .tiles = storey.tiles,
                  .patches = memory_allocate(size),
                  .taken = memory_allocate(size),
                  .depths = memory_allocate(sizeof(int32_t) * size)};
}

static int32_t cell_at(const Plot *plot, int32_t x, int32_t y) {
    return (y + LAYOUT_MARGIN) * plot->width + x + LAYOUT_MARGIN;
}

static Plot plot_of_generator(Making *making, const Floor *floor) {
    static const char patches[] = {
        [GENERATOR_ROOMS] = TILE_ROOMS, [GENERATOR_MAZE] = TILE_MAZE, [GENERATOR_CAVE] = TILE_CAVE};
    const Plot plot = begin_plot(making, floor, floor->width, floor->height);
    for (int32_t y = 0; y < floor->height; y++) {
        memset(plot.patches + cell_at(&plot, 0, y), patches[floor->generator],
               (size_t)floor->width);
    }
    return plot;
}

static void lay_tile(Making *making, Plot *plot, int32_t cell, const Meaning *meaning) {
    const char tile = (char)(meaning ? tile_symbols[meaning->is] : TILE_FLOOR);
    if (meaning && meaning->key) {
        plot->tiles[cell] = TILE_LOCK;
        features_add(&making->layout.locks, plot_spot(plot, cell), meaning->key);
        if (!meaning->places_key) {
            id_table_put(&making->had, (uintptr_t)meaning->key, making);
        }
    } else {
        const bool patch = tile == TILE_ROOMS || tile == TILE_MAZE || tile == TILE_CAVE;
        (patch ? plot->patches : plot->tiles)[cell] = tile;
    }
}

// An object in a patch keeps its own cell open.
static void place_object(Plot *plot, int32_t cell, const Definition *subject) {
    if (plot->patches[cell]) {
        plot->patches[cell] = 0;
        plot->tiles[cell] = TILE_FLOOR;
    }
    plot->taken[cell] |= subject->kind == KIND_ROOM;
    features_add(&plot->layout->placements, plot_spot(plot, cell), subject);
}

static Plot plot_of_map(Making *making, const Floor *floor) {
    const Map *map = as_map(floor->map);
    IdTable meanings = {0};
    EACH (meaning, map->legend) {
        id_table_put(&meanings, (uint64_t)meaning->tile, meaning);
    }
    EACH (meaning, making->dungeon->legend) {
        id_table_put(&meanings, (uint64_t)meaning->tile, meaning);
    }
    Grid grid;
    map_read_grid(map, &grid, &(Error){{0}});
    Plot plot = begin_plot(making, floor, grid.width + !grid.width, grid.height + !grid.height);
    for (int32_t i = 0; i < grid.width * grid.height; i++) {
        if (grid.numbers[i]) {
            lay_tile(making, &plot, cell_at(&plot, i % grid.width, i / grid.width),
                     id_table_get(&meanings, grid.numbers[i]));
        }
    }
    EACH (object, map->objects) {
        if (object->x < grid.width && object->y < grid.height) {
            place_object(&plot, cell_at(&plot, object->x, object->y), object->subject);
        }
    }
    free(grid.numbers);
    id_table_free(&meanings);
    return plot;
}

static void drop_walled_in(const Layout *layout, Placement *placements) {
    size_t kept = 0;
    EACH_IN (placement, placements) {
        placements[kept] = *placement;
        kept += placement->spot % SPOT_FLOOR / SPOT_ROW == ANNEX_ROW ||
                layout_tile(layout, placement->spot) != TILE_WALL;
    }
    ARRAY_TRUNCATE(placements, kept);
}

static void add_annexes(Layout *layout, Spot origin) {
    const Definition **rooms = NULL;
    EACH_IN (placement, layout->placements) {
        if (placement->spot >= origin && placement->subject->kind == KIND_ROOM) {
            room_add_joined(placement->subject, &rooms);
        }
    }
    Spot spot = origin + ANNEX_ROW * SPOT_ROW;
    EACH_IN (room, rooms) {
        if (spot_floor(layout_copy_of(layout, *room, origin)) != spot_floor(origin)) {
            features_add(&layout->placements, spot++, *room);
        }
    }
    arrfree(rooms);
}

static void finish_plot(Making *making, Plot *plot) {
    drop_walled_in(&making->layout, making->layout.placements);
    drop_walled_in(&making->layout, making->layout.locks);
    plot_hide_keys(plot, &making->had);
    add_annexes(&making->layout, plot->origin);
    free(plot->patches);
    free(plot->taken);
    free(plot->depths);
    arrfree(plot->reached);
}

Layout layout_make(const Dungeon *dungeon, int64_t seed, int32_t *left_out) {
    Making making = {dungeon, {.seed = seed}, {(uint64_t)seed}, {0}};
    EACH (floor, dungeon->floors) {
        Plot plot = floor->map ? plot_of_map(&making, floor) : plot_of_generator(&making, floor);
        plot_generate(&plot);
        const int32_t count = plot_furnish(&plot, floor + 1 == floor_end);
        if (left_out) {
            left_out[floor - dungeon->floors.at] = count;
        }
        finish_plot(&making, &plot);
    }
    id_table_free(&making.had);
    return making.layout;
}

Layout layout_trace(const Dungeon *dungeon, int64_t seed) {
    Making making = {dungeon, {.seed = seed}, {(uint64_t)seed}, {0}};
    Plot plot = plot_of_map(&making, dungeon->floors.at);
    plot_generate(&plot);
    finish_plot(&making, &plot);
    id_table_free(&making.had);
    return making.layout;
}
