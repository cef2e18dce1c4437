// The grid is filled breadth first: with the rooms that the viewer knows, and then with those that
// they have only seen an exit to.
#include "plan.h"

#include "world/beings/chart.h"
#include "world/perception.h"
#include "world/rooms/room.h"
#include "world/world.h"

#include <stdlib.h>

const Bearing bearings[DIRECTION_NONE + 1] = {
    [DIRECTION_NORTH] = {0, -1, "|"},     [DIRECTION_EAST] = {1, 0, "-"},
    [DIRECTION_SOUTH] = {0, 1, "|"},      [DIRECTION_WEST] = {-1, 0, "-"},
    [DIRECTION_NORTHEAST] = {1, -1, "/"}, [DIRECTION_NORTHWEST] = {-1, -1, "\\"},
    [DIRECTION_SOUTHEAST] = {1, 1, "\\"}, [DIRECTION_SOUTHWEST] = {-1, 1, "/"},
};

bool plan_shows(const Entity *viewer, const Definition *room, const Exit *exit) {
    const World *world = viewer->holder->room.world;
    if (room == viewer->holder->definition) {
        return perceive_exit(viewer, room, exit) == PERCEIVED_SEEN;
    }
    if (exit->hidden || (*exit->door && exit->secret)) {
        return false;
    }
    return !*exit->door || world->content->rules->list_closed_doors ||
           (definition_exists(exit->to) && chart_has(world, viewer, exit->to));
}

static bool is_drawn(const Plan *plan, const Square *square, const Exit *exit) {
    return square->known && bearings[exit->direction].line &&
           plan_shows(plan->viewer, square->room, exit);
}

static Square beyond(const Square *square, const Exit *exit) {
    return (Square){exit->to, square->x + bearings[exit->direction].x,
                    .y = square->y + bearings[exit->direction].y};
}

// Returns what is in the same square, or is the same room; or NULL.
static const Square *find_clash(const Plan *plan, Square wanted) {
    EACH_IN (square, plan->squares) {
        if (square->room == wanted.room || (square->x == wanted.x && square->y == wanted.y)) {
            return square;
        }
    }
    return NULL;
}

static void add_squares(Plan *plan, int across, int down, bool known) {
    for (size_t i = 0; i < arrlenu(plan->squares); i++) {
        const Square from = plan->squares[i];
        EACH (exit, as_room(from.room)->exits) {
            Square next = beyond(&from, exit);
            next.known = known;
            if (is_drawn(plan, &from, exit) && definition_exists(next.room) &&
                abs(next.x) <= across && abs(next.y) <= down &&
                chart_has(plan->world, plan->viewer, next.room) == known &&
                !find_clash(plan, next)) {
                arrput(plan->squares, next);
            }
        }
    }
}

// One more square each way is filled than is wanted, so that the exits at the edge can be judged.
Plan plan_make(const World *world, const Entity *viewer, int across, int down) {
    Plan plan = {world, viewer, NULL};
    arrput(plan.squares, ((Square){viewer->holder->definition, .known = true}));
    add_squares(&plan, across + 1, down + 1, true);
    add_squares(&plan, across + 1, down + 1, false);
    return plan;
}

void plan_free(Plan *plan) {
    arrfree(plan->squares);
}

Way plan_way(const Plan *plan, const Square *square, const Exit *exit) {
    if (!is_drawn(plan, square, exit)) {
        return WAY_NONE;
    }
    const Square next = beyond(square, exit);
    const Square *found = find_clash(plan, next);
    if (!found || found->room != next.room || found->x != next.x || found->y != next.y) {
        return WAY_ELSEWHERE;
    }
    const Definition *here = plan->squares->room;
    const bool in_sight = square->room == here || exit->to == here;
    const Entity *room = in_sight ? room_find(plan->world, square->room) : NULL;
    return room_door_state(room, exit) == DOOR_OPEN ? WAY_OPEN : WAY_DOOR;
}
