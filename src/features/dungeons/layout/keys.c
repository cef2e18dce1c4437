// Walks a floor as a player would. Whenever the walk is held up by a lock whose key it has not
// passed, that key is put in what it has lately seen.
#include "plot.h"

#include <string.h>

typedef struct KeyWalk {
    Plot *plot;
    IdTable *had;
    bool *seen;       // for each cell
    int32_t *cells;   // an array of those that can be reached, in order
    size_t visited;   // how many of them have been
    int32_t *waiting; // an array of the locks that have been come to
} KeyWalk;

static const Definition *key_of(const Plot *plot, int32_t lock) {
    return placements_at(plot->layout->locks, plot_spot(plot, lock)).at->subject;
}

static bool has_key(const KeyWalk *walk, int32_t lock) {
    return id_table_get(walk->had, (uintptr_t)key_of(walk->plot, lock)) != NULL;
}

static void advance(KeyWalk *walk) {
    const Plot *plot = walk->plot;
    while (walk->visited < arrlenu(walk->cells)) {
        const int32_t cell = walk->cells[walk->visited++];
        const Placements here = placements_at(plot->layout->placements, plot_spot(plot, cell));
        EACH (placement, here) {
            id_table_put(walk->had, (uintptr_t)placement->subject, walk->had);
        }
        EACH_OF (step, plot->steps, WAYS) {
            const int32_t next = cell + *step;
            if (plot_is_open(plot, next) && !walk->seen[next]) {
                walk->seen[next] = true;
                if (plot->tiles[next] == TILE_LOCK && !has_key(walk, next)) {
                    arrput(walk->waiting, next);
                } else {
                    arrput(walk->cells, next);
                }
            }
        }
    }
}

static bool open_locks(KeyWalk *walk) {
    size_t kept = 0;
    EACH_IN (lock, walk->waiting) {
        if (has_key(walk, *lock)) {
            arrput(walk->cells, *lock);
        } else {
            walk->waiting[kept++] = *lock;
        }
    }
    ARRAY_TRUNCATE(walk->waiting, kept);
    return walk->visited < arrlenu(walk->cells);
}

// Returns the cell for a key. Best is a dead end that was reached since `fresh`; then any floor
// that was; and so on.
static int32_t choose_key_cell(const KeyWalk *walk, size_t fresh) {
    const Plot *plot = walk->plot;
    int32_t chosen = walk->cells[0];
    int best = 0;
    int64_t equals = 0;
    for (size_t i = 0; i < arrlenu(walk->cells); i++) {
        const int32_t cell = walk->cells[i];
        const int merit =
            plot->tiles[cell] != TILE_FLOOR || plot->taken[cell]
                ? -1
                : 1 + 2 * (i >= fresh) + (tiles_count_ways(plot->tiles + cell, plot->width) == 1);
        if (merit > best) {
            equals = 0;
        }
        if (merit >= best && random_between(plot->random, 0, equals++) == 0) {
            chosen = cell;
            best = merit;
        }
    }
    return chosen;
}

void plot_place_keys(Plot *plot, IdTable *had) {
    const char *stairs = strchr(plot->tiles, TILE_UP);
    const size_t start = stairs ? (size_t)(stairs - plot->tiles) : strspn(plot->tiles, "#");
    KeyWalk walk = {plot, had, .seen = memory_allocate((size_t)plot->size)};
    if (plot->tiles[start]) {
        walk.seen[start] = true;
        arrput(walk.cells, (int32_t)start);
    }
    size_t fresh = 0;
    for (advance(&walk); arrlenu(walk.waiting) > 0; advance(&walk)) {
        if (!open_locks(&walk)) {
            const Definition *key = key_of(plot, walk.waiting[0]);
            placements_add(&plot->layout->placements,
                           plot_spot(plot, choose_key_cell(&walk, fresh)), key);
            id_table_put(had, (uintptr_t)key, had);
            fresh = walk.visited;
        }
    }
    free(walk.seen);
    arrfree(walk.cells);
    arrfree(walk.waiting);
}
