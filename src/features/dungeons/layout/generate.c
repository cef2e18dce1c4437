// The three generators. Each carves only the cells of its own patches, whatever their shape, and
// need not connect what it carves: joining does that afterwards. All take time in proportion to
// the cells.
#include "plot.h"

#include <string.h>

enum {
    CAVE_OPEN_PERCENT = 50,
    CAVE_ROUNDS = 2,
    SECTOR_WIDTH = 6,
    SECTOR_HEIGHT = 5,
    SMALLEST_CHAMBER = 2,
    LARGEST_CHAMBER = 3,
};

static bool is_uncut(const Plot *plot, int32_t cell, Tile patch) {
    return plot->patches[cell] == (char)patch && !plot_is_open(plot, cell);
}

// Whether a maze can go on by two cells, which keeps any passage from running beside another.
static bool can_extend(const Plot *plot, int32_t cell, int32_t step) {
    return is_uncut(plot, cell + step, TILE_MAZE) && is_uncut(plot, cell + 2 * step, TILE_MAZE);
}

static void carve_maze_from(Plot *plot, int32_t first) {
    int32_t *stack = NULL;
    plot->tiles[first] = TILE_FLOOR;
    for (arrput(stack, first); arrlenu(stack) > 0;) {
        const int32_t cell = arrlast(stack);
        int32_t chosen = 0;
        int64_t choices = 0;
        EACH_OF (step, plot->steps, WAYS) {
            if (can_extend(plot, cell, *step) && random_between(plot->random, 0, choices++) == 0) {
                chosen = *step;
            }
        }
        if (chosen) {
            plot->tiles[cell + chosen] = plot->tiles[cell + 2 * chosen] = TILE_FLOOR;
            arrput(stack, cell + 2 * chosen);
        } else {
            (void)arrpop(stack);
        }
    }
    arrfree(stack);
}

// A patch's first cell sets its lattice. What that cannot reach begins a maze of its own.
static void carve_mazes(Plot *plot) {
    for (int32_t cell = 0; cell < plot->size; cell++) {
        bool alone = is_uncut(plot, cell, TILE_MAZE);
        for (int32_t i = 0; alone && i < 9; i++) {
            const int32_t near = cell + (i / 3 - 1) * plot->width + i % 3 - 1;
            alone = plot->patches[near] != TILE_MAZE || !plot_is_open(plot, near);
        }
        if (alone) {
            carve_maze_from(plot, cell);
        }
    }
}

// Carves caves from noise, smoothed by making each cell as most of the nine round it are.
static void carve_caves(Plot *plot) {
    char *before = memory_allocate((size_t)plot->size);
    for (int round = 0; round <= CAVE_ROUNDS; round++) {
        memcpy(before, plot->tiles, (size_t)plot->size);
        for (int32_t cell = 0; cell < plot->size; cell++) {
            if (plot->patches[cell] != TILE_CAVE) {
                continue;
            }
            int open = 0;
            for (int32_t i = 0; i < 9; i++) {
                open += before[cell + (i / 3 - 1) * plot->width + i % 3 - 1] != TILE_WALL;
            }
            const bool hollow =
                round == 0 ? random_between(plot->random, 1, 100) <= CAVE_OPEN_PERCENT : open > 4;
            plot->tiles[cell] = hollow ? TILE_FLOOR : TILE_WALL;
        }
    }
    free(before);
}

// Carves a chamber at a random place in a sector, if it lies wholly in the patch.
static void carve_chamber(Plot *plot, int32_t left, int32_t top) {
    const int32_t width = (int32_t)random_between(plot->random, SMALLEST_CHAMBER, LARGEST_CHAMBER);
    const int32_t height = (int32_t)random_between(plot->random, SMALLEST_CHAMBER, LARGEST_CHAMBER);
    left += (int32_t)random_between(plot->random, 0, SECTOR_WIDTH - width - 2);
    top += (int32_t)random_between(plot->random, 0, SECTOR_HEIGHT - height - 2);
    bool fits = left + width < plot->width && (top + height) * plot->width < plot->size;
    for (int32_t i = 0; fits && i < width * height; i++) {
        fits = plot->patches[(top + i / width) * plot->width + left + i % width] == TILE_ROOMS;
    }
    for (int32_t i = 0; fits && i < width * height; i++) {
        plot->tiles[(top + i / width) * plot->width + left + i % width] = TILE_FLOOR;
    }
}

