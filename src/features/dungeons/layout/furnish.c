// What goes on a floor once it is carved. Nothing here can cut one part off from another: a lock
// only delays, and a side room is cut into solid wall.
#include "plot.h"

#include <assert.h>
#include <string.h>
#include <sys/param.h>

enum { POND_LENGTH = 5, SAFE_STEPS = 2 };

static void clear_depths(Plot *plot) {
    for (int32_t cell = 0; cell < plot->size; cell++) {
        plot->depths[cell] = NO_CELL;
    }
}

// Sets `reached` to the cells that can be walked to from one, and gives each its depth.
static void flood_fill(Plot *plot, int32_t first) {
    plot->depths[first] = 0;
    ARRAY_CLEAR(plot->reached);
    arrput(plot->reached, first);
    for (size_t i = 0; i < arrlenu(plot->reached); i++) {
        const int32_t cell = plot->reached[i];
        EACH_OF (step, plot->steps, WAYS) {
            if (plot_is_open(plot, cell + *step) && plot->depths[cell + *step] == NO_CELL) {
                plot->depths[cell + *step] = plot->depths[cell] + 1;
                arrput(plot->reached, cell + *step);
            }
        }
    }
}

static int32_t first_of(const Plot *plot, Tile tile) {
    const char *found = strchr(plot->tiles, (char)tile);
    return found ? (int32_t)(found - plot->tiles) : NO_CELL;
}

static bool is_plain(const Plot *plot, int32_t cell) {
    return plot->tiles[cell] == TILE_FLOOR && !plot->taken[cell];
}

static bool is_beside_door(const Plot *plot, int32_t cell) {
    bool beside = false;
    EACH_OF (step, plot->steps, WAYS) {
        beside = beside || tile_is_door((Tile)plot->tiles[cell + *step]);
    }
    return beside;
}

// Returns the farthest plain cell that the flood reached, or NO_CELL.
static int32_t farthest_plain(const Plot *plot) {
    for (size_t i = arrlenu(plot->reached); i-- > 0;) {
        if (is_plain(plot, plot->reached[i])) {
            return plot->reached[i];
        }
    }
    return NO_CELL;
}

// Returns the first floor cell of the largest connected part; with no floor, the corner.
static int32_t find_largest_part(Plot *plot) {
    int32_t best = LAYOUT_MARGIN * plot->width + LAYOUT_MARGIN;
    size_t largest = 0;
    clear_depths(plot);
    for (int32_t cell = 0; cell < plot->size; cell++) {
        if (plot->tiles[cell] == TILE_FLOOR && plot->depths[cell] == NO_CELL) {
            flood_fill(plot, cell);
            if (arrlenu(plot->reached) > largest) {
                best = cell;
                largest = arrlenu(plot->reached);
            }
        }
    }
    return best;
}

// Returns a random index in `reached`.
static size_t random_reached(Plot *plot) {
    return (size_t)random_between(plot->random, 0, (int64_t)arrlenu(plot->reached) - 1);
}

// A generated floor begins as far as can be from some place in it, so that the way through is long.
static void choose_start(Plot *plot) {
    int32_t start = first_of(plot, TILE_UP);
    if (start == NO_CELL) {
        start = find_largest_part(plot);
        plot->tiles[start] = TILE_FLOOR;
    }
    if (!plot->floor->map) {
        clear_depths(plot);
        flood_fill(plot, start);
        clear_depths(plot);
        flood_fill(plot, plot->reached[random_reached(plot)]);
        start = arrlast(plot->reached);
    }
    plot->tiles[start] = TILE_UP;
    clear_depths(plot);
    flood_fill(plot, start);
}

// Walls up what the flood did not reach, and returns how many drawn cells that is.
static int32_t wall_up_unreached(Plot *plot) {
    int32_t drawn = 0;
    for (int32_t cell = 0; cell < plot->size; cell++) {
        if (plot->depths[cell] == NO_CELL) {
            drawn += plot_is_open(plot, cell) && !plot->patches[cell];
            plot->tiles[cell] = TILE_WALL;
        }
    }
    return drawn;
}

// Cells cut straight into the wall, which touch nothing but the one that they open from.
typedef struct SideRoom {
    int32_t length;
    const Definition *room; // what goes at the end, or NULL
    const Definition *key;  // with one, its first cell is a lock
} SideRoom;

