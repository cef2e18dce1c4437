// Makes a dungeon's layout from its definition, a floor at a time.
#include "plot.h"

#include <string.h>

typedef struct LayoutMaker {
    const Dungeon *dungeon;
    Layout layout;
    Random random;
    IdTable had; // the keys that need no placing, by address
} LayoutMaker;

static Plot begin_plot(LayoutMaker *maker, const Floor *floor, int32_t width, int32_t height) {
    FloorGrid grid = {width + 2 * LAYOUT_MARGIN, height + 2 * LAYOUT_MARGIN, NULL};
    const size_t size = (size_t)grid.width * (size_t)grid.height;
    grid.tiles = memset(memory_allocate(size + 1), TILE_WALL, size);
    arrput(maker->layout.grids, grid);
    return (Plot){.floor = floor,
                  .layout = &maker->layout,
                  .random = &maker->random,
                  .origin = (Spot)arrlenu(maker->layout.grids) * SPOT_FLOOR,
                  .width = grid.width,
                  .size = (int32_t)size,
                  .steps = {-grid.width, 1, grid.width, -1},
                  .tiles = grid.tiles,
                  .patches = memory_allocate(size),
                  .taken = memory_allocate(size),
                  .depths = memory_allocate(sizeof(int32_t) * size)};
}

static int32_t cell_at(const Plot *plot, int32_t x, int32_t y) {
    return (y + LAYOUT_MARGIN) * plot->width + x + LAYOUT_MARGIN;
}

static Plot plot_of_generator(LayoutMaker *maker, const Floor *floor) {
    static const char patches[] = {
        [GENERATOR_ROOMS] = TILE_ROOMS, [GENERATOR_MAZE] = TILE_MAZE, [GENERATOR_CAVE] = TILE_CAVE};
    const Plot plot = begin_plot(maker, floor, floor->width, floor->height);
    for (int32_t y = 0; y < floor->height; y++) {
        memset(plot.patches + cell_at(&plot, 0, y), patches[floor->generator],
               (size_t)floor->width);
    }
    return plot;
}

static void lay_tile(LayoutMaker *maker, Plot *plot, int32_t cell, const LegendEntry *entry) {
    const char tile = (char)(entry ? tile_symbols[entry->is] : TILE_FLOOR);
    if (entry && entry->key) {
        plot->tiles[cell] = TILE_LOCK;
        placements_add(&maker->layout.locks, plot_spot(plot, cell), entry->key);
        if (!entry->places_key) {
            id_table_put(&maker->had, (uintptr_t)entry->key, maker);
        }
    } else if (tile == TILE_ROOMS || tile == TILE_MAZE || tile == TILE_CAVE) {
        plot->patches[cell] = tile;
    } else {
        plot->tiles[cell] = tile;
    }
}

// An object in a patch keeps its own cell open.
static void place_object(Plot *plot, int32_t cell, const Definition *subject) {
    if (plot->patches[cell]) {
        plot->patches[cell] = 0;
        plot->tiles[cell] = TILE_FLOOR;
    }
    plot->taken[cell] |= subject->kind == KIND_ROOM;
    placements_add(&plot->layout->placements, plot_spot(plot, cell), subject);
}

static Plot plot_of_map(LayoutMaker *maker, const Floor *floor) {
    const Map *map = as_map(floor->map);
    IdTable legend = {0};
    EACH (entry, map->legend) {
        id_table_put(&legend, (uint64_t)entry->tile, entry);
    }
    EACH (entry, maker->dungeon->legend) {
        id_table_put(&legend, (uint64_t)entry->tile, entry);
    }
    Grid grid;
    map_read_grid(map, &grid, &(Error){{0}});
    Plot plot = begin_plot(maker, floor, grid.width + !grid.width, grid.height + !grid.height);
    for (int32_t i = 0; i < grid.width * grid.height; i++) {
        if (grid.numbers[i]) {
            lay_tile(maker, &plot, cell_at(&plot, i % grid.width, i / grid.width),
                     id_table_get(&legend, grid.numbers[i]));
        }
    }
    EACH (object, map->objects) {
        if (object->x < grid.width && object->y < grid.height) {
            place_object(&plot, cell_at(&plot, object->x, object->y), object->subject);
        }
    }
    free(grid.numbers);
    id_table_free(&legend);
    return plot;
}

static void drop_walled_in(const Layout *layout, Placement *placements) {
    size_t kept = 0;
    EACH_IN (placement, placements) {
        if (placement->spot % SPOT_FLOOR / SPOT_ROW == ANNEX_ROW ||
            layout_is_open(layout, placement->spot)) {
            placements[kept++] = *placement;
        }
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
            placements_add(&layout->placements, spot++, *room);
        }
    }
    arrfree(rooms);
}

static void finish_plot(LayoutMaker *maker, Plot *plot) {
    drop_walled_in(&maker->layout, maker->layout.placements);
    drop_walled_in(&maker->layout, maker->layout.locks);
    plot_place_keys(plot, &maker->had);
    add_annexes(&maker->layout, plot->origin);
    free(plot->patches);
    free(plot->taken);
    free(plot->depths);
    arrfree(plot->reached);
}

Layout layout_make(const Dungeon *dungeon, int64_t seed, int32_t *left_out) {
    LayoutMaker maker = {dungeon, {.seed = seed}, {(uint64_t)seed}, {0}};
    EACH (floor, dungeon->floors) {
        Plot plot = floor->map ? plot_of_map(&maker, floor) : plot_of_generator(&maker, floor);
        plot_generate(&plot);
        const int32_t count = plot_furnish(&plot, floor + 1 == floor_end);
        if (left_out) {
            left_out[floor - dungeon->floors.at] = count;
        }
        finish_plot(&maker, &plot);
    }
    id_table_free(&maker.had);
    return maker.layout;
}

Layout layout_trace(const Dungeon *dungeon, int64_t seed) {
    LayoutMaker maker = {dungeon, {.seed = seed}, {(uint64_t)seed}, {0}};
    Plot plot = plot_of_map(&maker, dungeon->floors.at);
    plot_generate(&plot);
    finish_plot(&maker, &plot);
    id_table_free(&maker.had);
    return maker.layout;
}