// Carves a chamber in each sector. Sectors are set out from the first cell of this generator's.
static void carve_chambers(Plot *plot) {
    const char *first = memchr(plot->patches, TILE_ROOMS, (size_t)plot->size);
    const int32_t corner = first ? (int32_t)(first - plot->patches) : plot->size;
    for (int32_t top = corner / plot->width; top < plot->size / plot->width; top += SECTOR_HEIGHT) {
        for (int32_t left = corner % plot->width % SECTOR_WIDTH; left < plot->width;
             left += SECTOR_WIDTH) {
            carve_chamber(plot, left, top);
        }
    }
}

// Joining is a breadth-first search through the uncut patches, in waves from every open cell at
// once, with union-find sets. Where waves of two sets meet, the way that each came is dug out.
typedef struct Joining {
    Plot *plot;
    int32_t *sets;  // for each cell, another of its set, itself, or NO_CELL if no wave has come
    int32_t *from;  // and the cell that its wave came by
    int32_t *queue; // an array
} Joining;

static int32_t set_of(const Joining *joining, int32_t cell) {
    while (joining->sets[cell] != cell) {
        cell = joining->sets[cell] = joining->sets[joining->sets[cell]];
    }
    return cell;
}

static void dig_back(const Joining *joining, int32_t cell) {
    for (; !plot_is_open(joining->plot, cell); cell = joining->from[cell]) {
        joining->plot->tiles[cell] = TILE_FLOOR;
    }
}

static void spread(Joining *joining, int32_t cell) {
    const Plot *plot = joining->plot;
    EACH_OF (step, plot->steps, WAYS) {
        const int32_t next = cell + *step;
        if (joining->sets[next] == NO_CELL && plot->patches[next]) {
            joining->sets[next] = joining->from[next] = cell;
            arrput(joining->queue, next);
        } else if (joining->sets[next] != NO_CELL &&
                   set_of(joining, next) != set_of(joining, cell)) {
            dig_back(joining, cell);
            dig_back(joining, next);
            joining->sets[set_of(joining, next)] = set_of(joining, cell);
        }
    }
}

// Whether a cell is open, and is in a patch or beside one.
static bool starts_wave(const Plot *plot, int32_t cell) {
    if (!plot_is_open(plot, cell)) {
        return false;
    }
    bool touches = plot->patches[cell];
    EACH_OF (step, plot->steps, WAYS) {
        touches = touches || plot->patches[cell + *step];
    }
    return touches;
}

// Each drawn opening on to a patch is a set of its own, so that the patch is joined to them all.
static void begin_waves(Joining *joining) {
    const Plot *plot = joining->plot;
    for (int32_t cell = 0; cell < plot->size; cell++) {
        if (!starts_wave(plot, cell)) {
            joining->sets[cell] = NO_CELL;
            continue;
        }
        joining->sets[cell] = cell;
        EACH_OF (step, plot->steps, WAYS) {
            if (*step < 0 && joining->sets[cell + *step] != NO_CELL) {
                joining->sets[set_of(joining, cell)] = set_of(joining, cell + *step);
            }
        }
        arrput(joining->queue, cell);
    }
}

void plot_generate(Plot *plot) {
    carve_mazes(plot);
    carve_caves(plot);
    carve_chambers(plot);
    Joining joining = {plot, memory_allocate(sizeof(int32_t) * (size_t)plot->size),
                       memory_allocate(sizeof(int32_t) * (size_t)plot->size), NULL};
    begin_waves(&joining);
    for (size_t i = 0; i < arrlenu(joining.queue); i++) {
        spread(&joining, joining.queue[i]);
    }
    free(joining.sets);
    free(joining.from);
    arrfree(joining.queue);
}