static bool side_room_fits(const Plot *plot, const SideRoom *side_room, int32_t mouth,
                           Direction way) {
    if (plot->taken[mouth] || tile_is_door((Tile)plot->tiles[mouth]) ||
        (side_room->room &&
         room_exit(side_room->room, directions[directions[way].opposite].word))) {
        return false;
    }
    for (int32_t i = 1; i <= side_room->length; i++) {
        const int32_t cell = mouth + i * plot->steps[way];
        if (plot_is_open(plot, cell) ||
            tiles_count_ways(plot->tiles + cell, plot->width) != (i == 1)) {
            return false;
        }
    }
    return true;
}

static void put_lock(Plot *plot, int32_t cell, const Definition *key) {
    plot->tiles[cell] = TILE_LOCK;
    placements_add(&plot->layout->locks, plot_spot(plot, cell), key);
}

static void embed(Plot *plot, int32_t cell, const Definition *room) {
    if (room) {
        plot->taken[cell] = true;
        placements_add(&plot->layout->placements, plot_spot(plot, cell), room);
    }
}

// Cuts a side room off the first reached cell that has space, trying them backwards from index
// `from` and round. Returns its end, or NO_CELL.
static int32_t cut_side_room(Plot *plot, const SideRoom *side_room, size_t from) {
    const size_t count = arrlenu(plot->reached);
    for (size_t i = 0; i < count * WAYS; i++) {
        const int32_t mouth = plot->reached[(from + count - i / WAYS) % count];
        const int32_t step = plot->steps[i % WAYS];
        if (side_room_fits(plot, side_room, mouth, (Direction)(i % WAYS))) {
            const int32_t end = mouth + side_room->length * step;
            plot->tiles[mouth + step] = plot->tiles[end] = TILE_FLOOR;
            plot->depths[mouth + step] = plot->depths[mouth] + 1;
            plot->depths[end] = plot->depths[mouth] + side_room->length;
            if (side_room->key) {
                put_lock(plot, mouth + step, side_room->key);
            }
            embed(plot, end, side_room->room);
            return end;
        }
    }
    return NO_CELL;
}

// Places the far end of the floor, and returns its cell. If it locks that, it takes the last key.
static int32_t choose_goal(Plot *plot, References *keys, bool last) {
    const Floor *floor = plot->floor;
    const Definition *key = keys->count > 0 ? keys->at[keys->count - 1] : NULL;
    int32_t goal = first_of(plot, TILE_DOWN);
    if (goal != NO_CELL) {
        embed(plot, goal, plot->taken[goal] ? NULL : floor->goal);
    } else if (key || floor->goal || farthest_plain(plot) == NO_CELL) {
        goal = cut_side_room(plot, &(SideRoom){key ? 2 : 1, floor->goal, key},
                             arrlenu(plot->reached) - 1);
        if (key && goal != NO_CELL) {
            keys->count--;
        }
    }
    if (goal == NO_CELL) {
        goal = farthest_plain(plot) == NO_CELL ? arrlast(plot->reached) : farthest_plain(plot);
        embed(plot, goal, plot->taken[goal] ? NULL : floor->goal);
    }
    if (goal != plot->reached[0]) {
        plot->tiles[goal] = TILE_DOWN;
    }
    for (int32_t cell = 0; last && cell < plot->size; cell++) {
        if (plot->tiles[cell] == TILE_DOWN) {
            plot->tiles[cell] = TILE_FLOOR;
        }
    }
    return goal;
}

// Returns a shortest way to the goal, as an array of cells by depth.
static int32_t *way_to(const Plot *plot, int32_t goal) {
    assert(plot->depths[goal] != NO_CELL);
    int32_t *way = NULL;
    arrput(way, goal);
    arrsetlen(way, (size_t)plot->depths[goal] + 1);
    for (int32_t cell = goal, depth = plot->depths[goal]; depth >= 0; depth--) {
        way[depth] = cell;
        EACH_OF (step, plot->steps, depth > 0 ? WAYS : 0) {
            if (plot->depths[way[depth] + *step] == depth - 1) {
                cell = way[depth] + *step;
            }
        }
    }
    return way;
}

// Returns an array of the cells of a way that no detour avoids. One pass along the way explores all
// that branches off it, and keeps the farthest depth at which any branch rejoins it.
static int32_t *find_chokepoints(const Plot *plot, const int32_t *way) {
    bool *seen = memory_allocate((size_t)plot->size);
    int32_t *chokepoints = NULL;
    int32_t *pending = NULL;
    int32_t farthest = 0;
    for (int32_t depth = 0; (size_t)depth + 1 < arrlenu(way); depth++) {
        if (farthest == depth && depth > SAFE_STEPS) {
            arrput(chokepoints, way[depth]);
        }
        for (arrput(pending, way[depth]); arrlenu(pending) > 0;) {
            const int32_t cell = arrpop(pending);
            EACH_OF (step, plot->steps, WAYS) {
                const int32_t next = cell + *step;
                const int32_t deep = plot->depths[next];
                if (deep != NO_CELL && (size_t)deep < arrlenu(way) && way[deep] == next) {
                    farthest = MAX(farthest, deep);
                } else if (deep != NO_CELL && !seen[next]) {
                    seen[next] = true;
                    arrput(pending, next);
                }
            }
        }
    }
    arrfree(pending);
    free(seen);
    return chokepoints;
}

// Spaces locks along the way to the goal. A key for which there is no chokepoint locks a side room.
static void add_locks(Plot *plot, References keys, int32_t goal) {
    if (keys.count == 0) {
        return;
    }
    int32_t *way = way_to(plot, goal);
    int32_t *chokepoints = find_chokepoints(plot, way);
    size_t place = 0;
    for (size_t i = 0; i < keys.count; i++) {
        const size_t wanted = arrlenu(chokepoints) * (i + 1) / (keys.count + 1);
        place = MAX(place, wanted);
        while (place < arrlenu(chokepoints) &&
               (!is_plain(plot, chokepoints[place]) || is_beside_door(plot, chokepoints[place]) ||
                tiles_count_ways(plot->tiles + chokepoints[place], plot->width) != 2)) {
            place++;
        }
        if (place < arrlenu(chokepoints)) {
            put_lock(plot, chokepoints[place], keys.at[i]);
        } else {
            cut_side_room(plot, &(SideRoom){2, NULL, keys.at[i]}, random_reached(plot));
        }
    }
    arrfree(way);
    arrfree(chokepoints);
}

static bool is_chamber_entrance(const Plot *plot, int32_t cell) {
    const char *tile = plot->tiles + cell;
    const int32_t step = plot_is_open(plot, cell + 1) ? 1 : plot->width;
    return tiles_count_ways(tile, plot->width) == 2 && plot_is_open(plot, cell + step) &&
           plot_is_open(plot, cell - step) && !is_beside_door(plot, cell) &&
           (tiles_in_chamber(tile + step, plot->width) ||
            tiles_in_chamber(tile - step, plot->width));
}

static bool is_generated(const Plot *plot, int32_t cell) {
    return plot->patches[cell] && is_plain(plot, cell);
}

static void add_pond(Plot *plot, int32_t cell) {
    for (int left = POND_LENGTH, tries = POND_LENGTH * WAYS; left > 0 && tries > 0; tries--) {
        if (is_generated(plot, cell)) {
            plot->tiles[cell] = TILE_WATER;
            left--;
        }
        const int32_t next = cell + plot->steps[random_between(plot->random, 0, WAYS - 1)];
        if (is_generated(plot, next) || plot->tiles[next] == TILE_WATER) {
            cell = next;
        }
    }
}

static void add_doors_and_hazards(Plot *plot) {
    const Floor *floor = plot->floor;
    EACH_IN (cell, plot->reached) {
        if (!is_generated(plot, *cell)) {
            continue;
        }
        if (is_chamber_entrance(plot, *cell) &&
            random_between(plot->random, 1, 100) <= floor->doors) {
            plot->tiles[*cell] = TILE_DOOR;
        } else if (random_between(plot->random, 1, (int64_t)100 * POND_LENGTH) <= floor->water) {
            add_pond(plot, *cell);
        } else if (plot->depths[*cell] > SAFE_STEPS &&
                   random_between(plot->random, 1, 100) <= floor->traps) {
            plot->tiles[*cell] = TILE_TRAP;
        }
    }
}

int32_t plot_furnish(Plot *plot, bool last) {
    References keys = plot->floor->keys;
    choose_start(plot);
    const int32_t left_out = wall_up_unreached(plot);
    const int32_t goal = choose_goal(plot, &keys, last);
    plot->taken[goal] = true;
    add_locks(plot, keys, goal);
    EACH (room, plot->floor->rooms) {
        if (cut_side_room(plot, &(SideRoom){1, *room, NULL}, random_reached(plot)) == NO_CELL &&
            farthest_plain(plot) != NO_CELL) {
            embed(plot, farthest_plain(plot), *room);
        }
    }
    add_doors_and_hazards(plot);
    return left_out;
}
